import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Fault } from "../../api/refusal";
import { type Option, Select, TextField } from "../../ui/fields";
import { Badge } from "../../ui/layout";
import { Table } from "../../ui/Table";
import { exact, shareTick } from "../../words/format";
import { inPlace, plain } from "../../words/plain";
import { BulkRoles, matching } from "./BulkRoles";
import { type DataColumn, type DataTable, isLong, type Kind, mediaRoles, tables } from "./state";
import { renameChannel, setColumn } from "./tables";

const roles: [role: string, label: string, kinds: Kind[]][] = [
  ["none", "Not used", ["data", "media", "extra"]],
  ["time", "Date", ["data", "media", "extra"]],
  ["end", "Last day", ["extra"]],
  ["geo", "Region", ["data", "media", "extra"]],
  ["kpi", "The result to explain", ["data"]],
  ["spend", "Spend", ["data", "media", "extra"]],
  ["impressions", "Impressions, GRPs, clicks", ["data", "media", "extra"]],
  ["reach", "Reach", ["data", "media", "extra"]],
  ["frequency", "Frequency", ["data", "media", "extra"]],
  ["channel", "Channel or campaign name", ["data", "media"]],
  ["controls", "Control (outside influence)", ["data", "extra"]],
  ["non_media_treatments", "Own lever, such as price", ["data", "extra"]],
  ["population", "Region's population", ["data"]],
  ["revenue_per_kpi", "Value of one unit", ["data"]],
];

const fewColumns = 10;

function examples({ source: { inspection } }: DataTable, name: string): string {
  const index = inspection.columns.findIndex((column) => column.name === name);
  const format = inspection.columns[index]?.percent ? shareTick : exact;
  const cells = inspection.rows
    .map((row) => row[index] ?? "")
    .map((cell) => (typeof cell === "number" ? format(Number(cell.toFixed(Math.abs(cell) < 100 ? 3 : 0))) : cell));
  return [...new Set(cells.filter(Boolean))].slice(0, 2).join(" · ");
}

/** The first thing wrong with a column, and how many more of its cells are. */
function errorOf(name: string, faults: Fault[]): string | undefined {
  const [first, ...more] = faults.filter(({ cell, setting }) => cell?.column === name && !setting);
  if (!first) return undefined;
  const message = first.cell?.row ? `Row ${first.cell.row}: ${inPlace(first)}` : inPlace(first);
  return more.length > 0 ? `${message} Other rows too.` : message;
}

export function ColumnsTable({ table, index, faults }: { table: DataTable; index: number; faults: Fault[] }): VNode {
  const [search, setSearch] = useState("");
  const options = roles.flatMap(([role, label, kinds]): Option<string>[] => (kinds.includes(table.kind) ? [[role, label]] : []));
  const everyColumn = tables.value.flatMap((any) => any.columns).filter(({ role }) => mediaRoles.includes(role));
  const channels = [...new Set(everyColumn.flatMap((column) => column.channel ?? []))];
  // Another channel's name moves the column there. A new name renames its channel, unless the column carries no spend.
  const setChannel = (column: DataColumn, name = column.name): void => {
    const isOnly = everyColumn.filter(({ channel }) => channel === column.channel).length === 1;
    if (column.channel && !channels.includes(name) && (column.role === "spend" || isOnly)) renameChannel(column.channel, name);
    else setColumn(index, { ...column, channel: name });
  };
  return (
    <div class="roles stack">
      {table.columns.length > fewColumns && !isLong(table) && (
        <BulkRoles index={index} columns={table.columns} roles={options} search={search} onSearch={setSearch} />
      )}
      <Table
        label={`Columns of ${table.source.upload.name}`}
        rows={matching(search, table.columns)}
        columns={[
          {
            head: "Column",
            cell: ({ name, undecided }) => (
              <>
                {name} {undecided && table.kind !== "media" && <Badge tone="doubt">What is it?</Badge>}
                <small>{examples(table, name)}</small>
              </>
            ),
          },
          {
            head: "Holds",
            text: true,
            cell: (column) => (
              <Select
                bare
                label={`What “${column.name}” holds`}
                options={options}
                value={options.some(([role]) => role === column.role) ? column.role : "none"}
                error={errorOf(column.name, faults)}
                onChange={(role) =>
                  setColumn(index, { ...column, role, channel: mediaRoles.includes(role) ? (column.channel ?? column.name) : undefined })
                }
              />
            ),
          },
          !isLong(table) &&
            table.columns.some(({ role }) => mediaRoles.includes(role)) && {
              head: "Channel",
              text: true,
              cell: (column) =>
                mediaRoles.includes(column.role) && (
                  <TextField
                    bare
                    label={`Channel of “${column.name}”`}
                    suggestions={channels}
                    value={column.channel}
                    onChange={(name) => setChannel(column, name)}
                  />
                ),
            },
          { head: "Why", text: true, cell: ({ reason, byHand }) => <small>{reason ? plain(reason) : byHand && "Your choice."}</small> },
        ]}
      />
    </div>
  );
}
