import type { VNode } from "preact";
import type { Fault } from "../../api/refusal";
import { undoably } from "../../state/stored";
import { Grid, type GridColumn } from "../../ui/Grid";
import { holdsText, labelOf, nextOf, roles } from "../roles";
import { holdsIndexes, holdsOverlaps, type Plan, plan, type SheetColumn } from "../state";
import { gridFaults } from "./faults";

function RoleOptions(): VNode {
  return (
    <>
      {[...new Set(roles.map((role) => role.group))].map((group) => (
        <optgroup key={group} label={group}>
          {roles
            .filter((role) => role.group === group)
            .map(({ role, label }) => (
              <option key={role} value={role}>
                {label}
              </option>
            ))}
        </optgroup>
      ))}
    </>
  );
}

/** Gives a column a role, which any other column loses. A column that was typed takes the role's name. */
export function setRole(sheet: Plan, index: number, chosen: string | undefined): void {
  const others = sheet.columns.map((column, at) => (at === index ? undefined : column.role));
  const role = chosen && nextOf(chosen, others);
  const columns = sheet.columns.map((column, at): SheetColumn => {
    if (at !== index) return role && column.role === role ? { header: column.header, byHand: true } : column;
    const renamed = role && !sheet.source && !sheet.columns.some(({ header }) => header === labelOf(role));
    return { header: renamed ? labelOf(role) : column.header, role, byHand: true };
  });
  plan.value = { ...sheet, columns };
}

/** The first cell of the last one takes the focus, which also brings it into view. */
export function addColumns(sheet: Plan, ...chosen: string[]): void {
  const columns = [...sheet.columns];
  let focused = "";
  for (const kind of chosen) {
    const taken = columns.map((column) => column.role);
    const role = nextOf(kind, taken);
    const label = labelOf(role);
    focused = columns[taken.indexOf(role)]?.header ?? (columns.some(({ header }) => header === label) ? `${label} (added)` : label);
    if (!taken.includes(role)) columns.push({ header: focused, role, byHand: true });
  }
  if (columns.length > sheet.columns.length) plan.value = { ...sheet, edited: true, columns };
  requestAnimationFrame(() => document.querySelector<HTMLElement>(`.grid input[aria-label^="${CSS.escape(focused)}, "]`)?.focus());
}

export function AddColumn({ sheet }: { sheet: Plan }): VNode {
  return (
    <select
      class="add"
      aria-label="Add a column"
      value=""
      onChange={({ currentTarget }) => {
        addColumns(sheet, currentTarget.value);
        currentTarget.value = "";
      }}
    >
      <option value="">Add a column…</option>
      <RoleOptions />
    </select>
  );
}

function Head({ sheet, index, column }: { sheet: Plan; index: number; column: SheetColumn }): VNode {
  const { header, role } = column;

  return (
    <>
      {sheet.source && header !== role && <span class="header">{header}</span>}
      <select
        aria-label={`What “${header}” holds`}
        value={role ?? ""}
        onChange={(e) => setRole(sheet, index, e.currentTarget.value || undefined)}
      >
        <option value="">{holdsIndexes(column) ? "A group's index" : "Not used"}</option>
        {role && !roles.some((known) => known.role === role) && <option value={role}>{labelOf(role)}</option>}
        <RoleOptions />
      </select>
    </>
  );
}

export function PlanGrid({ sheet, faults, part }: { sheet: Plan; faults: Fault[]; part: "lines" | "overlaps" }): VNode {
  const columns = sheet.columns.flatMap((column, index): GridColumn[] => {
    if (holdsOverlaps(column) !== (part === "overlaps") && column.role !== "name") return [];
    const head = part === "lines" ? <Head sheet={sheet} index={index} column={column} /> : <span class="header">{column.header}</span>;
    const text = holdsText(column.role) || (!column.role && sheet.source?.inspection.columns[index]?.type === "text");
    return [{ index, label: column.header === column.role ? labelOf(column.role) : column.header, head, text }];
  });
  const isShown = (column: number | undefined): boolean => columns.some(({ index }) => index === column);
  return (
    <Grid
      label={part === "lines" ? "The plan" : "Overlaps in the plan's own columns"}
      columns={columns}
      rows={sheet.rows}
      faults={gridFaults(sheet, "vehicles", faults).filter(({ column }) => part === "lines" || isShown(column))}
      onChange={(rows) => (plan.value = { ...sheet, rows, edited: true })}
      onRemove={(row) =>
        undoably("The row was removed.", () => (plan.value = { ...sheet, rows: sheet.rows.toSpliced(row, 1), edited: true }))
      }
    />
  );
}
