import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Badge, Card, type Tone } from "../../ui/layout";
import { Noted, Table } from "../../ui/Table";
import { listed, range } from "../../words/format";
import { plain } from "../../words/plain";
import { unitsOf } from "../words";

const verdicts: Record<Schemas["ExperimentComparison"]["verdict"], [Tone, string]> = {
  agrees: ["good", "Agrees"],
  clashes: ["doubt", "Clashes"],
  overruled: ["bad", "Overruled"],
};

export function TestsBeside({ report }: { report: Schemas["MixReport"] }): VNode | null {
  const tests = report.experiments;
  if (!tests?.length) return null;
  const { roi } = unitsOf(report);
  const ranged = (summary: Schemas["BriefSummary"]): VNode => <Noted note={range(summary, roi)}>{roi(summary.mean)}</Noted>;
  return (
    <Card title="Your experiments beside the data" note="Each figure is the return on the test's own change in spend.">
      <Table
        label="Experiments"
        rows={tests}
        columns={[
          { head: "Test", cell: (test) => <Noted note={test.name && listed(test.channels)}>{test.name ?? listed(test.channels)}</Noted> },
          { head: "It measured", cell: (test) => <Noted note={`± ${roi(test.standard_error)}`}>{roi(test.measured)}</Noted> },
          { head: "The data alone", cell: (test) => ranged(test.data_alone) },
          { head: "Together", cell: (test) => ranged(test.fitted) },
        ]}
      />
      <ul class="findings">
        {tests.map(({ index, verdict, detail }) => (
          <li key={index}>
            <Badge tone={verdicts[verdict][0]}>{verdicts[verdict][1]}</Badge>
            <p>{plain(detail)}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
