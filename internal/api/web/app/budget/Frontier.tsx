import type { VNode } from "preact";
import { useAnswer } from "../api/answer";
import type { Schemas } from "../api/types";
import { Plot } from "../charts/Plot";
import { colour, ink, points, type Series } from "../charts/series";
import type { Opened } from "../measure/models/WithModel";
import { unitsOf } from "../measure/words";
import { Card } from "../ui/layout";
import { Result } from "../ui/Result";
import { frontierJob } from "./jobs";

function Chart({ optimum, chosen }: { optimum: Schemas["BudgetOptimum"]; chosen: Schemas["BudgetAllocation"] }): VNode {
  const units = unitsOf(optimum);
  const plans = optimum.frontier ?? [];
  const profit: Series = { name: "Profit", kind: "line", colour: colour(2), points: points(plans, (plan) => [plan.budget, plan.profit]) };
  return (
    <Plot
      label="The best result at each budget"
      x={{ format: units.money, title: "Budget" }}
      y={units.outcome}
      series={[
        {
          name: `Added ${units.noun}`,
          kind: "line",
          colour: colour(0),
          points: points(plans, (plan) => [plan.budget, plan.incremental_outcome]),
        },
        ...(units.isMoney ? [profit] : []),
        { name: "This plan", kind: "dot", colour: ink, points: points([chosen], (plan) => [plan.budget, plan.incremental_outcome.mean]) },
      ]}
    />
  );
}

export function Frontier({ chosen, ...opened }: Opened & { chosen: Schemas["BudgetAllocation"] }): VNode {
  const answer = useAnswer(frontierJob(opened));
  return (
    <Card title="What another budget would bring" note="Each budget at its own best split.">
      <Result of={answer}>{(optimum) => <Chart optimum={optimum} chosen={chosen} />}</Result>
    </Card>
  );
}
