import type { VNode } from "preact";
import { useAnswer } from "../../api/answer";
import { job } from "../../api/job";
import type { Schemas } from "../../api/types";
import { CurlButton } from "../../ui/Downloads";
import { Badge, Callout, Card, More, type Tone } from "../../ui/layout";
import { Result } from "../../ui/Result";
import { plain } from "../../words/plain";
import { dataset } from "./state";

const severities: [Schemas["Finding"]["severity"], Tone, string][] = [
  ["error", "bad", "Mend"],
  ["warning", "doubt", "Check"],
  ["info", "plain", "Note"],
];

const notesShown = 3;

function List({ findings }: { findings: Schemas["Finding"][] }): VNode {
  return (
    <ul class="findings">
      {severities.flatMap(([severity, tone, word]) =>
        findings
          .filter((finding) => finding.severity === severity)
          .map(({ detail }) => (
            <li key={detail}>
              <Badge tone={tone}>{word}</Badge>
              <p>{plain(detail)}</p>
            </li>
          )),
      )}
    </ul>
  );
}

/** Many small notes would bury what matters, and push the charts out of sight. */
function Folded({ findings }: { findings: Schemas["Finding"][] }): VNode {
  const notes = findings.filter(({ severity }) => severity === "info");
  if (notes.length <= notesShown) return <List findings={findings} />;
  return (
    <>
      {notes.length < findings.length && <List findings={findings.filter((finding) => !notes.includes(finding))} />}
      <More title={`${notes.length} smaller notes`}>
        <List findings={notes} />
      </More>
    </>
  );
}

export function Findings(): VNode {
  const data = dataset.value;
  const answer = useAnswer(data && job("/v1/mmm/check", data.request, data.parts));
  return (
    <Result of={answer}>
      {({ findings, status }) =>
        findings.length === 0 ? (
          <Callout tone="good" title="Nothing looks amiss">
            <p>The checks found no stray cell, no gap and no channel that repeats another.</p>
          </Callout>
        ) : (
          <Card
            title="What the checks found"
            note={status === "FAIL" ? "No model can be fitted until the first is mended." : undefined}
            actions={<CurlButton job={answer.job} />}
          >
            <Folded findings={findings} />
          </Card>
        )
      }
    </Result>
  );
}
