import { signal } from "@preact/signals";
import { Refusal } from "../api/refusal";
import { takeExperiments, takeGeoX } from "../experiments/import";
import { takeTable } from "../measure/data/tables";
import { takeModel } from "../measure/models/library";
import { takePlan } from "../reach/import";
import { go } from "../state/place";
import { listed } from "../words/format";
import { inspect, needsSheet, type Source } from "./source";
import { copyOf } from "./upload";

export type Workspace = "reach" | "measure" | "experiments";

interface Failure {
  name: string;
  refusal: Refusal;
  retry: () => void;
}

/** The file being read, the one that could not be, and a table that could be for any workspace. */
export const opening = signal<string | undefined>(undefined);
export const failure = signal<Failure | undefined>(undefined);
export const unplaced = signal<Source | undefined>(undefined);

/** Runs a step that reads a file, and shows its progress or its refusal above the workspace. */
export async function withFile(name: string, step: () => Promise<void>): Promise<void> {
  opening.value = name;
  failure.value = undefined;
  try {
    await step();
  } catch (error) {
    failure.value = { name, refusal: Refusal.from(error), retry: () => void withFile(name, step) };
  } finally {
    opening.value = undefined;
  }
}

export async function placeIn(workspace: Workspace, source: Source): Promise<void> {
  unplaced.value = undefined;
  await { reach: takePlan, measure: takeTable, experiments: takeExperiments }[workspace](source);
  go(...(workspace === "measure" ? [workspace, "data"] : [workspace]));
}

/** Opens a saved model or an experiment's result at once, and gives any other file back as a table. */
async function read(file: File, chosenIn?: Workspace): Promise<Source | undefined> {
  const upload = await copyOf(file).catch(() => {
    throw Refusal.saying("malformed_request", "It could not be read from the disk; choose the file again.");
  });
  if (/\.reachmix$/i.test(file.name)) {
    await takeModel(upload);
    go("measure", "effects");
  } else if (/\.json$/i.test(file.name)) {
    await takeGeoX(upload);
    go("experiments");
  } else {
    const source = await inspect(upload, {});
    const sideways = source.inspection.warnings.find(({ code }) => code === "dates_across");
    if (sideways && chosenIn !== "reach" && !needsSheet(source)) throw Refusal.saying("invalid_request", sideways.detail);
    return source;
  }
}

function workspaceOf({ inspection }: Source, chosenIn?: Workspace): Workspace | undefined {
  const { vehicles, data, media, experiments } = inspection.suggestion ?? {};
  if (experiments || chosenIn === "experiments") return "experiments"; // whose tables have dates and spend too
  return vehicles ? "reach" : data?.columns?.kpi || media ? "measure" : chosenIn;
}

/** Takes each file to the workspace that it is for: a table of sales first, as the others are joined to it. */
export async function openFiles(files: File[], chosenIn?: Workspace): Promise<void> {
  await withFile(listed(files.map((file) => file.name)), async () => {
    const sources = (await Promise.all(files.map((file) => read(file, chosenIn)))).filter((source) => source !== undefined);
    const hasSales = ({ inspection }: Source): number => Number(!!inspection.suggestion?.data?.columns?.kpi);
    let last = chosenIn;
    for (const source of sources.toSorted((a, b) => hasSales(b) - hasSales(a))) {
      const workspace = workspaceOf(source, last);
      if (workspace !== "experiments") last = workspace;
      if (workspace) await placeIn(workspace, source);
      else unplaced.value = source;
    }
  });
}
