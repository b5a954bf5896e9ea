import type { VNode } from "preact";
import { useAnswer } from "../../api/answer";
import type { Schemas } from "../../api/types";
import { marginOf } from "../../budget/jobs";
import { budget } from "../../budget/state";
import { bind } from "../../state/stored";
import { Faults, NumberField, namesAsOptions, Select } from "../../ui/fields";
import { Stat, Stats } from "../../ui/layout";
import { Result, Warnings } from "../../ui/Result";
import { range } from "../../words/format";
import { modelJob } from "../models/library";
import { type Opened, WithModel } from "../models/WithModel";
import { Next } from "../Next";
import { PeriodSelect } from "../PeriodSelect";
import { Verdict } from "../trust/Verdict";
import { unitsOf } from "../words";
import { Change } from "./Change";
import { ChannelTable, Curves, Frequencies, Returns, Shares, Waterfall } from "./Channels";
import { Drift } from "./Drift";
import { OverTime } from "./OverTime";
import { view } from "./state";

function Headline({ report }: { report: Schemas["MixReport"] }): VNode {
  const units = unitsOf(report);
  const paid = report.total_paid;
  const [added, roi, profit] = [
    paid.outcome_of_spend ?? paid.incremental_outcome,
    paid.roi_of_spend ?? paid.roi,
    paid.profit_of_spend ?? paid.profit,
  ];
  return (
    <Stats>
      <Stat label="Media spend" value={units.money(paid.spend)} />
      <Stat label={`Added ${units.noun}`} value={units.outcome(added.mean)} note={`likely ${range(added, units.outcome)}`} />
      <Stat label={units.roiName} value={units.roi(roi.mean)} note={`likely ${range(roi, units.roi)}`} />
      {profit && (report.margin ?? 1) < 1 && (
        <Stat label="Profit" value={units.money(profit.mean)} note={`likely ${range(profit, units.money)}`} />
      )}
    </Stats>
  );
}

function Effects({ model, report: whole }: Opened): VNode {
  const { start, end, region, grain } = view.value;
  const { times, geos } = whole.model;
  const answer = useAnswer(
    modelJob(model, "/v1/mmm/analyze", {
      selection: { start, end, selected_geos: region ? [region] : undefined },
      margin: marginOf({ model, report: whole }),
      output: {
        contributions: grain ?? "period",
        response_curves: true,
        optimal_frequency: whole.channels.some((channel) => channel.type === "rf") || undefined,
      },
    }),
  );
  return (
    <>
      <Verdict review={whole.review} linked />
      <Faults.Provider value={answer.faults}>
        <div class="fields">
          <PeriodSelect label="From" at="/selection/start" times={times} unset="The start" {...bind(view, "start")} />
          <PeriodSelect label="To" at="/selection/end" times={times} unset="The end" {...bind(view, "end")} />
          {geos.length > 1 && (
            <Select<string | undefined>
              label="Region"
              options={[[undefined, "All regions"], ...namesAsOptions(geos)]}
              {...bind(view, "region")}
            />
          )}
          {whole.outcome === "revenue" && (
            <NumberField label="Profit margin" at="/margin" percent placeholder="100" {...bind(budget, "margin")} />
          )}
        </div>
      </Faults.Provider>
      <Result of={answer} name={model.name}>
        {(report) => (
          <>
            <Headline report={report} />
            <Warnings warnings={report.warnings} known={whole.warnings} />
            <Returns report={report} />
            <div class="columns">
              <Waterfall report={report} />
              <Shares report={report} />
            </div>
            <OverTime report={report} />
            <Drift report={report} />
            <Curves report={report} />
            <Frequencies report={report} />
            <ChannelTable report={report} />
          </>
        )}
      </Result>
      <Change model={model} report={whole} />
      <Next step="budget" label="Plan the budget" />
    </>
  );
}

export function EffectsStep(): VNode {
  return (
    <WithModel title="What worked" lead="What each channel earned, and how sure that is.">
      {(opened) => <Effects {...opened} />}
    </WithModel>
  );
}
