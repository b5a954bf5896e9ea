import type { VNode } from "preact";
import { type CellFault, cellOf, type Fault, faultsAt } from "../../api/refusal";
import { withFile } from "../../files/open";
import { ReadingOptions, SheetQuestion, SheetSelect } from "../../files/ReadingOptions";
import { needsSheet, type Reading } from "../../files/source";
import { stem } from "../../files/upload";
import { undoably } from "../../state/stored";
import { Select, TextField } from "../../ui/fields";
import { Callout, Card, More } from "../../ui/layout";
import { count } from "../../words/format";
import { plain } from "../../words/plain";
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

/** Asks about a column of dates whose cells are none, such as the numbers of weeks. */
export function datesFault(table: DataTable, faults: Fault[]): CellFault | undefined {
  const cells = faults.map(({ detail }) => cellOf(detail));
  const [dates] = named(table, "time");
  const found = table.source.inspection.columns.find(({ name }) => name === dates);
  return found?.type !== "date" && cells.every((cell) => cell?.column === dates) ? cells[0] : undefined;
}

export function TableCard({ table, index, faults: all }: Props & { faults: Fault[] }): VNode {
  const { source, kind } = table;
  const { name } = source.upload;
  const readAs = (reading: Reading): void => void withFile(name, () => readTableAs(index, reading));
  if (needsSheet(source)) return <SheetQuestion source={source} onChange={readAs} holds="the data" />;

  const faults = faultsOf(table, all);
  const mentions = (pattern: RegExp): boolean => faults.some(({ pointer, detail }) => pattern.test(pointer + detail));
  const undated = datesFault(table, faults);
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
      {undated && (
        <Callout tone="question" title={`Which dates does “${undated.column}” stand for?`}>
          <p>
            The model needs them to tell seasons from media. {plain(undated.detail)} Then choose the file again, or say below that another
            column holds the dates.
          </p>
        </Callout>
      )}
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
          <More title="Match its regions to the sales" open={mentions(/geo/)}>
            <Rules
              rules={table.regions}
              onChange={(regions) => changeTable(index, { regions })}
              from="Called here"
              to="Called in the sales"
              add="Add a region"
            />
          </More>
        )}
        <ReadingOptions source={source} onChange={readAs} open={mentions(/\.(decimal|date_order|encoding)/)} />
      </div>
    </Card>
  );
}
