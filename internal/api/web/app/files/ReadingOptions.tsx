import type { VNode } from "preact";
import { type Fault, needing } from "../api/refusal";
import { Select } from "../ui/fields";
import { Callout, More } from "../ui/layout";
import { causeOf } from "../words/plain";
import type { Reading, Source } from "./source";

interface Props {
  source: Source;
  onChange: (reading: Reading) => void;
}

export function SheetQuestion({ source, onChange, holds }: Props & { holds: string }): VNode {
  return (
    <Callout tone="question" title={`Which sheet holds ${holds}?`}>
      <p>{source.upload.name} has more than one sheet with a table.</p>
      <div class="actions">
        {source.inspection.sheets.map((sheet) => (
          <button type="button" key={sheet} onClick={() => onChange({ ...source.reading, sheet })}>
            {sheet}
          </button>
        ))}
      </div>
    </Callout>
  );
}

const marks: [Reading["decimal"], string][] = [
  ["point", "1,234.5"],
  ["comma", "1.234,5"],
];

const orders: [Reading["date_order"], string][] = [
  ["dmy", "Day first"],
  ["mdy", "Month first"],
  ["ymd", "Year first"],
];

/** Asks which of two readings of a table's numbers or dates is meant. */
export function ReadingQuestion({ source, onChange, faults }: Props & { faults: Fault[] }): VNode | null {
  const { setting, cell } = needing(faults, "decimal", "date_order") ?? {};
  if (!setting || !cell) return null;
  const [things, answers] = setting === "decimal" ? ["numbers", marks] : ["dates", orders];
  return (
    <Callout tone="question" title={`How are the ${things} under “${cell.column}” written?`}>
      <p>{causeOf(cell.detail)}</p>
      <div class="actions">
        {answers.map(([value, label]) => (
          <button type="button" key={value} onClick={() => onChange({ ...source.reading, [setting]: value })}>
            {label}
          </button>
        ))}
      </div>
    </Callout>
  );
}

export function SheetSelect({ source, onChange, label = "Sheet" }: Props & { label?: string }): VNode | null {
  const { sheets, sheet = "" } = source.inspection;
  if (sheets.length < 2) return null;
  const options = sheets.map((name): [string, string] => [name, name]);
  return <Select label={label} value={sheet} options={options} onChange={(chosen) => onChange({ ...source.reading, sheet: chosen })} />;
}

export function DecimalSelect({ value, onChange }: { value: Reading["decimal"]; onChange: (mark: Reading["decimal"]) => void }): VNode {
  return (
    <Select<Reading["decimal"]>
      label="Numbers are written"
      value={value}
      options={[[undefined, "Work it out"], ...marks]}
      onChange={onChange}
    />
  );
}

const encodings: [string | undefined, string][] = [
  [undefined, "Work it out"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["shift_jis", "Japanese"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
];

export function EncodingSelect({ source, onChange }: Props): VNode | null {
  const { reading, inspection } = source;
  if (inspection.format !== "csv") return null;
  return (
    <Select label="Alphabet" value={reading.encoding} options={encodings} onChange={(encoding) => onChange({ ...reading, encoding })} />
  );
}

export function ReadingOptions({ source, onChange, open }: Props & { open: boolean }): VNode {
  const { reading } = source;
  return (
    <More title="How the file is read" open={open}>
      <div class="fields">
        <DecimalSelect value={reading.decimal} onChange={(decimal) => onChange({ ...reading, decimal })} />
        <Select<Reading["date_order"]>
          label="Dates are written"
          value={reading.date_order}
          options={[[undefined, "Work it out"], ...orders]}
          onChange={(order) => onChange({ ...reading, date_order: order })}
        />
        <EncodingSelect source={source} onChange={onChange} />
      </div>
    </More>
  );
}
