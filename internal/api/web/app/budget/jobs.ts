import { byName, some } from "../api/job";
import type { Job, Part, RequestOf, Route, Schemas } from "../api/types";
import { modelJob } from "../measure/models/library";
import type { Opened } from "../measure/models/WithModel";
import { grainOf, paidOf } from "../measure/words";
import { budget, type Limits } from "./state";

export function namesOf({ report }: Opened): string[] {
  return paidOf(report).map((channel) => channel.name);
}

export function usualPeriods({ report }: Opened): number {
  return Math.min(grainOf(report).quarter, report.model.times.length);
}

/** The coming periods copy those of a year before, or else the latest. */
export function hasYear({ report }: Opened): boolean {
  return report.model.times.length >= grainOf(report).year;
}

/** Which periods the money is for. */
export function windowOf(opened: Opened): Pick<Schemas["BudgetRequest"], "selection" | "future"> {
  const { window, periods, like, start, end, channels } = budget.value;
  if (window === "past") return { selection: { start: start ?? opened.report.model.times[0], end } };
  if (window === "draft") return {};
  const prices = namesOf(opened).map((name): [string, number | undefined] => {
    const inflation = channels[name]?.inflation;
    return [name, inflation === undefined ? undefined : 1 + inflation];
  });
  const { times } = opened.report.model;
  const length = periods ?? usualPeriods(opened);
  return {
    future: { periods: length, like: like ?? (hasYear(opened) ? undefined : (times.at(-length) ?? times[0])), cost_change: byName(prices) },
  };
}

/** A job on the model for the chosen periods, or nothing until their draft has been chosen. */
export function windowJob<R extends Route>(opened: Opened, route: R, request: RequestOf<R>): Job<R> | undefined {
  const { window, draft } = budget.value;
  if (window === "draft" && !draft) return undefined;
  const asked = modelJob(opened.model, route, { ...windowOf(opened), ...request });
  const drafts: Part[] = window === "draft" && draft ? [["future", draft]] : [];
  return { ...asked, parts: [...asked.parts, ...drafts] };
}

function boundsOf(names: string[], limits: Record<string, Limits>): Record<string, Schemas["MoneyBounds"]> | undefined {
  return byName(
    names.map((name) => {
      const { lower, upper } = limits[name] ?? {};
      return [name, (lower ?? upper) === undefined ? undefined : { lower, upper }];
    }),
  );
}

export function marginOf({ report }: Opened): number | undefined {
  return report.outcome === "revenue" ? budget.value.margin : undefined;
}

function optimizationOf(opened: Opened): Schemas["BudgetOptimization"] {
  const { freedom, caution, byPeriod, campaignEnds, byRegion, channels, regions, periodLimits } = budget.value;
  return {
    spend_constraint_lower: freedom === undefined ? undefined : Math.min(1, freedom),
    spend_constraint_upper: freedom,
    bounds: boundsOf(namesOf(opened), channels),
    caution: caution || undefined,
    by_period: byPeriod || undefined,
    media_continue: byPeriod && campaignEnds ? false : undefined,
    period_bounds: byPeriod ? some(periodLimits.filter(({ lower, upper }) => (lower ?? upper) !== undefined)) : undefined,
    by_geo: byRegion || undefined,
    geo_bounds: byRegion ? boundsOf(opened.report.model.geos, regions) : undefined,
  };
}

/** Money breaks even at a return that the margin sets. A count has no such point, so it starts from what media return now. */
export function usualFloor(opened: Opened): number {
  const { outcome, total_paid } = opened.report;
  return Number((outcome === "revenue" ? 1 / (marginOf(opened) || 1) : (total_paid.roi.mean ?? 1)).toPrecision(3));
}

export function optimizeJob(opened: Opened): Job<"/v1/mmm/optimize"> | undefined {
  const { aim, total, floor = usualFloor(opened) } = budget.value;
  const goal: Schemas["BudgetOptimization"] = {
    spend: { budget: total },
    profit: { fixed_budget: false },
    roi: { fixed_budget: false, target_roi: floor },
    marginal: { fixed_budget: false, target_mroi: floor },
  }[aim];
  return windowJob(opened, "/v1/mmm/optimize", { margin: marginOf(opened), optimization: { ...optimizationOf(opened), ...goal } });
}

/** It leaves the total out, so that it need not be asked again while that slides. */
export function frontierJob(opened: Opened): Job<"/v1/mmm/optimize"> | undefined {
  return windowJob(opened, "/v1/mmm/optimize", {
    margin: marginOf(opened),
    optimization: optimizationOf(opened),
    output: { frontier: true },
  });
}

export function scenariosJob(opened: Opened): Job<"/v1/mmm/scenarios"> | undefined {
  const plans = budget.value.plans.map(({ name, spend }) => ({
    name,
    spend: byName(namesOf(opened).map((channel) => [channel, spend[channel]])),
  }));
  if (plans.length === 0) return undefined;
  return windowJob(opened, "/v1/mmm/scenarios", { margin: marginOf(opened), scenarios: [{ name: presentName() }, ...plans] });
}

export function presentName(): string {
  return { coming: "As before", past: "As spent", draft: "Your draft" }[budget.value.window];
}
