import { signal } from "@preact/signals";
import { follow } from "../../api/client";
import { byName, job, keyOf, some } from "../../api/job";
import { Refusal } from "../../api/refusal";
import type { Job, Schemas } from "../../api/types";
import { asRequest, experiments } from "../../experiments/state";
import { stem } from "../../files/upload";
import { notify } from "../../state/notices";
import { go, place } from "../../state/place";
import { stored } from "../../state/stored";
import { type Joined, periodsOf } from "../data/joined";
import { dataSettings, dataset, mainTable } from "../data/state";
import { addFitted } from "../models/library";

export interface ChannelBelief {
  low?: number;
  high?: number;
  drifting?: boolean;
}

export interface OwnEvent {
  name?: string;
  days?: number;
  dates: (string | undefined)[];
}

export interface FitSettings {
  preset?: Schemas["MixSpec"]["preset"];
  holidays?: string;
  events: OwnEvent[];
  maxLag?: number;
  /** How many of the last periods the model does not see. */
  heldOut?: number;
  seed?: number;
  channels: Record<string, ChannelBelief>;
}

export const freshFitSettings: FitSettings = { channels: {}, events: [] };
export const fitSettings = stored("fit settings", freshFitSettings);

export function priorOf(channel: Schemas["DatasetChannel"]): "roi_m" | "roi_rf" {
  return channel.reach ? "roi_rf" : "roi_m";
}

function usedTests(): Schemas["Experiment"][] {
  return experiments.value.filter((test) => test.used).map((test) => asRequest(test, dataSettings.value.counted));
}

/** What a model depends on. A model that was fitted under another key is out of date. */
export function inputsKey(): string | undefined {
  const data = dataset.value;
  const tests = usedTests();
  return data && JSON.stringify([keyOf(job("/v1/tables/join", data.request, data.parts)), fitSettings.value, tests]);
}

export function fitJob(joined: Joined): Job<"/v1/mmm/fit"> | undefined {
  const data = dataset.value;
  if (!data) return undefined;
  const { preset, holidays, events, maxLag, heldOut, seed, channels } = fitSettings.value;
  const paid = joined.data.channels?.filter((channel) => !channel.organic) ?? [];
  const ranges = (parameter: string): Record<string, Schemas["RangeBelief"]> | undefined =>
    byName(
      paid.map((channel) => {
        const { low, high } = channels[channel.name] ?? {};
        const isGiven = priorOf(channel) === parameter && (low ?? high) !== undefined;
        return [channel.name, isGiven ? { low: low ?? Number.NaN, high: high ?? Number.NaN } : undefined];
      }),
    );
  const spec: Schemas["MixSpec"] = {
    preset,
    holidays,
    events: some(
      events.map(({ name, days, dates }, place) => ({
        name: name ?? `Event ${place + 1}`,
        days,
        dates: dates.filter((date) => date !== undefined),
      })),
    ),
    drifting: some(paid.map(({ name }) => name).filter((name) => channels[name]?.drifting)),
    max_lag: maxLag,
    holdout: heldOut ? { times: periodsOf(joined).slice(-heldOut) } : undefined,
    prior: byName(["roi_m", "roi_rf"].map((parameter) => [parameter, ranges(parameter)])),
  };
  const tests = some(usedTests());
  return job(
    "/v1/mmm/fit",
    { ...data.request, spec, calibration: tests && { experiments: tests }, sampling: { seed }, output: { saved_model: true } },
    data.parts,
  );
}

interface Running {
  control: AbortController;
  progress?: Schemas["Progress"];
}

/** A fit goes on while the user looks at other steps. */
export const running = signal<Running | undefined>(undefined);
export const refused = signal<{ key: string | undefined; refusal: Refusal } | undefined>(undefined);

export async function fit(asked: Job<"/v1/mmm/fit">): Promise<void> {
  const [control, key, { study }] = [new AbortController(), inputsKey(), dataSettings.value];
  const name = stem(mainTable.value?.source.upload.name ?? "model");
  running.value = { control };
  refused.value = undefined;
  try {
    const report = await follow(asked, control.signal, (progress) => (running.value = { control, progress }));
    addFitted(name, report.saved_model ?? "", study, key);
    if (place.value[1] === "fit") go("measure", "trust");
    else notify("The model is fitted.");
  } catch (error) {
    if (!control.signal.aborted) refused.value = { key, refusal: Refusal.from(error) };
  } finally {
    running.value = undefined;
  }
}
