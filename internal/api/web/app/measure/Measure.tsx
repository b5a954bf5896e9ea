import type { VNode } from "preact";
import { BudgetStep } from "../budget/BudgetStep";
import { link, place } from "../state/place";
import { Tabs } from "../ui/layout";
import { DataStep } from "./data/DataStep";
import { LookStep } from "./data/LookStep";
import { EffectsStep } from "./effects/EffectsStep";
import { FitStep } from "./fit/FitStep";
import { TestStep } from "./test/TestStep";
import { TrustStep } from "./trust/TrustStep";

const steps: [step: string, label: string, Step: () => VNode][] = [
  ["data", "Files", DataStep],
  ["look", "Data", LookStep],
  ["fit", "Fit", FitStep],
  ["trust", "Trust", TrustStep],
  ["effects", "What worked", EffectsStep],
  ["budget", "Budget", BudgetStep],
  ["test", "Next test", TestStep],
];

export function Measure(): VNode {
  const [shown, , Step] = steps.find(([step]) => step === place.value[1]) ?? ["data", "", DataStep];
  return (
    <>
      <Tabs
        kind="steps"
        label="Steps"
        tabs={steps.map(([step, label]) => ({ href: link("measure", step), label, current: step === shown }))}
      />
      <Step />
    </>
  );
}
