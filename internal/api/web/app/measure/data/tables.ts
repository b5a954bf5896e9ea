import { batch } from "@preact/signals";
import { budget } from "../../budget/state";
import { experiments } from "../../experiments/state";
import { inspect, inspectLike, type Reading, type Source } from "../../files/source";
import { newId, patch, replaced, undoably } from "../../state/stored";
import { fitSettings, freshFitSettings } from "../fit/state";
import { type DataColumn, type DataTable, dataSettings, type Kind, mainTable, mediaRoles, named, tables } from "./state";

function suggestedKind({ inspection: { suggestion } }: Source): Kind {
  if (suggestion?.media) return "media";
  return suggestion?.data?.columns?.kpi || (!mainTable.value && !suggestion?.extra) ? "data" : "extra";
}

/** The service's suggestions, but for what the user chose under the same headers. */
function tableOf(source: Source, before?: DataTable): DataTable {
  const { suggestion, columns: found } = source.inspection;
  const choices = suggestion?.vehicles ? [] : (suggestion?.choices ?? []);
  const columns = found.flatMap(({ name }): DataColumn[] => {
    const { role = "none", channel, reason, undecided } = choices.find((choice) => choice.column === name) ?? {};
    return name ? [before?.columns.find((own) => own.byHand && own.name === name) ?? { name, role, channel, reason, undecided }] : [];
  });
  const rules = Object.entries(suggestion?.media?.group ?? {}).map(([match, channel]) => ({ match, channel }));
  return { kind: suggestedKind(source), channel: suggestion?.media?.name, rules, regions: [], ...before, source, columns };
}

function startStudy({ inspection }: Source): void {
  const { kpi_type, currency, period } = inspection.suggestion?.data ?? {};
  dataSettings.value = { study: newId(), counted: kpi_type === "non_revenue", currency, period, excluded: [] };
  fitSettings.value = freshFitSettings;
}

function isNewerCopy(table: DataTable, fresh: Source): boolean {
  const headers = ({ inspection }: Source): string => inspection.columns.map((column) => column.name).join();
  return table.source.upload.name === fresh.upload.name || (table.kind === "data" && headers(table.source) === headers(fresh));
}

/** Tests of another business's channels must not slip into the new fit under the same names. */
function replaceStudy(name: string, add: () => void): void {
  const unticked = experiments.value.some((test) => test.used) ? ", and so are the experiments, unticked" : "";
  undoably(`${name} took the place of the earlier data. Their models are kept${unticked}.`, () => {
    add();
    experiments.value = experiments.value.map((test) => ({ ...test, used: false }));
  });
}

/** A newer copy of a table keeps the choices made for it. Other sales start afresh, and anything else is joined. */
export async function takeTable(fresh: Source): Promise<void> {
  const name = fresh.upload.name;
  const older = tables.value.find((table) => isNewerCopy(table, fresh));
  if (older) {
    const table = tableOf(await inspectLike(older.source, fresh), older);
    return undoably(`${name} took the place of the earlier copy, and your choices were kept.`, () => {
      tables.value = tables.value.map((other) => (other === older ? table : other));
    });
  }
  const table = tableOf(fresh);
  const add = (): void => {
    tables.value = table.kind !== "data" ? [...tables.value, table] : [table, ...(mainTable.value ? [] : tables.value)];
    if (table.kind === "data") startStudy(fresh);
  };
  if (table.kind === "data" && mainTable.value) replaceStudy(name, add);
  else batch(add);
}

export function changeTable(index: number, change: Partial<DataTable>): void {
  tables.value = replaced(tables.value, index, change);
}

export async function readTableAs(index: number, reading: Reading): Promise<void> {
  const before = tables.value[index];
  if (!before) return;
  const source = await inspect(before.source.upload, reading);
  const otherSheet = source.inspection.sheet !== before.source.inspection.sheet;
  batch(() => {
    changeTable(index, tableOf(source, before));
    if (otherSheet && before.kind === "data") startStudy(source);
  });
}

/** Only one table holds the result. */
export function setKind(index: number, kind: Kind): void {
  const demoted = (table: DataTable): DataTable => (kind === "data" && table.kind === "data" ? { ...table, kind: "extra" } : table);
  // In a table that was taken for outside influences every column is a control, which would here include the media.
  const wasExtra = kind === "data" && tables.value[index]?.source.inspection.suggestion?.extra;
  const columns = (tables.value[index]?.columns ?? []).map((column) =>
    wasExtra && column.role === "controls" && !column.byHand ? { name: column.name, role: "none", undecided: true } : column,
  );
  tables.value = replaced(tables.value.map(demoted), index, { kind, columns });
}

/** A column that had the same job loses it, unless several may share that job. */
export function setColumn(index: number, changed: DataColumn): void {
  const table = tables.value[index];
  if (!table) return;
  const wide = table.kind !== "media" && named(table, "channel").length === 0;
  const shared = ["none", "controls", "non_media_treatments"].includes(changed.role);
  const isRival = ({ role, channel }: DataColumn): boolean =>
    !shared && role === changed.role && !(wide && mediaRoles.includes(role) && channel !== changed.channel);
  const columns = table.columns.map((column): DataColumn => {
    if (column.name === changed.name) return { ...changed, reason: undefined, undecided: undefined, byHand: true };
    return isRival(column) ? { name: column.name, role: "none", byHand: true, reason: `"${changed.name}" took its place` } : column;
  });
  changeTable(index, { columns });
}

function renamedIn(table: DataTable, from: string, to: string): DataTable {
  const columns = table.columns.map((column) => (column.channel === from ? { ...column, channel: to, byHand: true } : column));
  const rules = table.rules.map((rule) => (rule.channel === from ? { ...rule, channel: to } : rule));
  return { ...table, columns, rules, channel: table.channel === from ? to : table.channel };
}

/** Whatever goes by the channel's name follows it: its columns, experiments, priors and limits. */
export function renameChannel(from: string, to: string): void {
  const renamed = (name: string): string => (name === from ? to : name);
  const alsoUnderNewName = <T>(byName: Record<string, T>): Record<string, T> => {
    const own = byName[from];
    return own === undefined ? byName : { ...byName, [to]: own };
  };
  batch(() => {
    tables.value = tables.value.map((table) => renamedIn(table, from, to));
    experiments.value = experiments.value.map((test) => ({ ...test, channels: test.channels.map(renamed) }));
    patch(fitSettings, { channels: alsoUnderNewName(fitSettings.value.channels) });
    patch(budget, { channels: alsoUnderNewName(budget.value.channels) });
  });
}
