import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Badge, type Tone } from "../../ui/layout";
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

export function EvidenceList({ channels }: { channels: Graded[] }): VNode {
  return (
    <ul class="findings tiled">
      {channels.map((channel) => (
        <li key={channel.name}>
          <EvidenceBadge of={channel} />
          <div>
            <strong>{channel.name}</strong>
            <p>{plain(channel.evidence_reason)}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}
