import { sum } from "d3-array";
import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { stepAxis, timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { grey, ink, points, type Series } from "../../charts/series";
import { bind } from "../../state/stored";
import { Check, Select } from "../../ui/fields";
import { Card } from "../../ui/layout";
import { colourOf, grainOf, unitsOf } from "../words";
import { type View, view } from "./state";

export function isBaseline({ type }: { type: Schemas["Contribution"]["type"] }): boolean {
  return type === "baseline" || type === "control";
}

export function OverTime({ report }: { report: Schemas["MixReport"] }): VNode | null {
  if (!report.contributions) return null;
  const { grain, periods, labels, terms, actual } = report.contributions;
  const { noun, outcome } = unitsOf(report);
  const period = grainOf(report).noun;
  const byDate = grain === "period";
  const over = (value: (index: number) => number | null | undefined): Series["points"] =>
    points(periods, (date, index) => [byDate ? Date.parse(date) : index, value(index)]);
  const kind = byDate && periods.length > 30 ? "area" : "column";
  const channels = terms
    .filter((term) => !isBaseline(term))
    .map(({ name, mean }): Series => ({ name, kind, colour: colourOf(report, name), points: over((index) => mean[index]) }));
  const all: Series[] = [
    { name: "Baseline", kind, colour: grey, points: over((index) => sum(terms.filter(isBaseline), (term) => term.mean[index])) },
    ...channels,
    { name: "Actual", kind: "line", colour: ink, points: over((index) => actual[index]) },
  ];
  const longer = (["month", "quarter", "year"] as const).filter((name) => name !== period && period !== "year");
  const actions = (
    <>
      <Check label="Hide the baseline" {...bind(view, "mediaOnly")} />
      <Select<View["grain"]>
        bare
        label="Show by"
        options={[[undefined, `By ${period}`], ...longer.map((name) => [name, `By ${name}`] as const)]}
        {...bind(view, "grain")}
      />
    </>
  );
  return (
    <Card title={`What drove the ${noun} over time`} actions={actions}>
      <Plot
        label="Contributions over time"
        height={320}
        x={byDate ? timeAxis : stepAxis((index) => labels[index] ?? "")}
        y={outcome}
        series={view.value.mediaOnly ? channels : all}
      />
    </Card>
  );
}
