import type { ComponentChildren, VNode } from "preact";
import { type Fault, needing } from "../../api/refusal";
import { withFile } from "../../files/open";
import { DecimalSelect, EncodingSelect, SheetQuestion, SheetSelect } from "../../files/ReadingOptions";
import { needsSheet, type Reading } from "../../files/source";
import { saveUpload } from "../../files/upload";
import { bind } from "../../state/stored";
import { Faults, NumberField, Select } from "../../ui/fields";
import { Card, More } from "../../ui/layout";
import { count } from "../../words/format";
import { readPlanAs } from "../import";
import { asUpload, columnOf, filledRows, lacksAudience, type Plan, type Settings, settings } from "../state";
import { Groups } from "./Groups";
import { OverlapQuestion, OverlapSheet, Overlaps } from "./Overlaps";
import { AddColumn, PlanGrid } from "./PlanGrid";
import { AudienceQuestion, ColumnsQuestion, LoyaltyField, LoyaltyQuestion, UnitQuestion, units } from "./Questions";

const contactChoices = Array.from({ length: 10 }, (_, i) => [i + 1, `${i + 1}+ contacts`] as const);

/** The question that stands for a refusal. A unit that was chosen and does not fit is a fault of the cells. */
export function openQuestion(faults: Fault[]): Fault["setting"] {
  const setting = faults[0]?.setting;
  if (faults.some((fault) => fault.setting !== setting)) return undefined;
  return setting === "loyalty" || (setting === "unit" && !settings.value.unit) ? setting : undefined;
}

export function PlanCard({ sheet, faults: all, children }: { sheet: Plan; faults: Fault[]; children: ComponentChildren }): VNode {
  const { source } = sheet;
  const readAs = (reading: Reading): void => {
    if (source) void withFile(source.upload.name, () => readPlanAs(source.upload, reading));
  };
  if (source && needsSheet(source)) return <SheetQuestion source={source} onChange={readAs} holds="the plan" />;

  const question = openQuestion(all);
  const faults = question ? [] : all;
  const actions = (
    <>
      <AddColumn sheet={sheet} />
      <button type="button" class="quiet" onClick={() => saveUpload(asUpload("plan.csv", sheet))}>
        Save as CSV
      </button>
    </>
  );
  const note = `${count(filledRows(sheet).length, "line")}${source && sheet.edited ? ", edited here" : ""}. Type or paste; the answer follows.`;
  return (
    <Faults.Provider value={faults}>
      <Card title={source?.upload.name ?? "Your plan"} note={note} actions={actions}>
        {!sheet.confirmed && !lacksAudience.value && <ColumnsQuestion sheet={sheet} />}
        <OverlapQuestion sheet={sheet} />
        <div class="fields">
          {source && <SheetSelect source={source} onChange={readAs} label="Sheet of the plan" />}
          <OverlapSheet sheet={sheet} />
          <NumberField label="Population" at="/population" placeholder="Optional" {...bind(settings, "population")} />
          <Select label="Count people with" at="/min_contacts" options={contactChoices} {...bind(settings, "contacts")} />
          <NumberField label="Weeks" at="/weeks" placeholder="Optional" {...bind(settings, "weeks")} />
          <Select<Settings["unit"]>
            label="Audiences are in"
            at="/unit"
            options={[[undefined, "As the file says"], ...units]}
            {...bind(settings, "unit")}
          />
          {columnOf(sheet, "r1") >= 0 && (columnOf(sheet, "r2") < 0 || settings.value.loyalty !== undefined) && <LoyaltyField />}
        </div>
        <PlanGrid sheet={sheet} faults={faults} part="lines" />
        {question === "loyalty" && <LoyaltyQuestion />}
        {question === "unit" && <UnitQuestion sheet={sheet} />}
        {lacksAudience.value && <AudienceQuestion sheet={sheet} />}
        {children}
        <div class="folds">
          <Overlaps sheet={sheet} faults={faults} />
          <Groups faults={faults} />
          <More title="How numbers are read" open={!!needing(faults, "decimal")}>
            <div class="fields">
              <DecimalSelect {...bind(settings, "decimal")} />
              {source && <EncodingSelect source={source} onChange={readAs} />}
            </div>
          </More>
        </div>
      </Card>
    </Faults.Provider>
  );
}
