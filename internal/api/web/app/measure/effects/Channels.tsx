import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Bars, waterfall } from "../../charts/Bars";
import { Plot } from "../../charts/Plot";
import { colour, grey, ink, points } from "../../charts/series";
import { Card } from "../../ui/layout";
import { Noted, Table } from "../../ui/Table";
import { type Figure, full, range, roundShare, share, tenths } from "../../words/format";
import { EvidenceBadge } from "../trust/Evidence";
import { barOf, colourOf, paidOf, returnOf, unitsOf } from "../words";

interface Props {
  report: Schemas["MixReport"];
}

function percent(value: Figure): string {
  return share((value ?? Number.NaN) / 100);
}

export function Returns({ report }: Props): VNode {
  const units = unitsOf(report);
  const channels = paidOf(report).toSorted((a, b) => (returnOf(b)?.mean ?? 0) - (returnOf(a)?.mean ?? 0));
  return (
    <Card
      title={`${units.roiName} by channel`}
      note={`What each 1 spent brought in. Whiskers hold ${roundShare(report.confidence_level)} of the likely values.`}
    >
      <Bars
        label={units.roiName}
        format={units.roi}
        reference={
          report.break_even_roi
            ? { value: report.break_even_roi, name: report.break_even_roi > 1 ? "break-even at your margin" : "where revenue equals spend" }
            : undefined
        }
        rows={channels.map((channel) => ({
          name: channel.name,
          badge: <EvidenceBadge of={channel} />,
          bars: [barOf(returnOf(channel), colourOf(report, channel.name))],
        }))}
      />
    </Card>
  );
}

export function Waterfall({ report }: Props): VNode {
  const units = unitsOf(report);
  const channels = report.channels.toSorted((a, b) => (b.incremental_outcome.mean ?? 0) - (a.incremental_outcome.mean ?? 0));
  const steps = channels.map(({ name, incremental_outcome }) => ({
    name,
    value: incremental_outcome.mean,
    colour: colourOf(report, name),
  }));
  return (
    <Card title={`Where the ${units.noun} came from`} note="The baseline is what would have come anyway.">
      <Bars
        label="From baseline to total"
        format={units.outcome}
        rows={waterfall([{ name: "Baseline", value: report.baseline.outcome.mean, colour: grey }, ...steps], "Total", ink)}
      />
    </Card>
  );
}

export function Shares({ report }: Props): VNode | null {
  if (paidOf(report).length < 2) return null;
  const total = report.total_paid.incremental_outcome.mean ?? Number.NaN;
  const legend = [
    { name: "Share of spend", colour: grey },
    { name: "Share of effect", colour: colour(0) },
  ];
  const rows = paidOf(report).map(({ name, pct_of_spend, incremental_outcome }) => ({
    name,
    bars: [
      { value: (pct_of_spend ?? 0) / 100, colour: grey },
      { value: (incremental_outcome.mean ?? 0) / total, colour: colour(0) },
    ],
  }));
  return (
    <Card title="Spend beside effect">
      <Bars label="Share of spend and of effect" format={roundShare} legend={legend} rows={rows} />
    </Card>
  );
}

export function ChannelTable({ report }: Props): VNode {
  const units = unitsOf(report);
  const ranged = (summary: Schemas["Summary"] | undefined | null, format: (value: Figure) => string): VNode | string =>
    typeof summary?.mean === "number" ? <Noted note={range(summary, format)}>{format(summary.mean)}</Noted> : "";
  return (
    <Card title="The figures" note="“Next 1 spent” is the marginal return, which is what a budget should go by.">
      <Table
        label="Channels"
        rows={report.channels}
        columns={[
          { head: "Channel", cell: (channel) => channel.name },
          { head: "Evidence", text: true, cell: (channel) => <EvidenceBadge of={channel} /> },
          { head: "Spend", cell: ({ spend }) => (spend === undefined ? "" : units.money(spend)) },
          { head: `Added ${units.noun}`, cell: (channel) => ranged(channel.incremental_outcome, units.outcome) },
          { head: "Share of total", cell: (channel) => percent(channel.pct_of_contribution.mean) },
          { head: units.roiName, cell: (channel) => ranged(returnOf(channel), units.roi) },
          { head: "Next 1 spent", cell: (channel) => ranged(channel.mroi_of_spend ?? channel.mroi, units.roi) },
          (report.margin ?? 1) < 1 && { head: "Profit", cell: (channel) => ranged(channel.profit_of_spend ?? channel.profit, units.money) },
          !units.isMoney && { head: "Cost per result", cell: ({ cpik }) => cpik && units.exactMoney(cpik.median) },
        ]}
      />
    </Card>
  );
}

export function Curves({ report }: Props): VNode | null {
  const units = unitsOf(report);
  if (!report.response_curves) return null;
  return (
    <Card title="What more or less would bring" note="The dot is what was spent. Far from it, the curve is mostly assumption.">
      <div class="multiples">
        {report.response_curves.map(({ name, points: along }) => (
          <div key={name}>
            <h3>{name}</h3>
            <Plot
              label={`Response curve of ${name}`}
              height={190}
              legend={false}
              x={{ format: units.money, describe: (spend) => `${units.money(spend)} spent` }}
              y={units.outcome}
              series={[
                {
                  name: `Added ${units.noun}`,
                  kind: "line",
                  colour: colourOf(report, name),
                  points: points(along, (at) => [at.spend, at.incremental_outcome]),
                },
                {
                  name: "As spent",
                  kind: "dot",
                  colour: colourOf(report, name),
                  points: points(along, (at) => [at.spend, at.multiplier === 1 ? at.incremental_outcome.mean : null]),
                },
              ]}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}

export function Frequencies({ report }: Props): VNode | null {
  if (!report.optimal_frequency?.length) return null;
  const units = unitsOf(report);
  return (
    <Card title="The best frequency" note="For channels with reach and frequency, at the same spend.">
      <div class="multiples">
        {report.optimal_frequency.map(({ name, optimal_frequency: best, grid }) => (
          <div key={name}>
            <h3>
              {name} <small>best at {tenths(best)}</small>
            </h3>
            <Plot
              label={`ROI of ${name} by frequency`}
              height={190}
              x={{ format: full, title: "Average frequency" }}
              y={units.roi}
              series={[
                { name: units.roiName, kind: "line", colour: colourOf(report, name), points: points(grid, (at) => [at.frequency, at.roi]) },
              ]}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}
