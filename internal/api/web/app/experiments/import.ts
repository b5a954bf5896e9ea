import { batch, signal } from "@preact/signals";
import { ask } from "../api/client";
import { job } from "../api/job";
import { Refusal } from "../api/refusal";
import type { Schemas, Upload } from "../api/types";
import { needsSheet, type Source } from "../files/source";
import { csv, save, stem } from "../files/upload";
import { listed } from "../words/format";
import { addExperiment, type Experiment, experiments } from "./state";

/** The form's fields, with the service's roles for them and their headings in the example table. */
export const fields = {
  channels: ["channel", "Channel"],
  name: ["name", "Name"],
  start: ["start", "First day"],
  last: ["last_day", "Last day"],
  spend: ["spend", "Usual spend"],
  change: ["incremental_spend", "Change in spend"],
  lift: ["lift", "Lift"],
  low: ["lower", "Low end"],
  high: ["upper", "High end"],
  confidence: ["confidence_level", "Confidence"],
  roi: ["point_estimate", "ROI"],
  error: ["standard_error", "Standard error"],
} as const;

type Field = keyof typeof fields;

const headings = Object.values(fields).map(([, heading]) => heading);

/** The last table of tests, with those that it gave. It has given none while a question about it is open. */
export const imported = signal<{ source: Source; added?: Experiment[] } | undefined>(undefined);

export function saveTemplate(): void {
  const rows = [
    headings,
    ["Social", "Lift study", "2025-10-06", "2025-11-16", "700000", "700000", "1190000", "640000", "1740000", "90%", "", ""],
    ["Search", "Geo test", "2025-09-01", "2025-10-26", "800000", "", "", "", "", "", "2.7", "0.3"],
  ];
  save(new Blob([csv(rows)]), "experiments.csv");
}

function testOf(cell: (field: Field) => string | number | undefined): Partial<Experiment> {
  const text = (field: Field): string | undefined => cell(field)?.toString();
  const numbers = (["spend", "change", "lift", "low", "high", "confidence", "roi", "error"] as const).flatMap((field) =>
    cell(field) === undefined ? [] : [[field, Number(cell(field))]],
  );
  const channel = text("channels");
  const byRoi = cell("roi") !== undefined && (cell("lift") === undefined || (cell("low") === undefined && cell("error") !== undefined));
  return {
    ...Object.fromEntries(numbers),
    channels: channel ? [channel] : [],
    name: text("name"),
    start: text("start"),
    last: text("last"),
    form: byRoi ? "roi" : "lift",
  };
}

/** Adds a test for each row, as the service read its headings, numbers and dates. */
export async function takeExperiments(source: Source): Promise<void> {
  const { upload, reading, inspection } = source;
  if (needsSheet(source) || (inspection.suggestion?.experiments && inspection.questions)) {
    imported.value = { source };
    return;
  }
  imported.value = undefined;
  const request = { tables: { data: reading }, max_rows: inspection.n_rows || undefined };
  const { columns, rows, warnings, suggestion } = await ask(job("/v1/tables/inspect", request, [["data", upload]]));
  if (!suggestion?.experiments) {
    throw Refusal.saying("invalid_request", `A table of tests has headings such as ${listed(headings)}. The example table shows how.`);
  }
  const unreadable = warnings.filter(({ code }) => code === "unreadable_cell").map(({ detail }) => ({ pointer: "", detail }));
  if (unreadable.length > 0) throw new Refusal("invalid_request", unreadable);
  const placeOf = (field: Field): number => {
    const heading = suggestion.choices.find(({ role }) => role === fields[field][0])?.column;
    return columns.findIndex(({ name }) => name === heading);
  };
  const confidence = suggestion.experiments.confidence_level;
  batch(() => {
    const before = experiments.value.length;
    for (const row of rows) addExperiment({ ...(confidence && { confidence }), ...testOf((field) => row[placeOf(field)] ?? undefined) });
    imported.value = { source, added: experiments.value.slice(before) };
  });
}

export async function takeGeoX(upload: Upload): Promise<void> {
  const geox: Schemas["GeoXAnalysis"] | undefined = await new Response(upload.blob).json().catch(() => undefined);
  const cell = Object.keys(geox?.results ?? {})[0];
  if (!cell) throw Refusal.saying("malformed_request", "It is not the result of a Meridian GeoX analysis.");
  addExperiment({ form: "geox", name: stem(upload.name), geox, cell });
}
