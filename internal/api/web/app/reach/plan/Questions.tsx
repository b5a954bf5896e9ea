import type { VNode } from "preact";
import { bind, patch } from "../../state/stored";
import { NumberField } from "../../ui/fields";
import { Callout } from "../../ui/layout";
import { listed } from "../../words/format";
import { labelOf } from "../roles";
import { columnOf, isUsed, type Plan, plan, settings } from "../state";
import { addColumns, setRole } from "./PlanGrid";

export const units = [
  ["percent", "Percentages"],
  ["people", "People"],
  ["proportion", "Shares of 1"],
] as const;

export function LoyaltyField(): VNode {
  return <NumberField label="Loyalty" at="/loyalty" hint="From 0 to 1, for titles that give none." {...bind(settings, "loyalty")} />;
}

export function LoyaltyQuestion(): VNode {
  return (
    <Callout tone="question" title="How loyal are these audiences?">
      <p>
        Some titles are bought more than once, so it matters whether the same people come back. If your research gives the reach of two
        insertions, add it as a column. If not, choose a typical loyalty for print and websites; you can change it later. Television and
        radio are better entered in GRPs, with a known reach.
      </p>
      <div class="actions">
        {(
          [
            [0.2, "Occasional readers"],
            [0.3, "Typical"],
            [0.4, "Regular readers"],
          ] as const
        ).map(([loyalty, label]) => (
          <button type="button" key={label} onClick={() => patch(settings, { loyalty })}>
            {label} ({loyalty.toLocaleString()})
          </button>
        ))}
      </div>
    </Callout>
  );
}

export function UnitQuestion({ sheet }: { sheet: Plan }): VNode {
  const index = Math.max(columnOf(sheet, "r1"), columnOf(sheet, "curve_reach"));
  const example = sheet.rows.map((row) => row[index]).find(Boolean);
  return (
    <Callout tone="question" title={`What are the numbers under “${sheet.columns[index]?.header ?? "Audience"}”?`}>
      {example && <p>The first is {example}.</p>}
      <div class="actions">
        {units.map(([unit, label]) => (
          <button type="button" key={unit} onClick={() => patch(settings, { unit })}>
            {label}
          </button>
        ))}
      </div>
    </Callout>
  );
}

/** GRPs and impressions count contacts, and do not say how many people have them. */
function CeilingQuestion({ sheet }: { sheet: Plan }): VNode {
  const amount = columnOf(sheet, "grp") >= 0 ? "curve_grp" : "curve_impressions";
  return (
    <Callout tone="question" title="How many people can each line reach?">
      <p>
        The plan says how much is bought, but not how widely it spreads. Best is a reach that the media owner quotes for some amount.
        Failing that, give the share of people who use the medium at all. If the file has either, pick it in the menu under its heading.
      </p>
      <div class="actions">
        <button type="button" onClick={() => addColumns(sheet, amount, "curve_reach")}>
          Type a known reach
        </button>
        <button type="button" onClick={() => addColumns(sheet, "max_reach")}>
          Type a reach ceiling
        </button>
      </div>
    </Callout>
  );
}

export function AudienceQuestion({ sheet }: { sheet: Plan }): VNode {
  if (["grp", "impressions", "cpm"].some((role) => columnOf(sheet, role) >= 0)) return <CeilingQuestion sheet={sheet} />;
  return (
    <Callout tone="question" title="Which column holds the audience of one insertion?">
      <div class="actions">
        {sheet.columns.map(
          ({ header, role }, index) =>
            role !== "name" && (
              <button type="button" key={index} onClick={() => setRole(sheet, index, "r1")}>
                {header}
              </button>
            ),
        )}
      </div>
    </Callout>
  );
}

/** What the columns of a new file were taken for. */
export function ColumnsQuestion({ sheet }: { sheet: Plan }): VNode {
  const reworded = sheet.columns.filter(({ header, role = "" }) => labelOf(role).toLowerCase() !== header.toLowerCase());
  const used = reworded.flatMap(({ header, role }) =>
    role ? `“${header}” as ${labelOf(role).replace(/^.(?=[a-z])/, (c) => c.toLowerCase())}` : [],
  );
  const unused = sheet.columns.filter((column) => !isUsed(column)).map(({ header }) => `“${header}”`);
  return (
    <Callout tone="question" title="Are the columns read as you meant?">
      <p>
        {used.length > 0 && `We took ${listed(used)}. `}
        {unused.length > 0 && `${listed(unused)} ${unused.length > 1 ? "are" : "is"} not used. `}
        {columnOf(sheet, "r1") >= 0 && columnOf(sheet, "insertions") < 0 && "No column holds insertions, so each title counts once. "}
        The menu under each heading changes that.
      </p>
      <div class="actions">
        <button type="button" onClick={() => (plan.value = { ...sheet, confirmed: true })}>
          Yes, that is right
        </button>
      </div>
    </Callout>
  );
}
