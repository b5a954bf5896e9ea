import { computed } from "@preact/signals";
import { byName, job, some } from "../api/job";
import type { Job, Part, RequestOf, Schemas, Upload } from "../api/types";
import type { Reading, Source } from "../files/source";
import { tableUpload } from "../files/upload";
import { stored } from "../state/stored";

export interface SheetColumn {
  header: string;

  role?: string;
  byHand?: boolean;
}

/** A table as the user sees and edits it. The cells stay text: reading them is the service's work. */
export interface Sheet {
  columns: SheetColumn[];
  rows: string[][];
  source?: Source;
  edited?: boolean;
}

export interface Plan extends Sheet {
  id: string;
  /** The user has seen what the columns were taken for. */
  confirmed: boolean;
  /** The user has turned down the workbook's own sheets of overlaps. */
  withoutOverlaps?: boolean;
}

export interface Settings {
  population?: number;
  unit?: Schemas["Unit"];
  decimal?: Reading["decimal"];
  loyalty?: number;
  correlation?: number;
  contacts: number;
  weeks?: number;
  groups: Group[];
  respondents?: Upload;
}

export interface Group {
  name?: string;
  population?: number;
  index: Record<string, number | undefined>;
}

export interface Goal {
  aim: "budget" | "reach";
  budget?: number;
  /** A share of 1. */
  reach?: number;
  group?: string;
  weekly?: boolean;
}

export const freshSettings: Settings = { contacts: 1, groups: [] };
export const freshGoal: Goal = { aim: "budget" };

export const plan = stored<Plan | undefined>("plan", undefined);
export const overlaps = stored<Sheet | undefined>("plan overlaps", undefined);
export const settings = stored("plan settings", freshSettings);
export const goal = stored("plan goal", freshGoal);

/** The places of the rows that hold something, which are those that are sent. */
export function filledRows(sheet: Sheet): number[] {
  return sheet.rows.flatMap((row, index) => (row.some((cell) => cell.trim() !== "") ? [index] : []));
}

export function columnOf(sheet: Sheet, role: string): number {
  return sheet.columns.findIndex((column) => column.role === role);
}

export const lineNames = computed((): string[] => {
  const sheet = plan.value;
  return sheet ? sheet.rows.flatMap((row) => row[columnOf(sheet, "name")]?.trim() || []) : [];
});

/** A column that is named after a line holds its overlaps with the others. */
export function holdsOverlaps({ header, role, byHand }: SheetColumn): boolean {
  return !role && !byHand && lineNames.value.some((name) => name.toLowerCase() === header.toLowerCase());
}

export function holdsIndexes({ header, role, byHand }: SheetColumn): boolean {
  return !role && !byHand && /^index[ _:]|[ _]index$/i.test(header);
}

/** The others are not sent, or the service might read by its header a column that is shown as not used. */
export function isUsed(column: SheetColumn): boolean {
  return column.role !== undefined || holdsOverlaps(column) || holdsIndexes(column);
}

export function asUpload(name: string, sheet: Sheet, isSent: (column: SheetColumn) => boolean = () => true): Upload {
  const rows = [sheet.columns.map((column) => column.header), ...filledRows(sheet).map((index) => sheet.rows[index] ?? [])];
  const used = rows.map((row) => sheet.columns.flatMap((column, index) => (isSent(column) ? [row[index] ?? ""] : [])));
  return tableUpload(name, used, sheet.source?.inspection.separator);
}

/** The sheets of the plan's workbook that hold overlaps, while nothing else gives any and the user has not turned them down. */
export function offeredOverlaps(sheet: Plan): string[] {
  const isSettled = overlaps.value || sheet.withoutOverlaps || sheet.columns.some(holdsOverlaps);
  return isSettled ? [] : (sheet.source?.inspection.suggestion?.duplication_sheets ?? []);
}

/** No column says whom the lines reach. */
export const lacksAudience = computed(
  () => !settings.value.respondents && !plan.value?.columns.some(({ role = "" }) => /^(r1|curve_reach|max_reach)/.test(role)),
);

/** A route's job for the plan as it stands, or nothing while the plan is empty. */
export function planJob<R extends "/v1/reach" | `/v1/plans/${"curve" | "optimize" | "compare"}`>(
  route: R,
  more: RequestOf<R>,
): Job<R> | undefined {
  const sheet = plan.value;
  if (!sheet || filledRows(sheet).length === 0 || lacksAudience.value || offeredOverlaps(sheet).length > 0) return undefined;
  const { population, unit, decimal, loyalty, correlation, contacts, weeks, groups, respondents } = settings.value;
  const parts: Part[] = [["vehicles", asUpload("plan.csv", sheet, isUsed)]];
  const pairs = overlaps.value && filledRows(overlaps.value).length > 0 ? overlaps.value : undefined;
  if (pairs) parts.push(["duplications", asUpload("overlaps.csv", pairs)]);
  if (respondents) parts.push(["respondents", respondents]);
  const columns = byName(sheet.columns.flatMap(({ role, header }): [string, string][] => (role ? [[role, header]] : [])));
  const targetGroups = groups.map((group, place) => ({
    name: group.name ?? `Group ${place + 1}`,
    population: group.population,
    index: byName(lineNames.value.map((name) => [name, group.index[name]])),
  }));
  const request: RequestOf<"/v1/reach"> = {
    population,
    unit,
    loyalty,
    correlation,
    weeks,
    min_contacts: contacts,
    target_groups: some(targetGroups),
    tables: { vehicles: { columns, decimal }, duplications: pairs && decimal && { decimal } },
  };
  return job(route, { ...request, ...more }, parts);
}
