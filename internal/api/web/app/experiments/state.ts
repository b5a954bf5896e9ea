import { some } from "../api/job";
import type { Schemas } from "../api/types";
import { newId, stored } from "../state/stored";

/** A test as its form holds it. */
export interface Experiment {
  id: string;
  /** It goes into the next fit. */
  used: boolean;
  name?: string;
  channels: string[];
  form: "lift" | "roi" | "geox";
  counted?: boolean;
  roi?: number;
  error?: number;
  lift?: number;
  low?: number;
  high?: number;
  confidence?: number;
  change?: number;
  spend?: number;
  start?: string;
  /** The last day of the test, which it includes. */
  last?: string;
  direction?: "less" | "more";
  regions?: string[];
  coverage?: number;
  /** The last day whose sales the result counts. */
  counting?: string;
  geox?: Schemas["GeoXAnalysis"];
  cell?: string;
}

/** The history that the tests are weighed against, where no data are loaded. */
export interface History {
  start?: string;
  end?: string;
  spend: Record<string, number | undefined>;
}

export const experiments = stored<Experiment[]>("experiments", []);
export const history = stored<History>("experiments' history", { spend: {} });

export function addExperiment(known: Partial<Experiment>): void {
  experiments.value = [...experiments.value, { id: newId(), used: true, channels: [], form: "lift", confidence: 0.9, ...known }];
}

export function changeExperiment(id: string, change: Partial<Experiment>): void {
  experiments.value = experiments.value.map((test) => (test.id === id ? { ...test, ...change } : test));
}

export function titleOf({ name, channels }: Experiment): string {
  const tested = channels.join(" and ");
  return name && !name.includes(tested) ? `${name} (${tested})` : (name ?? (tested ? `Test of ${tested}` : "New test"));
}

/** The fields that the test's form still lacks. */
export function lacks(test: Experiment): string[] {
  const dates = { "the usual spend": test.spend, "the first day": test.start, "the last day": test.last };
  const needed = {
    lift: {
      "the lift": test.lift,
      "its low end": test.low,
      "its high end": test.high,
      "the confidence": test.confidence,
      "the change in spend": test.change,
      ...dates,
    },
    roi: { "the ROI": test.roi, "its standard error": test.error, ...dates },
    geox: {},
  }[test.form];
  return Object.entries({ "the channel": test.channels[0], ...needed }).flatMap(([name, value]) => (value === undefined ? [name] : []));
}

/** The service counts up to a test's end, without that day. */
function dayAfter(date: string | undefined): string | undefined {
  const time = Date.parse(date ?? "");
  return Number.isNaN(time) ? date : new Date(time + 86_400_000).toISOString().slice(0, 10);
}

export function asRequest(test: Experiment, countedModel: boolean): Schemas["Experiment"] {
  const dates = { spend: test.spend, incremental_spend: test.change, start: test.start, end: dayAfter(test.last) };
  const interval = { lower: test.low, upper: test.high } as Schemas["LiftInterval"];
  const result: Schemas["Experiment"] = {
    lift: { lift: test.lift, lift_interval: interval, confidence_level: test.confidence, ...dates },
    roi: { point_estimate: test.roi, standard_error: test.error, ...dates },
    geox: { geox: test.geox, cell: test.cell },
  }[test.form];
  const kind = countedModel ? ((test.counted ?? true) ? "non_revenue" : "revenue") : undefined;
  const tested = test.channels.length > 1 ? { channels: test.channels } : { channel: test.channels[0] };
  const scope = {
    direction: test.direction,
    geos: some(test.regions ?? []),
    coverage: test.coverage,
    measured_until: dayAfter(test.counting),
  };
  return { ...tested, name: test.name, kpi_type: kind, ...result, ...scope };
}
