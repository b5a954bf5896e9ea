import { batch } from "@preact/signals";
import { inspect, inspectLike, type Reading, type Source } from "../files/source";
import { notice } from "../state/notices";
import { newId, undoably } from "../state/stored";
import { labelOf, roleLabelled } from "./roles";
import {
  freshGoal,
  freshSettings,
  goal,
  offeredOverlaps,
  overlaps,
  type Plan,
  plan,
  type Settings,
  type Sheet,
  type SheetColumn,
  settings,
} from "./state";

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
  return {
    ...sheet,
    columns,
    id: newId(),
    confirmed: isExact || (sameHeaders && before.confirmed),
    withoutOverlaps: before?.withoutOverlaps,
  };
}

/** Puts a plan in the place of the present one, with none of its settings. */
export function startPlan(fresh: Plan | undefined, own: Partial<Settings> = {}, pairs?: Sheet): void {
  const start = (): void => {
    overlaps.value = undefined;
    if (fresh) show(fresh, pairs);
    else plan.value = undefined;
    settings.value = { ...freshSettings, ...own };
    goal.value = freshGoal;
  };
  if (plan.value) undoably(fresh ? "The earlier plan was replaced." : "The plan was closed.", start);
  else {
    notice.value = undefined; // whose Undo would overwrite the new plan
    batch(start);
  }
}

/** The one sheet of overlaps in a plan's workbook. It is read before the plan is shown, so that no answer comes without it. */
async function ownOverlaps({ upload, inspection }: Source): Promise<Sheet | undefined> {
  const [sheet, another] = inspection.suggestion?.duplication_sheets ?? [];
  return sheet && !another ? sheetOf(await inspect(upload, { sheet }, true)) : undefined;
}

function show(fresh: Plan, own: Sheet | undefined): void {
  plan.value = fresh;
  if (own && offeredOverlaps(fresh).length > 0) overlaps.value = own;
}

/** A file of the same name is a newer copy of the plan, and keeps the choices made for it. */
export async function takePlan(fresh: Source): Promise<void> {
  const before = plan.value?.source?.upload.name === fresh.upload.name ? plan.value : undefined;
  const source = await inspectLike(before?.source, fresh, true);
  const own = await ownOverlaps(source);
  if (!before) return startPlan(planOf(source, undefined), {}, own);
  const pairs = overlaps.value?.source;
  const isInOldCopy = pairs?.upload.id === before.source?.upload.id;
  const isStillThere = isInOldCopy && fresh.inspection.sheets.includes(pairs?.inspection.sheet ?? "");
  const pairsAgain = isStillThere ? sheetOf(await inspectLike(pairs, fresh, true)) : isInOldCopy ? undefined : overlaps.value;
  undoably(`${fresh.upload.name} was read again, and your choices kept.`, () => {
    overlaps.value = pairsAgain;
    show(planOf(source, before), own);
  });
}

export async function readPlanAs(upload: Source["upload"], reading: Reading): Promise<void> {
  const source = await inspect(upload, reading, true);
  const own = await ownOverlaps(source);
  const replace = (): void => show(planOf(source, plan.value), own);
  if (plan.value?.edited) undoably("The file was read again, in place of your edits.", replace);
  else batch(replace);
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
