import { ask } from "../api/client";
import { job } from "../api/job";
import type { Schemas, Upload } from "../api/types";

export type Reading = Omit<Schemas["TableOptions"], "columns">;

/** A table in a file: its bytes, how the user said to read them, and what the service found. */
export interface Source {
  upload: Upload;
  reading: Reading;
  inspection: Schemas["Inspection"];
}

export async function inspect(upload: Upload, reading: Reading, cells = false): Promise<Source> {
  const inspection = await ask(job("/v1/tables/inspect", { tables: { data: reading }, cells }, [["data", upload]]));
  return { upload, reading, inspection };
}

/** Inspects a newer copy of a file as the older was read, unless that sheet is gone. */
export async function inspectLike(before: Source | undefined, fresh: Source, cells = false): Promise<Source> {
  const { sheet, ...rest } = before?.reading ?? {};
  const reading = sheet && fresh.inspection.sheets.includes(sheet) ? { ...rest, sheet } : rest;
  return cells || Object.keys(reading).length > 0 ? inspect(fresh.upload, reading, cells) : fresh;
}

/** Several sheets hold a table, and the user has not said which is meant. */
export function needsSheet({ inspection }: Source): boolean {
  return inspection.warnings.some((warning) => warning.code === "several_sheets");
}
