import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Bars } from "../../charts/Bars";
import { stepAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, grey, ink, points, type Series } from "../../charts/series";
import { Badge, Card } from "../../ui/layout";
import { Noted, Table } from "../../ui/Table";
import { amount, full, share, shareTick, tenths, whole } from "../../words/format";
import { settings } from "../state";
import { people, reachName } from "./words";

interface Props {
  result: Schemas["DefaultResult"];
}

const mostCurves = 8;
const mostOverlaps = 10;

function linesOf({ vehicles = [], channels = [] }: Schemas["DefaultResult"]): Schemas["LineResult"][] {
  return [...vehicles, ...channels];
}

export function LineCurves({ result }: Props): VNode | null {
  if (!result.curve) return null;
  const curve = (name: string, tint: string, along: Schemas["ReachPoint"][]): Series => ({
    name,
    kind: "line",
    colour: tint,
    points: [{ x: 0, y: 0 }, ...points(along, (point) => [point.grp, point.reach])],
  });
  const lines = linesOf(result).filter((line) => line.grp > 0);
  const own = lines.length > mostCurves ? [] : lines.map((line, index) => curve(line.name, colour(index), line.curve));
  return (
    <Card title="Reach curves" note="The whole plan as its lines grow in step, and each line by itself.">
      <Plot
        label="Reach by GRPs"
        x={{ format: full, title: "GRPs", describe: (grp) => `${full(grp)} GRPs` }}
        y={share}
        yTick={shareTick}
        series={[curve("Whole plan", ink, result.curve), ...own]}
      />
    </Card>
  );
}

export function LinesCard({ result }: Props): VNode | null {
  const lines = linesOf(result).filter((line) => line.grp > 0);
  if (lines.length < 2) return null;
  const priced = lines.some((line) => line.cost !== null);
  return (
    <Card title="What each line brings" note="“Only this line” is the reach that the plan would lose without it.">
      <Table
        label="Lines"
        rows={lines}
        columns={[
          { head: "Line", cell: (line) => line.name },
          { head: "GRPs", cell: (line) => full(line.grp) },
          !!settings.value.population && { head: "Impressions", cell: (line) => amount(line.impressions) },
          { head: "Reach by itself", cell: (line) => share(line.reach.probability) },
          { head: "Only this line", cell: (line) => share(line.exclusive_reach.probability) },
          { head: "Frequency", cell: (line) => tenths(line.average_frequency) },
          priced && { head: "Cost", cell: (line) => full(line.cost) },
          priced && { head: "Per point of reach", cell: (line) => full(line.cost_per_reach_point) },
        ]}
      />
    </Card>
  );
}

export function OverlapsCard({ result }: Props): VNode | null {
  const lines = linesOf(result);
  const largest = result.overlaps?.toSorted((a, b) => b.reach.probability - a.reach.probability).slice(0, mostOverlaps);
  if (!largest?.length) return null;
  const allAssumed = largest.every((overlap) => overlap.assumed);
  const rows = largest.map((overlap) => ({
    name: overlap.lines.map((line) => lines[line]?.name).join(" and "),
    badge: overlap.assumed && !allAssumed && <Badge tone="plain">assumed</Badge>,
    bars: [{ value: overlap.reach.probability, colour: overlap.assumed ? grey : colour(0) }],
  }));
  return (
    <Card title="The largest overlaps" note={`People whom both lines reach${allAssumed ? ", as assumed" : ""}.`}>
      <Bars label="Overlaps" rows={rows} format={share} />
    </Card>
  );
}

export function WeeksCard({ weeks }: { weeks?: Schemas["PlanWeek"][] }): VNode | null {
  if (!weeks) return null;
  const { contacts } = settings.value;
  const of = (field: "effective_reach" | "cumulative_reach"): Series["points"] =>
    points(weeks, (week) => [week.week, week[field].probability]);
  return (
    <Card title="Week by week">
      <Plot
        label="Reach by week"
        x={stepAxis(whole, "Week", (week) => `Week ${week}: ${full(weeks.find((own) => own.week === week)?.grp)} GRPs`)}
        y={share}
        yTick={shareTick}
        series={[
          { name: `${reachName(contacts)} in the week`, kind: "column", colour: colour(0), points: of("effective_reach") },
          { name: "Reach so far", kind: "line", colour: colour(1), points: of("cumulative_reach") },
        ]}
      />
    </Card>
  );
}

export function GroupsTable({ groups }: { groups?: Schemas["GroupResult"][] }): VNode | null {
  if (!groups) return null;
  const { contacts } = settings.value;
  return (
    <Card title="Target groups">
      <Table
        label="Target groups"
        rows={groups}
        columns={[
          { head: "Group", cell: (group) => group.name },
          {
            head: "Reach",
            cell: ({ reach, population }) => <Noted note={population > 1 && people(reach)}>{share(reach.probability)}</Noted>,
          },
          contacts > 1 && { head: reachName(contacts), cell: (group) => share(group.effective_reach?.probability) },
          { head: "Frequency", cell: (group) => tenths(group.average_frequency) },
          { head: "GRPs", cell: (group) => full(group.grp) },
        ]}
      />
    </Card>
  );
}
