import { cellOf, type Fault } from "../../api/refusal";
import type { GridFault } from "../../ui/Grid";
import { plain } from "../../words/plain";
import { columnOf, filledRows, type Sheet } from "../state";

/** The first row of a sent table that is not its header. */
const firstRow = 2;

function inCell(sheet: Sheet, part: string, detail: string): GridFault | undefined {
  const cell = cellOf(detail);
  const row = cell?.table === part && cell.row ? filledRows(sheet)[cell.row - firstRow] : undefined;
  if (!cell || row === undefined) return undefined;
  const column = sheet.columns.findIndex(({ header }) => header === cell.column);
  return {
    row,
    column: column < 0 ? undefined : column,
    message: plain(cell.detail.replace(`${sheet.rows[row]?.[columnOf(sheet, "name")]}: `, "")),
  };
}

/** A fault of a line, whose message starts with its name: vehicles and channels are counted apart, but share the grid. */
function inLine(sheet: Sheet, { pointer, detail }: Fault): GridFault | undefined {
  const [, place, field = ""] = /^\/(?:vehicles|channels)\/(\d+)\/?(\w*)/.exec(pointer) ?? [];
  if (place === undefined) return undefined;
  const names = sheet.rows.map((row) => `${row[columnOf(sheet, "name")]?.trim()}: `);
  const named = names.findIndex((name) => detail.startsWith(name));
  const row = named >= 0 ? named : filledRows(sheet)[Number(place)];
  if (row === undefined) return undefined;
  const column = columnOf(
    sheet,
    { curve: "curve_reach", weekly_curve: "weekly_curve_reach", price_tiers: "tier_discount" }[field] ?? field,
  );
  return { row, column: column < 0 ? undefined : column, message: plain(detail.slice(names[named]?.length ?? 0)) };
}

export function gridFaults(sheet: Sheet, part: "vehicles" | "duplications", faults: Fault[]): GridFault[] {
  return faults.flatMap((fault) => inCell(sheet, part, fault.detail) ?? (part === "vehicles" ? inLine(sheet, fault) : undefined) ?? []);
}

/** The refusals that the page puts as a question, in place of the service's words. */
export function questionOf(faults: Fault[]): "loyalty" | "unit" | undefined {
  const all = (test: (fault: Fault) => boolean): boolean => faults.length > 0 && faults.every(test);
  if (all(({ pointer, detail }) => /\/(r2|loyalty)$/.test(pointer) && detail.includes("r2 is missing"))) return "loyalty";
  if (all(({ detail }) => /\bset unit\b/.test(detail))) return "unit";
  return undefined;
}
