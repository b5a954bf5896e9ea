import type { VNode } from "preact";
import { useAnswer } from "../api/answer";
import type { Schemas } from "../api/types";
import { timeAxis } from "../charts/frame";
import { Plot } from "../charts/Plot";
import { colour, grey, ink, points } from "../charts/series";
import type { Opened } from "../measure/models/WithModel";
import { grainOf, unitsOf } from "../measure/words";
import { Card } from "../ui/layout";
import { Result, Warnings } from "../ui/Result";
import { range } from "../words/format";
import { presentName, windowJob } from "./jobs";

const quartersShown = 5;

function Chart({ forecast, report }: { forecast: Schemas["Forecast"]; report: Schemas["MixReport"] }): VNode {
  const { outcome, noun } = unitsOf(report);
  const past = forecast.history.slice(-Math.max(12, quartersShown * grainOf(report).quarter));
  const coming = (part: "outcome" | "baseline"): ReturnType<typeof points> =>
    points(forecast.over_time, (period) => [Date.parse(period.time), period[part]]);
  return (
    <>
      <p>
        Expect {noun} of <strong>{outcome(forecast.total.mean)}</strong> in all, likely {range(forecast.total, outcome)}. Of that,{" "}
        {outcome(forecast.total_baseline.mean)} is the baseline.
      </p>
      <Plot
        label="Forecast"
        x={timeAxis}
        y={outcome}
        series={[
          { name: "Actual", kind: "line", colour: ink, points: points(past, ({ time, actual }) => [Date.parse(time), actual]) },
          { name: "Baseline", kind: "line", colour: grey, points: coming("baseline").map(({ x, y }) => ({ x, y })) },
          { name: "Forecast", kind: "line", colour: colour(0), points: coming("outcome") },
        ]}
      />
      <Warnings warnings={forecast.warnings} known={report.warnings} />
    </>
  );
}

export function Forecast(opened: Opened): VNode {
  const answer = useAnswer(windowJob(opened, "/v1/mmm/forecast", {}));
  return (
    <Card title="Forecast" note={`For the plan “${presentName()}”, before any new split.`}>
      <Result of={answer} name="forecast">
        {(forecast) => <Chart forecast={forecast} report={opened.report} />}
      </Result>
    </Card>
  );
}
