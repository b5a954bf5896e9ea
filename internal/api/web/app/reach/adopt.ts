import type { Schemas } from "../api/types";
import { undoably } from "../state/stored";
import { labelOf } from "./roles";
import { columnOf, type Plan, plan } from "./state";

const volumes = ["grp", "impressions", "spend"] as const;

/** A cell's header may scale its numbers, as "Impressions (000)" does, so the amounts go under headers of the app's own. */
function withAmounts(sheet: Plan, role: string, amounts: Map<string, number>): Plan {
  if (amounts.size === 0) return sheet;
  const found = columnOf(sheet, role);
  const index = found < 0 ? sheet.columns.length : found;
  const others = sheet.columns.filter((_, at) => at !== index).map(({ header }) => header);
  const header = others.includes(labelOf(role)) ? `${labelOf(role)} to buy` : labelOf(role);
  const cleared = role === "spend" ? volumes.map((volume) => columnOf(sheet, volume)) : [];
  const rows = sheet.rows.map((row) => {
    const amount = amounts.get(row[columnOf(sheet, "name")]?.trim() ?? "");
    if (amount === undefined) return row;
    const cells = Array.from({ length: Math.max(row.length, index + 1) }, (_, at) => (cleared.includes(at) ? "" : (row[at] ?? "")));
    return cells.with(index, String(amount));
  });
  return { ...sheet, rows, edited: true, columns: sheet.columns.toSpliced(index, 1, { header, role, byHand: true }) };
}

/** Writes the best plan's insertions and spends into the grid. */
export function adopt(sheet: Plan, { vehicles, channels = [] }: Schemas["Optimum"]): void {
  const titles = withAmounts(sheet, "insertions", new Map(vehicles.map(({ name, insertions }) => [name, insertions])));
  const adopted = withAmounts(titles, "spend", new Map(channels.map(({ name, spend }) => [name, Math.round(spend)])));
  undoably("The best plan is now in the grid.", () => (plan.value = adopted));
}
