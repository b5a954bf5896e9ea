import { groups } from "d3-array";
import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Badge, type Tone } from "../../ui/layout";
import { listed } from "../../words/format";
import { plain } from "../../words/plain";

interface Graded {
  name: string;
  evidence: Schemas["Evidence"];
  evidence_reason: string;
}

const grades: Record<Schemas["Evidence"], [Tone, string]> = {
  measured: ["good", "Measured"],
  uncertain: ["doubt", "Uncertain"],
  prior: ["plain", "Assumed"],
};

export function EvidenceBadge({ of }: { of: Graded | undefined }): VNode | null {
  if (!of) return null;
  const [tone, word] = grades[of.evidence];
  return (
    <Badge tone={tone} title={plain(of.evidence_reason)}>
      {word}
    </Badge>
  );
}

/** Channels with the same evidence are listed together. */
export function EvidenceList({ channels }: { channels: Graded[] }): VNode {
  return (
    <ul class="findings tiled">
      {groups(channels, ({ evidence, evidence_reason }) => `${evidence} ${evidence_reason}`).map(([key, alike]) => (
        <li key={key}>
          <EvidenceBadge of={alike[0]} />
          <div>
            <strong>{listed(alike.map(({ name }) => name))}</strong>
            <p>
              {alike.length > 1 && "For each: "}
              {plain(alike[0]?.evidence_reason ?? "")}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
