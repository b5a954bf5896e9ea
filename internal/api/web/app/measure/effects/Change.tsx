import { sum } from "d3-array";
import type { VNode } from "preact";
import { useAnswer } from "../../api/answer";
import type { Schemas } from "../../api/types";
import { Bars, waterfall } from "../../charts/Bars";
import { grey, ink } from "../../charts/series";
import { bind } from "../../state/stored";
import { Select } from "../../ui/fields";
import { Card, More } from "../../ui/layout";
import { Result } from "../../ui/Result";
import { Table } from "../../ui/Table";
import { signed } from "../../words/format";
import { modelJob } from "../models/library";
import type { Opened } from "../models/WithModel";
import { colourOf, grainOf, partName, spanOf, unitsOf } from "../words";
import { isBaseline } from "./OverTime";
import { type View, view } from "./state";

const mostInfluences = 3;
const roundingError = 1e-9;
/** These stand in for each other, so only their sum is shown. */
const demand = ["trend", "drift", "allowance"];

function Explanation({ change, report }: { change: Schemas["MixChange"]; report: Schemas["MixReport"] }): VNode {
  const { outcome, noun } = unitsOf(report);
  const moved = signed(outcome);
  const controls = change.terms.filter((term) => term.type === "control");
  const pooled = controls.length > mostInfluences;
  const apart = change.terms.filter(({ name, type }) => !(type === "baseline" && demand.includes(name)) && !(pooled && type === "control"));
  const steps = [
    { name: "Underlying demand", value: change.demand.mean, colour: grey },
    ...apart.map((term) => ({
      name: isBaseline(term) ? partName(term.name) : term.name,
      value: term.mean,
      colour: isBaseline(term) ? grey : colourOf(report, term.name),
    })),
    ...(pooled ? [{ name: partName("controls"), value: sum(controls, (term) => term.mean), colour: grey }] : []),
  ]
    .filter((step) => Math.abs(step.value ?? 0) > roundingError * Math.abs(change.selection.actual ?? 0))
    .toSorted((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const { selection, versus } = change;
  return (
    <>
      <p>
        {spanOf(report, selection)} had {noun} of <strong>{outcome(selection.actual)}</strong>, against {outcome(versus.actual)} in{" "}
        {spanOf(report, versus)}.
      </p>
      <Bars
        label="What made the change"
        format={moved}
        rows={waterfall([...steps, { name: "Unexplained", value: change.unexplained, colour: grey }], "The change", ink)}
      />
      <More title="Was it more spend, dearer media or efficiency?">
        <Table
          label="Each channel's part"
          rows={change.terms.filter((term) => term.split)}
          columns={[
            { head: "Channel", cell: (term) => term.name },
            { head: "Spend", cell: ({ split }) => moved(split?.spend.mean) },
            { head: "Media prices", cell: ({ split }) => moved(split?.price.mean) },
            { head: "Efficiency", cell: ({ split }) => moved(split?.efficiency.mean) },
            { head: "Together", cell: (term) => moved(term.mean) },
          ]}
        />
      </More>
    </>
  );
}

/** The chosen periods, or else the last quarter, against an earlier stretch of the same length. */
export function Change({ model, report }: Opened): VNode | null {
  const { start, end, region, versus } = view.value;
  const { times } = report.model;
  const { quarter, year } = grainOf(report);
  const last = end ? times.indexOf(end) : times.length - 1;
  const first = start ? times.indexOf(start) : last - quarter + 1;
  const length = last - first + 1;
  const shifts = [
    { choice: "year" as const, label: "Against a year before", shift: year },
    { choice: "previous" as const, label: "Against the time just before", shift: length },
  ].filter(({ shift }) => length > 0 && shift >= length && first - shift >= 0);
  const chosen = shifts.find(({ choice }) => choice === versus) ?? shifts[0];
  const stretch = (shift: number): Schemas["Versus"] => ({ start: times[first - shift] ?? "", end: times[last - shift] ?? "" });
  const answer = useAnswer(
    chosen &&
      modelJob(model, "/v1/mmm/analyze", {
        selection: { ...stretch(0), selected_geos: region ? [region] : undefined },
        versus: stretch(chosen.shift),
      }),
  );
  if (!chosen) return null;
  const choose = (
    <Select<View["versus"]>
      bare
      label="Compare"
      options={shifts.map(({ choice, label }) => [choice, label])}
      {...bind(view, "versus")}
      value={chosen.choice}
    />
  );
  return (
    <Card title="Why it changed" actions={choose}>
      <Result of={answer} name="what changed">
        {({ change }) => change && <Explanation change={change} report={report} />}
      </Result>
    </Card>
  );
}
