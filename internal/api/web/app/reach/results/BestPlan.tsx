import type { VNode } from "preact";
import type { Fault } from "../../api/refusal";
import type { Job, Schemas } from "../../api/types";
import { Plot } from "../../charts/Plot";
import { colour, points, type Series } from "../../charts/series";
import { bind } from "../../state/stored";
import { AmountSlider } from "../../ui/AmountSlider";
import { Check, Faults, NumberField, namesAsOptions, Select } from "../../ui/fields";
import { Card, Stat, Stats } from "../../ui/layout";
import { Warnings } from "../../ui/Result";
import { Noted, Table } from "../../ui/Table";
import { amount, full, roundShare, share, shareTick, signed, tenths } from "../../words/format";
import { adopt } from "../adopt";
import { type Goal, goal, lineNames, plan, planJob, settings } from "../state";
import { people, reachName } from "./words";

/** Without a budget of its own, the goal is the most reach for what the plan costs now. */
export function bestPlanJob(presentCost: number | undefined): Job<"/v1/plans/optimize"> | undefined {
  const { aim, budget = presentCost, reach, group, weekly } = goal.value;
  const { unit, population = 1, weeks } = settings.value;
  const everyone = unit === "percent" ? 100 : unit === "people" ? population : 1;
  if ((aim === "budget" ? budget : reach) === undefined) return undefined;
  const amounts = aim === "budget" ? { budget } : { target_reach: (reach ?? 0) * everyone };
  return planJob("/v1/plans/optimize", { ...amounts, target: group, objective: weekly && weeks ? "weekly_reach" : undefined });
}

export function GoalForm({ cost, groups, faults }: { cost?: number; groups: string[]; faults: Fault[] }): VNode {
  const { aim, group } = goal.value;
  return (
    <Faults.Provider value={faults}>
      <Card title="The goal" note="The plan's lines are the menu; their prices and limits hold.">
        <div class="fields">
          <Select<Goal["aim"]>
            label="Find"
            options={[
              ["budget", "The most reach"],
              ["reach", "The lowest cost"],
            ]}
            {...bind(goal, "aim")}
          />
          {aim === "budget" ? (
            <AmountSlider label="Budget" at="/budget" usual={cost} {...bind(goal, "budget")} />
          ) : (
            <NumberField label="Reach wanted" at="/target_reach" percent {...bind(goal, "reach")} />
          )}
          {(groups.length > 0 || group) && (
            <Select<Goal["group"]>
              label="Among"
              at="/target"
              options={[[undefined, "Everyone"], ...namesAsOptions(groups)]}
              {...bind(goal, "group")}
            />
          )}
        </div>
        {settings.value.weeks !== undefined && <Check label="Go by the average week, not the whole campaign" {...bind(goal, "weekly")} />}
      </Card>
    </Faults.Provider>
  );
}

function Purchases({ optimum }: { optimum: Schemas["Optimum"] }): VNode {
  const { vehicles, channels = [] } = optimum;
  const sheet = plan.value;
  const take = sheet && lineNames.value.length > 0 && (
    <button type="button" onClick={() => adopt(sheet, optimum)}>
      Make it my plan
    </button>
  );
  const titles = vehicles.filter((line) => line.insertions > 0 || line.current_insertions);
  const cost = ({ cost, discount }: { cost: number; discount?: number }): VNode => (
    <Noted note={discount ? `${roundShare(discount)} off` : ""}>{full(cost)}</Noted>
  );
  const change = (now: number, before: number | undefined): string =>
    before === undefined || before === now ? "" : signed(full)(now - before);
  return (
    <Card title="What to buy" actions={take}>
      {channels.length > 0 && (
        <Table
          label="Channels to buy"
          rows={channels}
          columns={[
            { head: "Channel", cell: (line) => line.name },
            { head: "Spend", cell: cost },
            { head: "Change", cell: (line) => change(line.spend, line.current_spend) },
            { head: "GRPs", cell: (line) => full(line.grp) },
            !!settings.value.population && { head: "Impressions", cell: (line) => amount(line.impressions) },
          ]}
        />
      )}
      {titles.length > 0 && (
        <Table
          label="Titles to buy"
          rows={titles}
          columns={[
            { head: "Title", cell: (line) => line.name },
            { head: "Insertions", cell: (line) => line.insertions },
            { head: "Change", cell: (line) => change(line.insertions, line.current_insertions) },
            { head: "Cost", cell: cost },
          ]}
        />
      )}
    </Card>
  );
}

export function BestPlan({ optimum }: { optimum: Schemas["Optimum"] }): VNode {
  const { reach, current, frontier, result } = optimum;
  const at = (plans: Schemas["ScheduleOutcome"][]): Series["points"] => points(plans, (one) => [one.cost, one.reach.probability]);
  const series: Series[] = [
    { name: "Best for the money", kind: "line", colour: colour(0), points: at(frontier) },
    ...(current ? [{ name: "Your plan", kind: "dot" as const, colour: colour(1), points: at([current]) }] : []),
  ];
  const label = `${reachName(optimum.min_contacts)}${optimum.objective === "weekly_reach" ? ", a week" : ""}${optimum.target ? `, ${optimum.target}` : ""}`;
  return (
    <>
      <Stats>
        <Stat label={label} value={share(reach.probability)} note={people(reach)} />
        <Stat
          label="Cost"
          value={full(optimum.cost)}
          note={optimum.optimality === "proven" ? "proven the best plan" : "the best plan found"}
        />
        {current && (
          <Stat
            label="Points gained"
            value={signed(tenths)(reach.percent - current.reach.percent)}
            note={`your plan reaches ${share(current.reach.probability)} for ${full(current.cost)}`}
          />
        )}
        <Stat label="Average frequency" value={tenths(result.average_frequency)} note={`${full(result.grp)} GRPs`} />
      </Stats>
      <Warnings warnings={optimum.warnings} />
      <div class="columns">
        <Purchases optimum={optimum} />
        <Card title="What less money would reach">
          <Plot label="Reach by cost" x={{ format: amount, title: "Cost", describe: full }} y={share} yTick={shareTick} series={series} />
        </Card>
      </div>
    </>
  );
}
