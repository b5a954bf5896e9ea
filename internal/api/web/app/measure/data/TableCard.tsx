import type { VNode } from "preact";
import { type Fault, faultsAt, needing } from "../../api/refusal";
import { withFile } from "../../files/open";
import { ReadingOptions, ReadingQuestion, SheetQuestion, SheetSelect } from "../../files/ReadingOptions";
import { needsSheet, type Reading } from "../../files/source";
import { stem } from "../../files/upload";
import { undoably } from "../../state/stored";
import { DateField, Select, TextField } from "../../ui/fields";
import { Callout, Card, More } from "../../ui/layout";
import { count } from "../../words/format";
import { ColumnsTable } from "./ColumnsTable";
import { Rules } from "./Rules";
import { type DataTable, type Kind, named, tables } from "./state";
import { changeTable, readTableAs, renameChannel, setColumn, setKind } from "./tables";

const kinds: [Kind, string][] = [
  ["data", "Sales or results"],
  ["media", "An ad export"],
  ["extra", "Events, or other"],
];

function faultsOf(table: DataTable, faults: Fault[]): Fault[] {
  if (table.kind === "data") return faults.filter(({ pointer }) => !/^\/data\/(media|extra)\//.test(pointer));
  const place = tables.value.filter(({ kind }) => kind === table.kind).indexOf(table);
  return faultsAt(faults, `/data/${table.kind}/${place}`);
}

interface Props {
  table: DataTable;
  index: number;
}

/** Asks for a column that the table cannot do without. */
function MissingColumn({ table, index, holds: role, question }: Props & { holds: string; question: string }): VNode | null {
  if (named(table, role).length > 0) return null;
  const free = table.columns.filter((column) => column.role === "none");
  return (
    <Callout tone="question" title={question}>
      <div class="actions">
        {(free.length > 0 ? free : table.columns).slice(0, 12).map(({ name }) => (
          <button type="button" key={name} onClick={() => setColumn(index, { name, role, channel: role === "spend" ? name : undefined })}>
            {name}
          </button>
        ))}
      </div>
    </Callout>
  );
}

/** Asks when a column that only numbers its periods starts. It stays once answered, so that the date can be changed. */
function FirstDate({ table: { source }, index, dates, faults }: Props & { dates?: string; faults: Fault[] }): VNode | null {
  const isOpen = !!needing(faults, "first_date");
  const isNumbered = source.inspection.columns.find(({ name }) => name === dates)?.type !== "date";
  if (!isOpen && !(source.reading.first_date && isNumbered)) return null;
  return (
    <Callout tone={isOpen ? "question" : "plain"} title={`Which dates does “${dates}” stand for?`}>
      <p>It only numbers the periods, and calendars differ. The model needs their dates to tell seasons and holidays from media.</p>
      <div class="fields">
        <DateField
          label="The first starts on"
          value={source.reading.first_date}
          onChange={(date) => changeTable(index, { source: { ...source, reading: { ...source.reading, first_date: date } } })}
        />
      </div>
    </Callout>
  );
}

export function TableCard({ table, index, faults: all }: Props & { faults: Fault[] }): VNode {
  const { source, kind } = table;
  const { name } = source.upload;
  const readAs = (reading: Reading): void => void withFile(name, () => readTableAs(index, reading));
  if (needsSheet(source)) return <SheetQuestion source={source} onChange={readAs} holds="the data" />;

  const faults = faultsOf(table, all);
  const byCampaign = named(table, "channel").length > 0;
  const channel = table.channel ?? stem(name);
  const rename = (to = stem(name)): void => {
    renameChannel(channel, to);
    changeTable(index, { channel: to });
  };
  const remove = (
    <button
      type="button"
      class="quiet"
      onClick={() => undoably(`${name} was removed.`, () => (tables.value = tables.value.toSpliced(index, 1)))}
    >
      Remove<span class="unseen"> {name}</span>
    </button>
  );
  return (
    <Card title={name} note={`${count(source.inspection.n_rows, "row")}, ${count(table.columns.length, "column")}.`} actions={remove}>
      <div class="fields">
        <Select label="This table holds" value={kind} options={kinds} onChange={(chosen) => setKind(index, chosen)} />
        <SheetSelect source={source} onChange={readAs} />
        {kind === "media" && !byCampaign && <TextField label="Its channel" value={channel} onChange={rename} />}
      </div>
      <MissingColumn table={table} index={index} holds="time" question="Which column holds the dates?" />
      {kind === "data" && (
        <MissingColumn table={table} index={index} holds="kpi" question="Which column holds the result, such as sales?" />
      )}
      {kind === "data" && !tables.value.some((any) => any.kind === "media" || named(any, "spend").length > 0) && (
        <MissingColumn table={table} index={index} holds="spend" question="Which column holds what you spent on a channel?" />
      )}
      <FirstDate table={table} index={index} dates={named(table, "time")[0]} faults={faults} />
      <ReadingQuestion source={source} onChange={readAs} faults={faults} />
      <ColumnsTable table={table} index={index} faults={faults} />

      <div class="folds">
        {kind === "media" && byCampaign && (
          <More title="Group campaigns into channels" open>
            <p>Each name is a channel of its own unless a rule matches it. A star stands for any text, as in “YouTube*”.</p>
            <Rules
              rules={table.rules}
              onChange={(rules) => changeTable(index, { rules })}
              from="Names like"
              to="Are the channel"
              unset="Left out"
              add="Add a rule"
            />
          </More>
        )}
        {kind !== "data" && named(table, "geo").length > 0 && (
          <More title="Match its regions to the sales" open={faults.some(({ pointer }) => pointer.endsWith("/geos"))}>
            <Rules
              rules={table.regions}
              onChange={(regions) => changeTable(index, { regions })}
              from="Called here"
              to="Called in the sales"
              add="Add a region"
            />
          </More>
        )}
        <ReadingOptions source={source} onChange={readAs} open={!!needing(faults, "encoding")} />
      </div>
    </Card>
  );
}
