import type { VNode } from "preact";
import { timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, grey, ink, points } from "../../charts/series";
import { Downloads } from "../../ui/Downloads";
import { Card, Stat, Stats } from "../../ui/layout";
import { Warnings } from "../../ui/Result";
import { range, roundShare, share } from "../../words/format";
import { modelJob } from "../models/library";
import { type Opened, WithModel } from "../models/WithModel";
import { Next } from "../Next";
import { grainOf, unitsOf } from "../words";
import { Checks } from "./Checks";
import { EvidenceList } from "./Evidence";
import { TestsBeside } from "./TestsBeside";
import { Validation } from "./Validation";
import { Verdict } from "./Verdict";
import { Workings } from "./Workings";

function Trust({ model, report }: Opened): VNode {
  const { fit, baseline, review, total_paid: paid } = report;
  const units = unitsOf(report);
  const drifts = baseline.parts?.some(({ name }) => name === "drift");
  const percent = (value: number | null | undefined): string => roundShare((value ?? Number.NaN) / 100);
  return (
    <>
      <Verdict review={review} />
      <Stats>
        <Stat label="Typical miss" value={share((fit.train ?? fit).national.wmape)} note={`of a ${grainOf(report).noun}'s ${units.noun}`} />
        {fit.test && <Stat label="Miss on periods held back" value={share(fit.test.national.wmape)} note="which the model never saw" />}
        <Stat
          label="Ups and downs explained"
          value={roundShare((fit.train ?? fit).national.r_squared)}
          note="a close fit does not prove the ROIs"
        />
        <Stat
          label="Credited to paid media"
          value={percent(paid.pct_of_contribution.mean)}
          note={`likely ${range(paid.pct_of_contribution, percent)}`}
        />
      </Stats>
      <Warnings warnings={report.warnings.filter(({ detail }) => !review?.summary.includes(detail))} />

      {review && <Checks review={review} />}
      <Card title="The evidence for each channel">
        <EvidenceList channels={report.channels} />
      </Card>

      <Card
        title="The model beside what happened"
        note={`Bands hold ${roundShare(report.confidence_level)} of the likely values.${drifts ? " The baseline drifts with what happened, so this looks closer than the typical miss." : ""}`}
      >
        <Plot
          label="Actual and expected results"
          floating
          height={300}
          x={timeAxis}
          y={units.outcome}
          series={[
            {
              name: "Baseline",
              kind: "line",
              colour: grey,
              points: points(baseline.over_time, (period) => [Date.parse(period.time), period]),
            },
            {
              name: "Model",
              kind: "line",
              colour: colour(0),
              points: points(fit.over_time, ({ time, expected }) => [Date.parse(time), expected]),
            },
            { name: "Actual", kind: "line", colour: ink, points: points(fit.over_time, ({ time, actual }) => [Date.parse(time), actual]) },
          ]}
        />
      </Card>

      <TestsBeside report={report} />
      <Workings report={report} />
      <Downloads job={modelJob(model, "/v1/mmm/analyze", {})} name={model.name} />
      <Validation model={model} report={report} />
      <Next step="effects" label="See what worked" />
    </>
  );
}

export function TrustStep(): VNode {
  return (
    <WithModel title="How far to trust it" lead="Read this before you move any money.">
      {(opened) => <Trust {...opened} />}
    </WithModel>
  );
}
