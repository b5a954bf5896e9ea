import type { VNode } from "preact";
import { useAnswer } from "../../api/answer";
import type { Schemas } from "../../api/types";
import { timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, grey, ink, points } from "../../charts/series";
import { stored } from "../../state/stored";
import { Card } from "../../ui/layout";
import { Result, Warnings } from "../../ui/Result";
import { Noted, Table } from "../../ui/Table";
import { range, roundShare } from "../../words/format";
import { modelJob } from "../models/library";
import type { Opened } from "../models/WithModel";
import { unitsOf } from "../words";
import { type Check, CheckList } from "./Checks";
import { EvidenceBadge } from "./Evidence";
import { Verdict } from "./Verdict";

/** The models that the user asked to have tested, which takes many fits. */
const tested = stored<string[]>("tested models", []);

function Backtest({ backtest, report }: { backtest: Schemas["Backtest"]; report: Schemas["MixReport"] }): VNode {
  const periods = backtest.origins.flatMap((origin) => origin.over_time).toSorted((a, b) => a.time.localeCompare(b.time));
  const naive = points(periods, ({ time, naive }) => [Date.parse(time), naive]);
  return (
    <Plot
      label="Forecasts from earlier data"
      floating
      x={timeAxis}
      y={unitsOf(report).outcome}
      series={[
        ...(naive.length > 0 ? [{ name: "A year before", kind: "line" as const, dashed: true, colour: grey, points: naive }] : []),
        {
          name: "Forecast from earlier data",
          kind: "line",
          colour: colour(0),
          points: points(periods, ({ time, forecast }) => [Date.parse(time), forecast]),
        },
        { name: "Actual", kind: "line", colour: ink, points: points(periods, ({ time, actual }) => [Date.parse(time), actual]) },
      ]}
    />
  );
}

function Outcome({ validation, report }: { validation: Schemas["Validation"]; report: Schemas["MixReport"] }): VNode {
  const { roi, roiName } = unitsOf(report);
  const { backtest, placebo, sensitivity, recovery } = validation;
  const checks = Object.entries({ backtest, placebo, sensitivity, recovery }).flatMap(([name, check]): Check[] =>
    check ? [[name, check]] : [],
  );
  const span = ({ low, high }: Schemas["ROISpan"]): string => (low === null ? "" : `${roi(low)} to ${roi(high)}`);
  return (
    <>
      <Verdict review={validation} />
      <CheckList checks={checks} />
      {backtest && backtest.origins.length > 0 && <Backtest backtest={backtest} report={report} />}
      <Table
        label="Channels after the tests"
        rows={validation.channels}
        columns={[
          { head: "Channel", cell: (channel) => channel.name },
          { head: "Evidence now", text: true, cell: (channel) => <EvidenceBadge of={channel} /> },
          { head: roiName, cell: (channel) => <Noted note={range(channel.roi, roi)}>{roi(channel.roi.mean)}</Noted> },
          { head: "As data arrived", cell: (channel) => span(channel.roi_over_time) },
          { head: "Under other assumptions", cell: (channel) => span(channel.roi_over_assumptions) },
          { head: "Planted change found", cell: (channel) => roundShare(channel.recovered) },
        ]}
      />
      <Warnings warnings={validation.warnings} known={report.warnings} />
    </>
  );
}

export function Validation({ model, report }: Opened): VNode {
  const answer = useAnswer(tested.value.includes(model.file.id) ? modelJob(model, "/v1/mmm/validate", {}) : undefined);
  const { id } = model.file;
  const action = answer.job ? (
    answer.pending && (
      <button type="button" onClick={() => (tested.value = tested.value.filter((other) => other !== id))}>
        Stop
      </button>
    )
  ) : (
    <button type="button" onClick={() => (tested.value = [...tested.value, id])}>
      Run the tests
    </button>
  );
  return (
    <Card
      title="Put it to harder tests"
      note="The model is fitted again on less history, with a fake channel, under other assumptions, and on sales with known answers."
      actions={action}
    >
      <Result of={answer} name={`${model.name} tested`}>
        {(validation) => <Outcome validation={validation} report={report} />}
      </Result>
    </Card>
  );
}
