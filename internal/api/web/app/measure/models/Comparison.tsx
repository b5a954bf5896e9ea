import type { VNode } from "preact";
import { useAnswer } from "../../api/answer";
import { job } from "../../api/job";
import type { Schemas } from "../../api/types";
import { Bars } from "../../charts/Bars";
import { timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, grey, ink, points } from "../../charts/series";
import { patch, stored } from "../../state/stored";
import { Select } from "../../ui/fields";
import { Badge, Card } from "../../ui/layout";
import { Result, Warnings } from "../../ui/Result";
import { Table } from "../../ui/Table";
import { amount, count, days, roundShare, share } from "../../words/format";
import { heading, plain } from "../../words/plain";
import { StatusBadge } from "../trust/Verdict";
import { barOf, unitsOf } from "../words";
import { fileOf, models } from "./library";

const compared = stored<{ before?: string; after?: string }>("compared models", {});

interface Props {
  comparison: Schemas["MixComparison"];
}

function Returns({ comparison }: Props): VNode {
  const units = unitsOf(comparison);
  const legend = [
    { name: `Earlier, ${days(comparison.before)}`, colour: grey },
    { name: `Later, ${days(comparison.after)}`, colour: colour(0) },
  ];
  const rows = [...comparison.channels, { ...comparison.total_paid, name: "All paid media" }].map(
    ({ name, before, after, exceeds_uncertainty }) => ({
      name,
      badge: exceeds_uncertainty && <Badge tone="doubt">a real move</Badge>,
      bars: [barOf(before?.roi, grey), barOf(after?.roi, colour(0))],
    }),
  );
  const moved = rows.some((row) => row.badge);
  return (
    <Card
      title={`${units.roiName} in both`}
      note={moved ? "A real move is larger than the two models' uncertainty." : "No move is larger than the two models' uncertainty."}
    >
      <Bars label={`${units.roiName} in both models`} format={units.roi} legend={legend} rows={rows} />
    </Card>
  );
}

function Prediction({ comparison }: Props): VNode | null {
  const { prediction } = comparison;
  if (!prediction) return null;
  const naive = prediction.naive_wmape === null ? "" : `, where last year's sales miss by ${share(prediction.naive_wmape)}`;
  return (
    <Card
      title="How well the earlier model foresaw the new periods"
      note={`It missed by ${share(prediction.wmape)}${naive}. Its band held ${roundShare(prediction.coverage)} of them.`}
    >
      <Plot
        label="Predicted and actual"
        x={timeAxis}
        y={unitsOf(comparison).outcome}
        series={[
          {
            name: "Predicted",
            kind: "line",
            colour: colour(0),
            points: points(prediction.over_time, ({ time, predicted }) => [Date.parse(time), predicted]),
          },
          {
            name: "Actual",
            kind: "line",
            colour: ink,
            points: points(prediction.over_time, ({ time, actual }) => [Date.parse(time), actual]),
          },
        ]}
      />
    </Card>
  );
}

/** A setting may come as JSON. */
function inWords(value: string): string {
  const bare = /^[[{"]/.test(value) ? value.replace(/[[\]{}"]/g, "").replace(/([,:])(?=\S)/g, "$1 ") : value;
  const dates = /^(\d{4}-\d\d-\d\d(, |$)){2,}$/.test(bare) ? bare.split(", ") : [];
  if (dates.length > 0) return `${count(dates.length, "period")} in ${days({ start: dates[0] ?? "", end: dates.at(-1) ?? "" })}`;
  return { "": "none", true: "yes", false: "no" }[bare] ?? bare.replaceAll("_", " ");
}

function Differences({ comparison: { differences } }: Props): VNode {
  const rows = [
    ...[...differences.data, ...differences.spec].map(({ field, before, after }) => ({
      what: heading(field),
      before: inWords(before),
      after: inWords(after),
    })),
    ...differences.restated.map(({ name, role, periods, before, after }) => ({
      what: `${heading(role)} of “${name}”, restated in ${count(periods, "period")}`,
      before: amount(before),
      after: amount(after),
    })),
  ];
  return (
    <Card title="What differs between them" note={rows.length === 0 ? "They have the same data and assumptions." : undefined}>
      {rows.length > 0 && (
        <Table
          label="Differences"
          rows={rows}
          columns={[
            { head: "What", cell: (row) => row.what },
            { head: "Earlier", text: true, cell: (row) => row.before },
            { head: "Later", text: true, cell: (row) => row.after },
          ]}
        />
      )}
    </Card>
  );
}

export function Comparison(): VNode {
  const all = models.value;
  const before = all.find(({ file }) => file.id === compared.value.before) ?? all[1];
  const after = all.find(({ file }) => file.id === compared.value.after) ?? all[0];
  const options = all.map(({ file, name }) => [file.id, name] as const);
  const answer = useAnswer(
    before &&
      after &&
      job("/v1/mmm/compare", {}, [
        ["before", fileOf(before)],
        ["after", fileOf(after)],
      ]),
  );
  return (
    <>
      <Card title="Compare two models">
        <div class="pair">
          <Select label="Earlier" value={before?.file.id} options={options} onChange={(id) => patch(compared, { before: id })} />
          <Select label="Later" value={after?.file.id} options={options} onChange={(id) => patch(compared, { after: id })} />
        </div>
      </Card>
      <Result of={answer} name="models compared">
        {(comparison) => (
          <>
            <Card title="Their verdicts">
              <ul class="findings tiled">
                {(["before", "after"] as const).map((side) => (
                  <li key={side}>
                    <StatusBadge status={comparison[side].status} />
                    <div>
                      <strong>{side === "before" ? "Earlier" : "Later"}</strong>
                      <p>{plain(comparison[side].summary)}</p>
                    </div>
                  </li>
                ))}
              </ul>
            </Card>
            <Warnings warnings={comparison.warnings} />
            <Returns comparison={comparison} />
            <Prediction comparison={comparison} />
            <Differences comparison={comparison} />
          </>
        )}
      </Result>
    </>
  );
}
