import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Answer, useAnswer } from "../api/answer";
import type { Fault } from "../api/refusal";
import { FileButton, tableFiles } from "../files/FileButton";
import { openFiles, withFile } from "../files/open";
import { needsSheet } from "../files/source";
import { sample } from "../files/upload";
import { link, place } from "../state/place";
import { patch } from "../state/stored";
import { Empty, Page, Tabs } from "../ui/layout";
import { Result, Working } from "../ui/Result";
import { startCrossMedia, startPlan, startTitles } from "./import";
import { gridFaults } from "./plan/faults";
import { openQuestion, PlanCard } from "./plan/PlanCard";
import { BestPlan, bestPlanJob, GoalForm } from "./results/BestPlan";
import { BuildUp } from "./results/BuildUp";
import { Delivery, Ticker } from "./results/Delivery";
import { ModelComparison } from "./results/ModelComparison";
import { columnOf, filledRows, goal, type Plan, plan, planJob, settings } from "./state";

export function openSamplePlan(): Promise<void> {
  return withFile("the sample", async () => {
    await openFiles([await sample("titles.xlsx")]);

    patch(settings, { population: 12_000_000 });
  });
}

const rowsInView = 7;

interface ViewProps {
  /** What the plan delivers as it stands, and what it costs. */
  present: Answer<"/v1/reach">;
  price: { cost?: number; pending: boolean };
  onFaults: (faults: Fault[]) => void;
}

/** Hands an answer's faults up to the grid, and tells whether it shows them all, as marks or as a question. */
function useAsked({ faults, refusal }: Answer, onFaults: ViewProps["onFaults"]): boolean {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the faults are the refusal's
  useLayoutEffect(() => onFaults(faults), [refusal]);
  const marked = plan.value ? gridFaults(plan.value, "vehicles", faults).length : 0;
  return openQuestion(faults) !== undefined || (marked > 0 && marked === faults.length && (plan.value?.rows.length ?? 0) <= rowsInView);
}

function DeliveryView({ present, price, onFaults }: ViewProps): VNode {
  return (
    <Result of={present} name="reach" asked={useAsked(present, onFaults)}>
      {(reply) => <Delivery result={reply} cost={price.cost} />}
    </Result>
  );
}

function BuildUpView({ onFaults }: ViewProps): VNode {
  const answer = useAnswer(planJob("/v1/plans/curve", {}));
  return (
    <Result of={answer} name="build-up" asked={useAsked(answer, onFaults)}>
      {(reply) => <BuildUp curve={reply} />}
    </Result>
  );
}

function BestPlanView({ present, price: { cost, pending }, onFaults }: ViewProps): VNode {
  const answer = useAnswer(bestPlanJob(cost));
  const shown = answer.job ? answer : present;
  const asked = useAsked(shown, onFaults);
  return (
    <>
      <GoalForm cost={cost} faults={answer.faults} groups={present.reply?.target_groups?.map((group) => group.name) ?? []} />
      {!answer.job && (
        <Result of={present} asked={asked}>
          {() =>
            pending ? (
              <Working />
            ) : (
              <Empty title={goal.value.aim === "budget" ? "Enter a budget" : "Enter the reach that you want"}>
                <p>Every line needs a price, too.</p>
              </Empty>
            )
          }
        </Result>
      )}
      <Result of={answer} name="best plan" asked={asked}>
        {(reply) => <BestPlan optimum={reply} />}
      </Result>
    </>
  );
}

function ComparisonView({ onFaults }: ViewProps): VNode {
  const answer = useAnswer(planJob("/v1/plans/compare", { max_contacts: 10 }));
  return (
    <Result of={answer} name="models compared" asked={useAsked(answer, onFaults)}>
      {(reply) => <ModelComparison comparison={reply} />}
    </Result>
  );
}

const views: [step: string, label: string, View: (props: ViewProps) => VNode][] = [
  ["delivery", "Reach and frequency", DeliveryView],
  ["build-up", "Build-up", BuildUpView],
  ["best", "Best plan", BestPlanView],
  ["models", "Compare models", ComparisonView],
];

function Workspace({ sheet }: { sheet: Plan }): VNode {
  const [faults, setFaults] = useState<Fault[]>([]);
  const shown = views.find(([step]) => step === place.value[1]) ?? views[0];
  const View = shown?.[2] ?? DeliveryView;
  const present = useAnswer(planJob("/v1/reach", {}));
  // Only the build-up prices a plan of titles alone.
  const builtUp = useAnswer(
    present.reply && !present.reply.channels && columnOf(sheet, "cost") >= 0 ? planJob("/v1/plans/curve", {}) : undefined,
  );
  const ownCost = builtUp.job && !builtUp.refusal ? builtUp.reply?.points.at(-1)?.cost : undefined;
  const price = { cost: present.reply?.cost || ownCost || undefined, pending: builtUp.pending };
  return (
    <>
      <PlanCard sheet={sheet} faults={faults}>
        {present.job && present.reply && !present.refusal && <Ticker result={present.reply} cost={price.cost} />}
      </PlanCard>
      {!(sheet.source && needsSheet(sheet.source)) && (
        <>
          <Tabs
            label="Questions"
            tabs={views.map(([step, label]) => ({ href: link("reach", step), label, current: step === shown?.[0] }))}
          />
          {filledRows(sheet).length === 0 ? (
            <Empty title="The answer appears here">
              <p>Type a line's name and its audience above, or paste rows from a spreadsheet.</p>
            </Empty>
          ) : (
            <View present={present} price={price} onFaults={setFaults} />
          )}
        </>
      )}
    </>
  );
}

function choose(label: string, primary: boolean): ComponentChildren {
  return (
    <FileButton primary={primary} accept={tableFiles} onFiles={(files) => openFiles(files, "reach")}>
      {label}
    </FileButton>
  );
}

export function Reach(): VNode {
  const sheet = plan.value;
  const actions = sheet && (
    <>
      {choose("Choose a file", false)}
      <button type="button" onClick={() => startPlan(undefined)}>
        New plan
      </button>
    </>
  );
  return (
    <Page title="Plan reach" lead="How many people a plan reaches, how often, and the best plan for the money." actions={actions}>
      {sheet ? (
        <Workspace key={sheet.id} sheet={sheet} />
      ) : (
        <Empty title="Start from your own sheet, or type a plan">
          <p>Drop a CSV file or a workbook here, with a row for each title, spot or channel.</p>
          <div class="actions">
            {choose("Choose a file", true)}
            <button type="button" onClick={startCrossMedia}>
              Type TV, video and digital
            </button>
            <button type="button" onClick={startTitles}>
              Type titles or spots
            </button>
          </div>
          <button type="button" class="quiet" onClick={openSamplePlan}>
            Try a sample of 25 titles
          </button>
        </Empty>
      )}
    </Page>
  );
}
