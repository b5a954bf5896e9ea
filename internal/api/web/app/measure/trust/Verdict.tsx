import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { link } from "../../state/place";
import { Badge, Callout, type Tone } from "../../ui/layout";
import { plain } from "../../words/plain";

type Status = Schemas["ReviewStatus"];

const statuses: Record<Status, { tone: Tone; word: string; verdict: string }> = {
  PASS: { tone: "good", word: "Passed", verdict: "The model passes its checks" },
  REVIEW: { tone: "doubt", word: "Doubtful", verdict: "Use this model with care" },
  FAIL: { tone: "bad", word: "Failed", verdict: "Do not act on this model" },
};

export function StatusBadge({ status }: { status: Status }): VNode {
  return <Badge tone={statuses[status].tone}>{statuses[status].word}</Badge>;
}

/** Every step that shows a model's figures says first how far to trust them. */
export function Verdict({
  review,
  linked,
}: {
  review: Pick<Schemas["MixReview"], "status" | "summary"> | undefined;
  linked?: boolean;
}): VNode | null {
  if (!review || (linked && review.status === "PASS")) return null;
  const { tone, verdict } = statuses[review.status];
  return (
    <Callout tone={tone} title={verdict}>
      <p>
        {plain(review.summary)} {linked && <a href={link("measure", "trust")}>See why</a>}
      </p>
    </Callout>
  );
}
