// Calls each engine through a client whose types are generated from openapi.yaml. Argument: the service's URL.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/reachmix.js";

type Schemas = components["schemas"];

const api = createClient<paths, "application/json" | "application/problem+json">({ baseUrl: process.argv[2] });

async function answer<T>(call: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const plan = {
  population: 1_000_000,
  vehicles: [
    { name: "Weekly", insertions: 3, r1: 0.3, r2: 0.42, cost: 900 },
    { name: "Monthly", insertions: 2, r1: 0.2, r2: 0.29, cost: 500 },
  ],
  duplications: [
    [null, 0.08],
    [0.08, null],
  ],
};
const reach = await answer(api.POST("/v1/reach", { body: plan }));
assert.equal(reach.distribution.length, 6);
const canex = await answer(api.POST("/v1/reach/canex", { body: plan }));
assert.ok(Math.abs(canex.reach.percent - reach.reach.percent) < 5 && canex.diagnostics.negative_mass_truncated >= 0);
const schedule = await answer(api.POST("/v1/plans/optimize", { body: { ...plan, budget: 3700 } }));
assert.ok(schedule.cost <= 3700 && schedule.reach.people >= reach.reach.people);

const refused = await api.POST("/v1/reach/canex", { body: { vehicles: [{ r1: 0.3, r2: 0.7, insertions: 2 }] } });
assert.equal(refused.error?.code, "impossible_data");
assert.equal(refused.error.errors[0].pointer, "/vehicles/0/r2");

// @ts-expect-error: the types know the units.
assert.equal((await api.POST("/v1/reach", { body: { ...plan, unit: "thousands" } })).error?.status, 422);

const data: Schemas["Dataset"] = {
  csv: readFileSync("../../examples/mmm-weekly.csv", "utf8"),
  kpi_type: "revenue",
  columns: { time: "week", geo: "region", kpi: "revenue" },
  channels: [
    { name: "TV", spend: "tv_spend", impressions: "tv_impressions" },
    { name: "Search", spend: "search_spend", impressions: "search_impressions" },
  ],
};
const calibration = await answer(
  api.POST("/v1/calibration/priors", {
    body: {
      data,
      experiments: [
        { channel: "Search", point_estimate: 2.5, standard_error: 0.3, spend: 800_000, start: "2025-09-01", end: "2025-10-27" },
      ],
    },
  }),
);
const fit = await answer(
  api.POST("/v1/mmm/fit", { body: { data, spec: { prior: calibration.prior }, output: { saved_model: true, draws: true } } }),
);
assert.ok((fit.channels[1].roi?.mean ?? 0) > 1);

const again = await answer(api.POST("/v1/mmm/analyze", { body: { data, spec: { prior: calibration.prior }, draws: fit.draws } }));
assert.equal(again.channels[1].roi?.mean, fit.channels[1].roi?.mean);
const budget = await answer(api.POST("/v1/mmm/optimize", { body: { saved_model: fit.saved_model, future: { periods: 13 } } }));
assert.ok((budget.gain.mean ?? -1) >= 0);
console.log("the TypeScript client reached every engine");
