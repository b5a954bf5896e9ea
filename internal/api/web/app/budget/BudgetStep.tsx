import type { VNode } from "preact";
import { useAnswer } from "../api/answer";
import { type Opened, WithModel } from "../measure/models/WithModel";
import { Next } from "../measure/Next";
import { Verdict } from "../measure/trust/Verdict";
import { Faults } from "../ui/fields";
import { Empty } from "../ui/layout";
import { Result } from "../ui/Result";
import { Controls } from "./Controls";
import { Forecast } from "./Forecast";
import { Frontier } from "./Frontier";
import { optimizeJob } from "./jobs";
import { LimitsCard } from "./LimitsCard";
import { Optimum } from "./Optimum";
import { Plans } from "./Plans";
import { budget } from "./state";

function Budget(opened: Opened): VNode {
  const answer = useAnswer(optimizeJob(opened));
  return (
    <>
      <Verdict review={opened.report.review} linked />
      <div class="workbench">
        <Faults.Provider value={answer.faults}>
          <Controls {...opened} drafted={answer.reply?.window.spend} />
          <div class="stack answers">
            {!answer.job && !answer.reply && <Empty title="Choose the draft to plan from" />}
            <Result of={answer} name="budget">
              {(optimum) => (
                <>
                  <Optimum optimum={optimum} report={opened.report} />
                  {!answer.refusal && <Frontier {...opened} chosen={optimum.optimized} />}
                </>
              )}
            </Result>
          </div>
          <LimitsCard {...opened} bounds={answer.reply?.bounds} />
        </Faults.Provider>
      </div>
      <Plans {...opened} />
      {budget.value.window !== "past" && answer.reply && !answer.refusal && <Forecast {...opened} />}
      <Next step="test" label="Choose the next test" />
    </>
  );
}

export function BudgetStep(): VNode {
  return (
    <WithModel title="Plan the budget" lead="The best split of the money, within your limits.">
      {(opened) => <Budget {...opened} />}
    </WithModel>
  );
}
