import type { VNode } from "preact";
import type { Schemas } from "../api/types";
import { Plot } from "../charts/Plot";
import { colour, grey, points, type Series } from "../charts/series";
import { Card } from "../ui/layout";
import { Warnings } from "../ui/Result";
import { Table } from "../ui/Table";
import { full, range, ratio, roundShare } from "../words/format";

function nameOf(test: Schemas["AdjustedExperiment"]): string {
  return test.name ?? `Test ${test.index + 1}`;
}

function Belief({ channel, level }: { channel: Schemas["CalibratedChannel"]; level: number }): VNode {
  const { name, summary, curves, experiments = [] } = channel;
  const line = (label: string, tint: string, densities: Schemas["Densities"] = [], dashed = false): Series => ({
    name: label,
    kind: "line",
    colour: tint,
    dashed,
    points: points(densities, (density, index) => [curves?.roi[index], density]),
  });
  const estimate = ({ point_estimate, standard_error }: Schemas["ROIEstimate"]): string =>
    `${ratio(point_estimate)} ± ${ratio(standard_error)}`;
  return (
    <Card
      title={`${name}: an ROI of about ${ratio(summary.mean)}`}
      note={`${roundShare(level)} sure to lie from ${range(summary, ratio)}.`}
    >
      {curves && (
        <Plot
          label={`How likely each ROI of ${name} is`}
          height={220}
          x={{ format: full, title: "ROI", describe: (roi) => `ROI ${ratio(roi)}` }}
          y={full}
          yTick={() => ""}
          series={[
            ...(curves.baseline ? [line("Before any test", grey, curves.baseline)] : []),
            ...experiments.map((test, index) => line(nameOf(test), colour(index + 1), curves.experiments[index], true)),
            line("All together", colour(0), curves.prior),
          ]}
        />
      )}
      <Table
        label={`Tests of ${name}`}
        rows={experiments}
        columns={[
          { head: "Test", cell: nameOf },
          { head: "As measured", cell: (test) => estimate(test.raw) },
          { head: "As it counts", cell: (test) => estimate(test.adjusted) },
          { head: "Weight", cell: (test) => roundShare(test.weight) },
        ]}
      />
    </Card>
  );
}

export function Beliefs({ result }: { result: Schemas["CalibrationResult"] }): VNode {
  return (
    <>
      <h2>What the tests say by themselves</h2>
      <p class="lead">A short, small or old test counts for less, and a short one misses some of the carry-over. Both are allowed for.</p>
      <Warnings warnings={result.warnings} />
      <div class="columns">
        {result.channels
          .filter((channel) => channel.experiments?.length)
          .map((channel) => (
            <Belief key={channel.name} channel={channel} level={result.confidence_level} />
          ))}
      </div>
    </>
  );
}
