import type { VNode } from "preact";
import { FileButton, tableFiles } from "../files/FileButton";
import { withFile } from "../files/open";
import { copyOf } from "../files/upload";
import type { Opened } from "../measure/models/WithModel";
import { PeriodSelect } from "../measure/PeriodSelect";
import { grainOf } from "../measure/words";
import { bind, patch } from "../state/stored";
import { AmountSlider } from "../ui/AmountSlider";
import { Check, NumberField, type Option, Select, Slider } from "../ui/fields";
import { Card } from "../ui/layout";
import { exact, roundShare } from "../words/format";
import { hasYear, usualFloor, usualPeriods } from "./jobs";
import { type Budget, budget } from "./state";

function When(opened: Opened): VNode {
  const { report } = opened;
  const { window, draft } = budget.value;
  const { noun } = grainOf(report);
  const { times } = report.model;
  const chooseDraft = ([file]: File[]): void => {
    if (file) void withFile(file.name, async () => patch(budget, { draft: await copyOf(file) }));
  };
  return (
    <>
      <Select<Budget["window"]>
        label="Plan for"
        options={[
          ["coming", `The coming ${noun}s`],
          ["draft", "A draft in a file"],
          ["past", `Past ${noun}s, in hindsight`],
        ]}
        value={window}
        onChange={(chosen) => patch(budget, { window: chosen, total: undefined })}
      />
      {window === "coming" && (
        <div class="pair">
          <NumberField
            label={`How many ${noun}s`}
            at="/future/periods"
            placeholder={String(usualPeriods(opened))}
            {...bind(budget, "periods")}
          />
          <PeriodSelect
            label="Copied from"
            at="/future/like"
            times={times}
            unset={hasYear(opened) ? "A year before" : "The latest"}
            {...bind(budget, "like")}
          />
        </div>
      )}
      {window === "past" && (
        <div class="pair">
          <PeriodSelect label="From" at="/selection/start" times={times} unset="The start" {...bind(budget, "start")} />
          <PeriodSelect label="To" at="/selection/end" times={times} unset="The end" {...bind(budget, "end")} />
        </div>
      )}
      {window === "draft" && (
        <div class="field">
          <FileButton accept={tableFiles} onFiles={chooseDraft}>
            {draft?.name ?? "Choose the draft"}
          </FileButton>
          <small>The data's columns for dates and media, for the {noun}s after the last.</small>
        </div>
      )}
    </>
  );
}

/** `drafted` is what the periods cost as they stand. */
export function Controls({ drafted, ...opened }: Opened & { drafted?: number }): VNode {
  const { aim, caution, byPeriod, window } = budget.value;
  const isMoney = opened.report.outcome === "revenue";
  const aims: Option<Budget["aim"]>[] = [
    ["spend", "The most from a set budget"],
    ...(isMoney ? [["profit", "The most profit"] as const] : []),
    ["roi", "Spend while the return holds"],
    ["marginal", "Spend while the next 1 pays"],
  ];
  return (
    <Card title="The question">
      <When {...opened} />
      <Select label="Aim" options={aims} {...bind(budget, "aim")} />
      {aim === "spend" && <AmountSlider label="Budget" at="/optimization/budget" usual={drafted} {...bind(budget, "total")} />}
      {aim === "roi" && (
        <NumberField
          label="Lowest overall return"
          at="/optimization/target_roi"
          placeholder={exact(usualFloor(opened))}
          {...bind(budget, "floor")}
        />
      )}
      {aim === "marginal" && (
        <NumberField
          label="Lowest return on the next 1"
          at="/optimization/target_mroi"
          placeholder={exact(usualFloor(opened))}
          {...bind(budget, "floor")}
        />
      )}
      <div class="pair">
        <NumberField
          label="Channels may move"
          at="/optimization/spend_constraint_upper"
          percent
          placeholder={aim === "spend" ? "30" : "100"}
          {...bind(budget, "freedom")}
        />
        {isMoney && <NumberField label="Profit margin" at="/margin" percent placeholder="100" {...bind(budget, "margin")} />}
      </div>
      <Slider
        label={`Caution: ${caution ? roundShare(caution) : "none"}`}
        hint="More caution keeps money from chasing uncertain channels."
        min={0}
        max={1}
        step={0.1}
        spoken={roundShare(caution)}
        {...bind(budget, "caution")}
      />
      <Check label={`Also plan each ${grainOf(opened.report).noun}`} {...bind(budget, "byPeriod")} />
      {byPeriod && (
        <Check
          label={window === "past" ? "Allow for the media that did follow" : "The campaign ends there"}
          hint="Otherwise it is timed as if the media went on at the same level."
          {...bind(budget, "campaignEnds")}
        />
      )}
      {opened.report.model.geos.length > 1 && <Check label="Also plan each region" {...bind(budget, "byRegion")} />}
    </Card>
  );
}
