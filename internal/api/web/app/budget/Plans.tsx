import type { ComponentChildren, VNode } from "preact";
import { useAnswer } from "../api/answer";
import { pointer } from "../api/job";
import type { Schemas } from "../api/types";
import type { Opened } from "../measure/models/WithModel";
import { unitsOf } from "../measure/words";
import { notify } from "../state/notices";
import { patch, replaced, undoably } from "../state/stored";
import { Faults, NumberField, TextField } from "../ui/fields";
import { Card, Remove } from "../ui/layout";
import { Result, Warnings } from "../ui/Result";
import { type Column, Noted, Table } from "../ui/Table";
import { chance, full, range, signed } from "../words/format";
import { namesOf, presentName, scenariosJob } from "./jobs";
import { budget, type SavedPlan } from "./state";

function addPlan(plan: SavedPlan): void {
  const { plans } = budget.value;
  const name = plans.some((other) => other.name === plan.name) ? `${plan.name} (${plans.length + 1})` : plan.name;
  patch(budget, { plans: [...plans, { ...plan, name }] });
}

export function keepPlan(name: string, channels: Schemas["PlannedChannel"][]): void {
  const rounded = (spend: number): number => (spend >= 1000 ? Math.round(spend) : Number(spend.toPrecision(4)));
  addPlan({ name, spend: Object.fromEntries(channels.map((channel) => [channel.name, rounded(channel.spend)])) });
  notify("Its channel totals are kept under “Plans side by side”.");
}

function Amounts({ present, ...opened }: Opened & { present?: Schemas["ScenarioScore"] }): VNode {
  const { plans } = budget.value;
  const drafted = (channel: string): string => full(present?.channels.find(({ name }) => name === channel)?.spend);
  const change = (place: number, part: Partial<SavedPlan>): void => patch(budget, { plans: replaced(plans, place, part) });
  const columns = plans.map(
    (plan, place): Column<string | undefined> => ({
      head: `Plan ${place + 1}`,
      text: true,
      cell: (channel) =>
        channel === undefined ? (
          <span class="actions">
            <TextField bare label={`Name of plan ${place + 1}`} value={plan.name} onChange={(name) => name && change(place, { name })} />
            <Remove
              what={plan.name}
              onClick={() => undoably(`${plan.name} was removed.`, () => patch(budget, { plans: plans.toSpliced(place, 1) }))}
            />
          </span>
        ) : (
          <NumberField
            bare
            label={`${channel} in ${plan.name}`}
            at={pointer("scenarios", place + 1, "spend", channel)}
            placeholder={drafted(channel)}
            value={plan.spend[channel]}
            onChange={(spend) => change(place, { spend: { ...plan.spend, [channel]: spend } })}
          />
        ),
    }),
  );
  return (
    <Table
      label="Spend in each plan"
      rows={[undefined, ...namesOf(opened)]}
      columns={[
        { head: "Channel", cell: (channel) => channel ?? "Name" },
        { head: presentName(), cell: (channel) => channel && drafted(channel) },
        ...columns,
      ]}
    />
  );
}

function Scores({ comparison, report }: { comparison: Schemas["ScenarioComparison"]; report: Schemas["MixReport"] }): VNode {
  const units = unitsOf(comparison);
  const against = ({ difference, probability_better }: Schemas["PlanAdvantage"]): ComponentChildren =>
    difference.mean ? (
      <Noted note={`${chance(probability_better)} sure to bring more`}>{signed(units.outcome)(difference.mean)}</Noted>
    ) : (
      ""
    );
  return (
    <>
      <Table
        label="What each plan brings"
        rows={comparison.scenarios}
        columns={[
          { head: "Plan", cell: (plan) => plan.name },
          { head: "Spend", cell: (plan) => units.money(plan.spend) },
          {
            head: `Added ${units.noun}`,
            cell: ({ incremental_outcome: added }) => <Noted note={range(added, units.outcome)}>{units.outcome(added.mean)}</Noted>,
          },
          !!comparison.scenarios[0]?.forecast && {
            head: `Total ${units.noun}`,
            cell: ({ forecast }) => forecast && <Noted note={range(forecast, units.outcome)}>{units.outcome(forecast.mean)}</Noted>,
          },
          { head: units.roiName, cell: (plan) => units.roi(plan.roi.mean) },
          units.isMoney && { head: "Profit", cell: (plan) => units.money(plan.profit?.mean) },
          { head: "Against the first", cell: (plan) => against(plan.against_first) },
        ]}
      />
      <Warnings warnings={comparison.warnings} known={report.warnings} />
    </>
  );
}

export function Plans(opened: Opened): VNode {
  const answer = useAnswer(scenariosJob(opened));
  const add = (
    <button type="button" onClick={() => addPlan({ name: "My plan", spend: {} })}>
      Type a plan
    </button>
  );
  const { byPeriod, byRegion } = budget.value;
  const coarser = byPeriod || byRegion ? " Only its channel totals count here, so gains from timing or regions do not show." : "";
  return (
    <Card
      title="Plans side by side"
      note={`Keep a best split or type your own. Each is scored on the periods chosen above.${coarser}`}
      actions={add}
    >
      {answer.job && (
        <Faults.Provider value={answer.faults}>
          <div class="snug">
            <Amounts {...opened} present={answer.reply?.scenarios[0]} />
          </div>
          <Result of={answer} name="plans">
            {(comparison) => <Scores comparison={comparison} report={opened.report} />}
          </Result>
        </Faults.Provider>
      )}
    </Card>
  );
}
