import { batch } from "@preact/signals";
import { inspect, inspectLike, type Reading, type Source } from "../files/source";
import { newId, undoably } from "../state/stored";
import { labelOf, roleLabelled } from "./roles";
import { freshGoal, freshSettings, goal, overlaps, type Plan, plan, type Settings, type Sheet, type SheetColumn, settings } from "./state";

export function sheetOf(source: Source): Sheet {
  const { cells = [], ...inspection } = source.inspection;
  const columns = inspection.columns.map(({ name }) => ({ header: name }));
  return { columns, rows: cells, source: { ...source, inspection } };
}

/** The service's suggestions, but for what the user chose under the same headers. */
function planOf(source: Source, before: Plan | undefined): Plan {
  const sheet = sheetOf(source);
  const { vehicles, choices = [] } = source.inspection.suggestion ?? {};
  const headers = sheet.columns.map(({ header }, index) => header || `Column ${index + 1}`);
  const byHand = before?.columns.filter((column) => column.byHand && headers.includes(column.header)) ?? [];
  const firstText = headers.includes(labelOf("name")) ? undefined : source.inspection.columns.find(({ type }) => type === "text")?.name;
  const unclaimed = (role: string | undefined): string | undefined =>
    [...(vehicles ? choices : []), ...byHand].some((other) => other.role === role) ? undefined : role;
  const columns = headers.map((header): SheetColumn => {
    const choice = vehicles && choices.find(({ column, role }) => column === header && !byHand.some((own) => own.role === role));
    return (
      byHand.find((own) => own.header === header) ?? {
        header,
        role: choice?.role ?? unclaimed(roleLabelled(header) ?? (header === firstText ? "name" : undefined)),
      }
    );
  });
  const isExact = columns.some(({ role }) => role === "r1") && columns.every(({ header, role }) => !role || role === header);
  const sameHeaders = before?.columns.map((column) => column.header).join() === headers.join();
  return { ...sheet, columns, id: newId(), confirmed: isExact || (sameHeaders && before.confirmed) };
}

/** Puts a plan in the place of the present one, with none of its settings. */
export function startPlan(fresh: Plan | undefined, own: Partial<Settings> = {}): void {
  const start = (): void => {
    plan.value = fresh;
    overlaps.value = undefined;
    settings.value = { ...freshSettings, ...own };
    goal.value = freshGoal;
  };
  if (plan.value) undoably(fresh ? "The earlier plan was replaced." : "The plan was closed.", start);
  else batch(start);
}

/** A file of the same name is a newer copy of the plan, and keeps the choices made for it. */
export async function takePlan(fresh: Source): Promise<void> {
  const before = plan.value;
  if (before?.source?.upload.name !== fresh.upload.name) return startPlan(planOf(await inspect(fresh.upload, {}, true), undefined));
  const source = await inspectLike(before.source, fresh, true);
  const pairs = overlaps.value?.source;
  const pairsAgain = pairs?.upload.id === before.source.upload.id ? sheetOf(await inspectLike(pairs, fresh, true)) : overlaps.value;
  undoably(`${fresh.upload.name} was read again, and your choices kept.`, () => {
    plan.value = planOf(source, before);
    overlaps.value = pairsAgain;
  });
}

export async function readPlanAs(upload: Source["upload"], reading: Reading): Promise<void> {
  const fresh = planOf(await inspect(upload, reading, true), plan.value);
  const replace = (): void => {
    plan.value = fresh;
  };
  if (plan.value?.edited) undoably("The file was read again, in place of your edits.", replace);
  else replace();
}

function typed(columnRoles: string[], rows: string[][]): Plan {
  return { id: newId(), confirmed: true, rows, columns: columnRoles.map((role) => ({ header: labelOf(role), role, byHand: true })) };
}

export function startTitles(): void {
  startPlan(typed(["name", "r1", "r2", "insertions", "cost"], []), { unit: "percent" });
}

/** An invented campaign, to type over. */
export function startCrossMedia(): void {
  const columns = ["name", "grp", "impressions", "cost_per_grp", "cpm", "curve_reach", "curve_grp", "curve_impressions", "frequency_cap"];
  const rows = [
    ["Television", "320", "", "2400", "", "56%", "200", "", ""],
    ["Online video", "", "24,000,000", "", "14", "31%", "", "15,000,000", "6"],
    ["Social", "", "30,000,000", "", "6", "38%", "", "20,000,000", ""],
    ["Radio", "180", "", "650", "", "29%", "100", "", ""],
  ];
  startPlan(typed(columns, rows), { unit: "percent", population: 20_000_000 });
}
