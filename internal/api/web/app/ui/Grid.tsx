import type { ComponentChildren, VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { whole } from "../words/format";
import { Remove } from "./layout";

export interface GridColumn {
  /** Its place in a row. */
  index: number;
  label: string;
  head: ComponentChildren;
  text?: boolean;
}

export interface GridFault {
  row: number;
  /** Without a column, the fault is the whole row's. */
  column?: number;
  message: string;
}

interface Props {
  label: string;
  columns: GridColumn[];
  rows: string[][];
  faults: GridFault[];
  onChange: (rows: string[][]) => void;
  onRemove: (row: number) => void;
}

const rowsPerPage = 50;

/** The rows with a block of cells written in, from a row down and over the given columns. */
function written(rows: string[][], top: number, columns: GridColumn[], block: string[][]): string[][] {
  const all = [...rows];
  block.forEach((cells, down) => {
    const row = [...(all[top + down] ?? [])];
    for (const [across, { index }] of columns.slice(0, cells.length).entries()) row[index] = cells[across] ?? "";
    all[top + down] = Array.from(row, (cell) => cell ?? "");
  });
  return all;
}

function moveOf({ key, shiftKey }: KeyboardEvent, input: HTMLInputElement): [down: number, across: number] | undefined {
  if (key === "ArrowUp" || (key === "Enter" && shiftKey)) return [-1, 0];
  if (key === "ArrowDown" || key === "Enter") return [1, 0];
  const allSelected = input.selectionStart === 0 && input.selectionEnd === input.value.length;
  if (key === "ArrowLeft" && !shiftKey && (allSelected || input.selectionEnd === 0)) return [0, -1];
  if (key === "ArrowRight" && !shiftKey && (allSelected || input.selectionStart === input.value.length)) return [0, 1];
  return undefined;
}

/** Cells of text, moved through and pasted into as in a spreadsheet. There is always an empty row to type in. */
export function Grid({ label, columns, rows, faults, onChange, onRemove }: Props): VNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const id = useId();
  const [wantedPage, setPage] = useState(0);
  const lastPage = Math.floor(rows.length / rowsPerPage);
  const first = Math.min(wantedPage, lastPage) * rowsPerPage;
  const shown = [...rows, []].slice(first, first + rowsPerPage);
  const longest = ({ index }: GridColumn): number => Math.max(...shown.map((cells) => cells[index]?.length ?? 0));

  const move = (event: KeyboardEvent, row: number, place: number): void => {
    const step = moveOf(event, event.target as HTMLInputElement);
    const next = step && body.current?.querySelector<HTMLInputElement>(`[data-cell="${row + step[0]} ${place + step[1]}"]`);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  };
  const paste = (event: ClipboardEvent, row: number, place: number): void => {
    const lines = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "").split(/\r?\n/);
    const block = lines.map((line) => line.split("\t"));
    if (block.flat().length < 2) return;
    event.preventDefault();
    onChange(written(rows, row, columns.slice(place), block));
  };
  const line = (cells: string[], row: number): (VNode | false)[] => {
    const own = faults.filter((fault) => fault.row === row);
    const name = cells[columns[0]?.index ?? 0] || `row ${row + 1}`;
    return [
      <tr key={row} class={row === rows.length ? "fresh" : undefined}>
        {columns.map((column, place) => (
          <td key={column.index} class={column.text ? "words" : undefined}>
            <input
              type="text"
              autocomplete="off"
              data-cell={`${row} ${place}`}
              aria-label={`${column.label}, ${place === 0 ? `row ${row + 1}` : name}`}
              aria-invalid={own.some((fault) => (fault.column ?? columns[0]?.index) === column.index)}
              aria-describedby={own.length > 0 ? `${id}-${row}` : undefined}
              placeholder={row === rows.length && place === 0 ? "Add a row" : undefined}
              value={cells[column.index] ?? ""}
              onInput={(event) => onChange(written(rows, row, [column], [[event.currentTarget.value]]))}
              onKeyDown={(event) => move(event, row, place)}
              onPaste={(event) => paste(event, row, place)}
            />
          </td>
        ))}
        <td class="tools">{row < rows.length && <Remove what={name} onClick={() => onRemove(row)} />}</td>
      </tr>,
      own.length > 0 && (
        <tr key={`faults ${row}`} class="faults">
          <td colSpan={columns.length + 1} id={`${id}-${row}`}>
            <span>
              {own
                .map(({ column, message }) => [columns.find(({ index }) => index === column)?.label, message].filter(Boolean).join(": "))
                .join(" ")}
            </span>
          </td>
        </tr>
      ),
    ];
  };

  return (
    <div class="stack">
      <div class="grid">
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column.index} scope="col" class={column.text ? "words" : undefined} style={{ "--letters": longest(column) }}>
                  {column.head}
                </th>
              ))}
              <td class="tools" />
            </tr>
          </thead>
          <tbody ref={body}>{shown.flatMap((cells, index) => line(cells, first + index))}</tbody>
        </table>
      </div>
      {lastPage > 0 && (
        <div class="actions">
          <button type="button" disabled={first === 0} onClick={() => setPage(first / rowsPerPage - 1)}>
            Earlier rows
          </button>
          <button type="button" disabled={first === lastPage * rowsPerPage} onClick={() => setPage(first / rowsPerPage + 1)}>
            Later rows
          </button>
          <small>
            From row {whole(first + 1)} of {whole(rows.length)}
          </small>
        </div>
      )}
    </div>
  );
}
