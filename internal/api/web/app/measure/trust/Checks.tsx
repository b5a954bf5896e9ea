import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Card } from "../../ui/layout";
import { heading } from "../../words/plain";
import { StatusBadge } from "./Verdict";

/** Each check as the question that it asks. A check that is not listed goes by its own name. */
const questions: Record<string, string> = {
  convergence: "Did the calculation settle?",
  baseline: "Would there be sales without any media?",
  bayesian_ppp: "Does the model give the right total?",
  goodness_of_fit: "Does it follow the ups and downs?",
  prior_posterior_shift: "Did the data teach it anything?",
  roi_consistency: "Are the ROIs in line with what was known?",
};

const order = ["FAIL", "REVIEW", "PASS"];

export function Checks({ review }: { review: Schemas["MixReview"] }): VNode {
  const checks = Object.entries(review.checks).toSorted(([, a], [, b]) => order.indexOf(a.status) - order.indexOf(b.status));
  return (
    <Card title="The checks">
      <ul class="findings">
        {checks.map(([name, check]) => (
          <li key={name}>
            <StatusBadge status={check.status} />
            <div>
              <strong>{questions[name] ?? heading(name)}</strong>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
