import type { Fault } from "../../api/refusal";
import type { GridFault } from "../../ui/Grid";
import { advised } from "../../words/plain";
import { columnOf, filledRows, type Sheet } from "../state";

/** The first row of a sent table that is not its header. */
const firstRow = 2;

function inCell(sheet: Sheet, part: string, { cell, setting }: Fault): GridFault | undefined {
  const row = cell?.table === part && cell.row ? filledRows(sheet)[cell.row - firstRow] : undefined;
  if (!cell || row === undefined) return undefined;
  const column = sheet.columns.findIndex(({ header }) => header === cell.column);
  const message = advised(cell.detail.replace(`${sheet.rows[row]?.[columnOf(sheet, "name")]}: `, ""), setting);
  return { row, column: column < 0 ? undefined : column, message };
}

export function gridFaults(sheet: Sheet, part: "vehicles" | "duplications", faults: Fault[]): GridFault[] {
  return faults.flatMap((fault) => inCell(sheet, part, fault) ?? []);
}
