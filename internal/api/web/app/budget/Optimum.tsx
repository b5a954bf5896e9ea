import { sum } from "d3-array";
import type { VNode } from "preact";
import type { Schemas } from "../api/types";
import { Bars } from "../charts/Bars";
import { timeAxis } from "../charts/frame";
import { Plot } from "../charts/Plot";
import { colour, grey, points } from "../charts/series";
import { EvidenceBadge } from "../measure/trust/Evidence";
import { colourOf, spanOf, unitsOf } from "../measure/words";
import { Badge, Card, Stat, Stats } from "../ui/layout";
import { Warnings } from "../ui/Result";
import { Noted, Table } from "../ui/Table";
import { chance, range, roundShare, signed } from "../words/format";
import { presentName } from "./jobs";
import { keepPlan } from "./Plans";

interface Props {
  optimum: Schemas["BudgetOptimum"];
  report: Schemas["MixReport"];
}

/** Where the total may change too, more revenue is no gain unless it is more profit. */
function Gain({ optimum }: Pick<Props, "optimum">): VNode {
  const { fixed_budget: fixed, profit_gain: profit, gain, probability_better } = optimum;
  const units = unitsOf(optimum);
  const [label, change, sure] =
    !fixed && profit
      ? ["Gain in profit", profit.difference, profit.probability_better]
      : [fixed ? "Gain from the split" : `Change in ${units.noun}`, gain, probability_better];
  const note = !change.mean ? "the plan is as it was" : (fixed || !!profit) && `${chance(sure)} sure to be better`;
  return <Stat label={label} value={signed(units.outcome)(change.mean)} note={note} />;
}

function Headline({ optimum, report }: Props): VNode {
  const { optimized, window, margin } = optimum;
  const units = unitsOf(optimum);
  return (
    <Stats>
      <Stat label="Budget" value={units.money(optimized.budget)} note={spanOf(report, window)} />
      <Stat
        label={`Added ${units.noun}`}
        value={units.outcome(optimized.incremental_outcome.mean)}
        note={`${range(optimized.incremental_outcome, units.outcome)}${optimized.forecast ? `\nof ${units.outcome(optimized.forecast.mean)} forecast` : ""}`}
      />
      {(optimized.channels.length > 1 || !!optimum.gain.mean) && <Gain optimum={optimum} />}
      {units.isMoney ? (
        <Stat
          label="Profit"
          value={units.money(optimized.profit)}
          note={margin && margin < 1 ? `at a margin of ${roundShare(margin)}` : "if all revenue were margin"}
        />
      ) : (
        <Stat label="Cost per result" value={units.exactMoney(optimized.cost_per_conversion)} />
      )}
    </Stats>
  );
}

function Split({ optimum }: Props): VNode {
  const units = unitsOf(optimum);
  const legend = [
    { name: "Present split", colour: grey },
    { name: "Best split", colour: colour(0) },
  ];
  const rows = optimum.optimized.channels.map((channel, index) => ({
    ...channel,
    before: optimum.initial.channels[index]?.spend ?? 0,
    bounds: optimum.bounds[index],
  }));
  const limitOf = ({ spend, bounds }: (typeof rows)[number]): VNode | undefined => {
    const isAt = (limit: number | undefined): boolean => !!limit && Math.abs(spend - limit) <= 1e-4 * limit;
    return isAt(bounds?.lower) || isAt(bounds?.upper) ? <Badge tone="plain">at its limit</Badge> : undefined;
  };
  const keep = (
    <button type="button" onClick={() => keepPlan(`Best for ${units.money(optimum.optimized.budget)}`, optimum.optimized.channels)}>
      Keep to compare
    </button>
  );
  return (
    <Card
      title="Where the money should go"
      note={
        optimum.fixed_budget
          ? `The present split has the shares of the plan “${presentName()}”.`
          : `The present split is the plan “${presentName()}”.`
      }
      actions={keep}
    >
      <Bars
        label="Spend by channel"
        format={units.money}
        legend={legend}
        rows={rows.map((row) => ({
          name: row.name,
          badge: limitOf(row),
          bars: [
            { value: row.before, colour: grey },
            { value: row.spend, colour: colour(0) },
          ],
        }))}
      />
      <Table
        label="The best split"
        rows={rows}
        columns={[
          { head: "Channel", cell: (row) => row.name },
          {
            head: "Evidence",
            text: true,
            cell: (row) => <EvidenceBadge of={optimum.review.channels.find(({ name }) => name === row.name)} />,
          },
          { head: "Spend", cell: (row) => units.exactMoney(row.spend) },
          { head: "Change", cell: ({ spend, before }) => (before > 0 ? signed(roundShare)(Number((spend / before - 1).toFixed(2))) : "") },
          { head: `Added ${units.noun}`, cell: (row) => units.outcome(row.incremental_outcome.mean) },
          {
            head: units.roiName,
            cell: ({ roi }) => roi.mean !== null && <Noted note={range(roi, units.roi)}>{units.roi(roi.mean)}</Noted>,
          },
          { head: "Next 1 spent", cell: (row) => units.roi(row.mroi.mean) },
        ]}
      />
    </Card>
  );
}

function Flighting({ optimum, report }: Props): VNode | null {
  const { channels } = optimum.optimized;
  if (!channels.some((channel) => channel.periods)) return null;
  const series = channels.map(({ name, periods = [] }) => ({
    name,
    kind: "column" as const,
    colour: colourOf(report, name),
    points: points(periods, ({ time, spend }) => [Date.parse(time), spend]),
  }));
  return (
    <Card title="When to spend it">
      <Plot label="Spend by period" x={timeAxis} y={unitsOf(optimum).money} series={series} />
    </Card>
  );
}

function Regions({ optimum }: Props): VNode | null {
  const { channels } = optimum.optimized;
  const regions = channels[0]?.geos?.map((geo) => geo.name);
  if (!regions) return null;
  const { money } = unitsOf(optimum);
  return (
    <Card title="Where to spend it">
      <Table
        label="Spend by region"
        rows={regions}
        columns={[
          { head: "Region", cell: (name) => name },
          ...channels.map(({ name, geos }) => ({ head: name, cell: (_: string, index: number) => money(geos?.[index]?.spend) })),
          { head: "Total", cell: (_, index) => money(sum(channels, ({ geos }) => geos?.[index]?.spend)) },
        ]}
      />
    </Card>
  );
}

export function Optimum(props: Props): VNode {
  return (
    <>
      <Headline {...props} />
      <Split {...props} />
      <Warnings warnings={props.optimum.warnings} known={props.report.warnings} />
      <Flighting {...props} />
      <Regions {...props} />
    </>
  );
}
