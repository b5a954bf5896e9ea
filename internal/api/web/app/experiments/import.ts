import { batch } from "@preact/signals";
import { ask } from "../api/client";
import { job } from "../api/job";
import { Refusal } from "../api/refusal";
import type { Schemas, Upload } from "../api/types";
import { needsSheet, type Source } from "../files/source";
import { csv, save, stem } from "../files/upload";
import { notify } from "../state/notices";
import { count, listed } from "../words/format";
import { addExperiment, type Experiment } from "./state";

/** The headings of a table of tests, which are those of the form. */
const headings = {
  channels: "Channel",
  name: "Name",
  start: "First day",
  last: "Last day",
  spend: "Usual spend",
  change: "Change in spend",
  lift: "Lift",
  low: "Low end",
  high: "High end",
  confidence: "Confidence",
  roi: "ROI",
  error: "Standard error",
} as const;

type Heading = keyof typeof headings;

export function saveTemplate(): void {
  const rows = [
    Object.values(headings),
    ["Social", "Lift study", "2025-10-06", "2025-11-16", "700000", "700000", "1190000", "640000", "1740000", "90%", "", ""],
    ["Search", "Geo test", "2025-09-01", "2025-10-26", "800000", "", "", "", "", "", "2.7", "0.3"],
  ];
  save(new Blob([csv(rows)]), "experiments.csv");
}

function testOf(cell: (heading: Heading) => string | number | undefined): Partial<Experiment> {
  const text = (heading: Heading): string | undefined => cell(heading)?.toString();
  const numbers = (["spend", "change", "lift", "low", "high", "confidence", "roi", "error"] as const).flatMap((heading) =>
    cell(heading) === undefined ? [] : [[heading, Number(cell(heading))]],
  );
  const channel = text("channels");
  return {
    ...Object.fromEntries(numbers),
    channels: channel ? [channel] : [],
    name: text("name"),
    start: text("start"),
    last: text("last"),
    form: cell("lift") === undefined ? "roi" : "lift",
  };
}

/** Adds a test for each row, as the service read its numbers and dates. */
export async function takeExperiments(source: Source): Promise<void> {
  const { columns, n_rows, sheet } = source.inspection;
  const placeOf = (heading: string): number => columns.findIndex(({ name }) => name.toLowerCase() === heading.toLowerCase());
  if (placeOf(headings.channels) < 0) {
    throw Refusal.saying(
      "invalid_request",
      `A table of tests has the headings ${listed(Object.values(headings))}. The example table shows how.`,
    );
  }
  const { rows, warnings } = await ask(job("/v1/tables/inspect", { max_rows: n_rows || undefined }, [["data", source.upload]]));
  const unreadable = warnings.filter(({ code }) => code === "unreadable_cell").map(({ detail }) => ({ pointer: "", detail }));
  if (unreadable.length > 0) throw new Refusal("invalid_request", unreadable);
  batch(() => {
    for (const row of rows) addExperiment(testOf((heading) => row[placeOf(headings[heading])] ?? undefined));
  });
  const unread = columns
    .filter((_, index) => !Object.values(headings).some((heading) => placeOf(heading) === index))
    .map(({ name }) => `“${name}”`);
  const from = needsSheet(source) ? ` from the sheet “${sheet}”` : "";
  notify(`Added ${count(rows.length, "test")}${from}.${unread.length > 0 ? ` Not read: ${listed(unread)}.` : ""}`);
}

export async function takeGeoX(upload: Upload): Promise<void> {
  const geox: Schemas["GeoXAnalysis"] | undefined = await new Response(upload.blob).json().catch(() => undefined);
  const cell = Object.keys(geox?.results ?? {})[0];
  if (!cell) throw Refusal.saying("malformed_request", "It is not the result of a Meridian GeoX analysis.");
  addExperiment({ form: "geox", name: stem(upload.name), geox, cell });
}
