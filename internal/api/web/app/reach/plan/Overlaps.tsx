import type { VNode } from "preact";
import type { Fault } from "../../api/refusal";
import type { Upload } from "../../api/types";
import { FileButton, tableFiles } from "../../files/FileButton";
import { withFile } from "../../files/open";
import { SheetSelect } from "../../files/ReadingOptions";
import { inspect, type Reading } from "../../files/source";
import { copyOf } from "../../files/upload";
import { bind, undoably } from "../../state/stored";
import { NumberField, Select } from "../../ui/fields";
import { Grid } from "../../ui/Grid";
import { Callout, More } from "../../ui/layout";
import { sheetOf } from "../import";
import { holdsOverlaps, offeredOverlaps, overlaps, type Plan, plan, type Sheet, settings } from "../state";
import { gridFaults } from "./faults";
import { PlanGrid } from "./PlanGrid";

async function read(upload: Upload, reading: Reading): Promise<void> {
  overlaps.value = sheetOf(await inspect(upload, reading, true));
}

function decline(sheet: Plan): void {
  plan.value = { ...sheet, withoutOverlaps: true };
  overlaps.value = undefined;
}

export function OverlapQuestion({ sheet }: { sheet: Plan }): VNode | null {
  const [offered, upload] = [offeredOverlaps(sheet), sheet.source?.upload];
  if (!upload || offered.length === 0) return null;
  return (
    <Callout tone="question" title="Which sheet holds the overlaps for this plan?">
      <div class="actions">
        {offered.map((name) => (
          <button type="button" key={name} onClick={() => withFile(upload.name, () => read(upload, { sheet: name }))}>
            {name}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => decline(sheet)}>
          None of them
        </button>
      </div>
    </Callout>
  );
}

/** Offers the other sheets of the plan's workbook. */
export function OverlapSheet({ sheet }: { sheet: Plan }): VNode | null {
  const { source } = sheet;
  const others = source?.inspection.sheets.filter((name) => name !== source.inspection.sheet) ?? [];
  if (!source || others.length === 0) return null;
  const own = overlaps.value?.source;
  return (
    <Select<string | undefined>
      label="Sheet of overlaps"
      value={own?.upload.id === source.upload.id ? own.inspection.sheet : undefined}
      options={[[undefined, "None"], ...others.map((name) => [name, name] as const)]}
      onChange={(name) => (name ? withFile(source.upload.name, () => read(source.upload, { sheet: name })) : decline(sheet))}
    />
  );
}

function Pairs({ pairs, faults }: { pairs: Sheet; faults: Fault[] }): VNode {
  const isList = pairs.columns.length === 3;
  const columns = pairs.columns.map(({ header }, index) => ({
    index,
    label: header || "Name",
    head: <span class="header">{header || "Name"}</span>,
    text: index < (isList ? 2 : 1),
  }));
  return (
    <Grid
      label="Overlaps"
      columns={columns}
      rows={pairs.rows}
      faults={gridFaults(pairs, "duplications", faults)}
      onChange={(rows) => (overlaps.value = { ...pairs, rows })}
      onRemove={(row) => (overlaps.value = { ...pairs, rows: pairs.rows.toSpliced(row, 1) })}
    />
  );
}

const emptyList: Sheet = { columns: [{ header: "One line" }, { header: "Another" }, { header: "Reached by both" }], rows: [] };

export function Overlaps({ sheet, faults }: { sheet: Plan; faults: Fault[] }): VNode {
  const pairs = overlaps.value;
  const source = pairs?.source;
  const inPlan = sheet.columns.some(holdsOverlaps);
  const from = inPlan
    ? "from the plan's columns"
    : source
      ? `from ${source.inspection.sheet ?? source.upload.name}`
      : pairs
        ? "typed"
        : "assumed";
  return (
    <More title={`Overlaps: ${from}`} open={faults.some(({ pointer }) => /^\/(duplications|correlation)/.test(pointer))}>
      <p>The share of people whom two lines both reach. Pairs that you leave out are assumed, and the answer then has a range.</p>
      {inPlan ? <PlanGrid sheet={sheet} faults={faults} part="overlaps" /> : <Pairs pairs={pairs ?? emptyList} faults={faults} />}
      <div class="fields">
        {source && source.upload.id !== sheet.source?.upload.id && (
          <SheetSelect source={source} onChange={(reading) => withFile(source.upload.name, () => read(source.upload, reading))} />
        )}
        <NumberField
          label="Likeness of audiences"
          at="/correlation"
          hint="From 0 to 1, for channels whose overlaps are unknown."
          {...bind(settings, "correlation")}
        />
      </div>
      {!inPlan && (
        <div class="actions">
          <FileButton accept={tableFiles} onFiles={([file]) => file && withFile(file.name, async () => read(await copyOf(file), {}))}>
            Choose a file of overlaps
          </FileButton>
          {pairs && (
            <button type="button" class="quiet" onClick={() => undoably("The overlaps were removed.", () => decline(sheet))}>
              Remove these overlaps
            </button>
          )}
        </div>
      )}
    </More>
  );
}
