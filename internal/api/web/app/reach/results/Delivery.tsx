import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { stepAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, points } from "../../charts/series";
import { Card, Stat, Stats } from "../../ui/layout";
import { Warnings } from "../../ui/Result";
import { amount, full, share, shareTick, tenths, whole } from "../../words/format";
import { settings } from "../state";
import { GroupsTable, LineCurves, LinesCard, OverlapsCard, WeeksCard } from "./Breakdown";
import { people, reachName } from "./words";

const mostContactsShown = 30;

export function Frequency({ distribution }: { distribution: Schemas["ContactDistribution"] }): VNode {
  const reached = distribution.filter((row) => row.contacts > 0);
  const negligible = 0.005 * (reached[0]?.cumulative_probability ?? 0);
  const rows = reached.filter((row, index) => index < 5 || row.cumulative_probability > negligible).slice(0, mostContactsShown);
  const exactly = rows.filter((row) => !row.open_tail);
  return (
    <Card title="How often people are reached" note="Share of the population, by number of contacts.">
      <Plot
        label="People by number of contacts"
        x={stepAxis(whole, "Contacts", (contacts) => `${contacts} contact${contacts > 1 ? "s" : ""}`)}
        y={share}
        yTick={shareTick}
        series={[
          { name: "Exactly", kind: "column", colour: colour(0), points: points(exactly, (row) => [row.contacts, row.probability]) },
          { name: "Or more", kind: "line", colour: colour(1), points: points(rows, (row) => [row.contacts, row.cumulative_probability]) },
        ]}
      />
    </Card>
  );
}

interface Props {
  result: Schemas["DefaultResult"];
  cost: number | undefined;
}

/** The headline under the grid, which stays in view while a long plan is edited. */
export function Ticker({ result, cost }: Props): VNode {
  const { contacts } = settings.value;
  return (
    <output class="ticker" aria-label="The plan so far">
      <span>
        <b>{share((result.effective_reach ?? result.reach).probability)}</b> reach{contacts > 1 && `, ${contacts}+`}
      </span>
      <span>
        <b>{full(result.grp)}</b> GRPs
      </span>
      {cost !== undefined && (
        <span>
          <b>{amount(cost)}</b> cost
        </span>
      )}
    </output>
  );
}

export function Delivery({ result, cost }: Props): VNode {
  const { reach, effective_reach: effective, reach_range: range, cost_per_reach_point: perPoint } = result;
  const { contacts } = settings.value;
  const doubt = range && `could be ${share(range.lower.probability)} to ${share(range.upper.probability)}`;
  return (
    <>
      <Stats>
        <Stat label="Reach" value={share(reach.probability)} note={[people(reach), doubt].filter(Boolean).join("\n")} />
        {effective && contacts > 1 && <Stat label={reachName(contacts)} value={share(effective.probability)} note={people(effective)} />}
        <Stat label="Average frequency" value={tenths(result.average_frequency)} note="contacts per person reached" />
        <Stat label="GRPs" value={full(result.grp)} />
        {cost !== undefined && <Stat label="Cost" value={amount(cost)} note={!!perPoint && `${full(perPoint)} per point of reach`} />}
      </Stats>
      <Warnings warnings={result.warnings} />
      <div class="columns">
        <Frequency distribution={result.distribution} />
        <LineCurves result={result} />
      </div>
      <LinesCard result={result} />
      <div class="columns">
        <WeeksCard weeks={result.weeks} />
        <OverlapsCard result={result} />
      </div>
      <GroupsTable groups={result.target_groups} />
    </>
  );
}
