import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Card, More } from "../../ui/layout";
import { count } from "../../words/format";
import { heading, plain } from "../../words/plain";
import { StatusBadge } from "./Verdict";

/** Each check as the question that it asks. A check that is not listed goes by its own name. */
const questions: Record<string, string> = {
  convergence: "Did the calculation settle?",
  baseline: "Would there be sales without any media?",
  bayesian_ppp: "Does the model give the right total?",
  goodness_of_fit: "Does it follow the ups and downs?",
  prior_posterior_shift: "Did the data teach it anything?",
  roi_consistency: "Are the ROIs in line with what was known?",
  data: "Are the data sound?",
  restated_kpi: "Is any channel just sales under another name?",
  draws: "Did the calculation run long enough?",
  second_mode: "Is there a quite different explanation?",
  baseline_constraint: "Is the baseline free to find its level?",
  media_share: "Is the media's share of sales believable?",
  residuals: "Has it missed a season or a trend?",
  holdout: "Does it predict periods that it never saw?",
  steadiness: "Is each channel as strong as it was?",
  separation: "Can the channels be told apart?",
  interval_width: "Are the ranges narrow enough to act on?",
  prior_sensitivity: "Do the answers rest on the data, not on assumptions?",
  backtest: "Would it have forecast well?",
  placebo: "Does a fake channel earn nothing?",
  sensitivity: "Do other assumptions give the same answers?",
  recovery: "Could these data find a known ROI?",
} satisfies Partial<Record<keyof Schemas["ReviewChecks"] | keyof Schemas["Validation"], string>>;

export type Check = [name: string, check: Pick<Schemas["GaugeCheck"], "status" | "finding" | "advice">];

export function CheckList({ checks }: { checks: Check[] }): VNode {
  return (
    <ul class="findings">
      {checks.map(([name, { status, finding, advice }]) => (
        <li key={name}>
          <StatusBadge status={status} />
          <div>
            <strong>{questions[name] ?? heading(name)}</strong>
            <p>
              {plain(finding)} {advice && plain(advice)}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Checks({ review }: { review: Schemas["MixReview"] }): VNode {
  const having = (status: Schemas["ReviewStatus"]): Check[] => Object.entries(review.checks).filter(([, check]) => check.status === status);
  const [troubled, passed] = [[...having("FAIL"), ...having("REVIEW")], having("PASS")];
  return (
    <Card title="The checks" note={troubled.length === 0 ? "None found anything wrong." : undefined}>
      {troubled.length > 0 && <CheckList checks={troubled} />}
      <More title={`${count(passed.length, "check")} passed`}>
        <CheckList checks={passed} />
      </More>
    </Card>
  );
}
