import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Bars } from "../../charts/Bars";
import { timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, grey, points } from "../../charts/series";
import { Card, More } from "../../ui/layout";
import { barOf, paidOf, partName, unitsOf } from "../words";

export function Workings({ report }: { report: Schemas["MixReport"] }): VNode {
  const units = unitsOf(report);
  const moving = report.baseline.parts.filter(({ name, over_time }) => name !== "level" && over_time.some(Boolean));
  const allowed = paidOf(report).filter((channel) => channel.roi_before_allowance);
  const legend = [
    { name: "Taking the data at face value", colour: grey },
    { name: "As reported", colour: colour(0) },
  ];
  return (
    <Card title="The model's workings">
      <div class="folds">
        <More title="What moves the baseline">
          <div class="multiples">
            {moving.map(({ name, over_time }) => (
              <div key={name}>
                <h3>{partName(name)}</h3>
                <Plot
                  label={partName(name)}
                  height={150}
                  x={timeAxis}
                  y={units.outcome}
                  series={[
                    {
                      name: partName(name),
                      kind: "line",
                      colour: colour(0),
                      points: points(over_time, (value, index) => [Date.parse(report.model.times[index] ?? ""), value]),
                    },
                  ]}
                />
              </div>
            ))}
          </div>
        </More>
        {allowed.length > 0 && (
          <More title="The allowance for spend that follows demand">
            <p>Advertisers spend more when demand is high, which flatters the media. The model takes some of the credit back.</p>
            <Bars
              label="ROI before and after the allowance"
              format={units.roi}
              legend={legend}
              rows={allowed.map(({ name, roi, roi_before_allowance: before }) => ({
                name,
                bars: [barOf(before, grey), barOf(roi, colour(0))],
              }))}
            />
          </More>
        )}
      </div>
    </Card>
  );
}
