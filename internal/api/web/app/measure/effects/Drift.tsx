import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { points } from "../../charts/series";
import { Card } from "../../ui/layout";
import { chance, roundShare } from "../../words/format";
import { colourOf } from "../words";

export function Drift({ report }: { report: Schemas["MixReport"] }): VNode | null {
  if (!report.drifting?.length) return null;
  return (
    <Card title="Strength over time" note="What the same media would bring, against the channel's average. Budgets use the latest level.">
      <div class="multiples">
        {report.drifting.map(({ channel, over_time, probability_fell }) => (
          <div key={channel}>
            <h3>
              {channel} <small>chance that it fell: {chance(probability_fell)}</small>
            </h3>
            <Plot
              label={`Strength of ${channel}`}
              height={190}
              x={timeAxis}
              y={roundShare}
              series={[
                {
                  name: "Strength",
                  kind: "line",
                  colour: colourOf(report, channel),
                  points: points(over_time, (period) => [Date.parse(period.time), period]),
                },
              ]}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}
