import { computed } from "@preact/signals";
import { byName, some } from "../../api/job";
import type { Part, Schemas } from "../../api/types";
import { needsSheet, type Source } from "../../files/source";
import { stem } from "../../files/upload";
import { stored } from "../../state/stored";

/** The part that a table is sent as: the one with the result, an ad platform's export, or any other. */
export type Kind = "data" | "media" | "extra";

export interface DataColumn {
  name: string;
  role: string;
  channel?: string;
  reason?: string;
  /** Neither the service nor the user has said what it holds. */
  undecided?: boolean;
  byHand?: boolean;
}

export interface Rule {
  match?: string;
  channel?: string;
}

export interface DataTable {
  source: Source;
  kind: Kind;
  columns: DataColumn[];
  /** Of an export: its one channel, or which campaigns make which channel. */
  channel?: string;
  rules: Rule[];
  /** The result's names for regions that this table spells otherwise. */
  regions: Rule[];
}

export interface Span {
  start?: string;
  end?: string;
}

export interface DataSettings {
  /** Models of one study share a budget's settings. */
  study: string;
  counted: boolean;
  unitValue?: number;
  currency?: string;
  period?: "week" | "month";
  weekStart?: string;
  excluded: Span[];
}

export const tables = stored<DataTable[]>("data tables", []);
export const dataSettings = stored<DataSettings>("data settings", { study: "", counted: false, excluded: [] });

export const mediaRoles = ["spend", "impressions", "reach", "frequency"];

export function named(table: DataTable, role: string): string[] {
  return table.columns.filter((column) => column.role === role).map((column) => column.name);
}

/** A long table has a row for each channel, and a wide one has columns for each. */
export function isLong(table: DataTable): boolean {
  return table.kind === "media" || named(table, "channel").length > 0;
}

function wideChannels(all: DataTable[]): Schemas["DatasetChannel"][] {
  const columns = all.filter((table) => !isLong(table)).flatMap((table) => table.columns.filter(({ role }) => mediaRoles.includes(role)));
  return [...new Set(columns.map((column) => column.channel ?? column.name))].map((name) => {
    const own = columns.filter((column) => (column.channel ?? column.name) === name);
    const roles = Object.fromEntries(own.map((column) => [column.role, column.name]));
    return { name, ...roles, organic: roles.spend ? undefined : true };
  });
}

function single(table: DataTable, roles: string[]): Record<string, string> | undefined {
  return byName(roles.map((role) => [role, named(table, role)[0]]));
}

function covariates(table: DataTable): Pick<Schemas["DatasetColumns"], "controls" | "non_media_treatments"> {
  return { controls: some(named(table, "controls")), non_media_treatments: some(named(table, "non_media_treatments")) };
}

function mapOf(rules: Rule[]): Record<string, string> | undefined {
  return byName(rules.flatMap(({ match, channel }): [string, string][] => (match ? [[match, channel ?? ""]] : [])));
}

function exportOf(table: DataTable): Schemas["MediaTable"] {
  const byColumn = named(table, "channel").length > 0;
  return {
    columns: single(table, ["time", "geo", "channel", ...mediaRoles]),
    name: byColumn ? undefined : (table.channel ?? stem(table.source.upload.name)),
    group: byColumn ? mapOf(table.rules) : undefined,
    organic: named(table, "spend").length > 0 ? undefined : true,
    geos: mapOf(table.regions),
    options: table.source.reading,
  };
}

function extraOf(table: DataTable): Schemas["ExtraTable"] {
  const columns = { ...single(table, ["time", "geo", "end"]), ...covariates(table) };
  return { columns, geos: mapOf(table.regions), options: table.source.reading };
}

export interface Dataset {
  request: Pick<Schemas["DataRequest"], "data" | "tables">;
  parts: Part[];
}

export const mainTable = computed(() => tables.value.find((table) => table.kind === "data"));

/** The files and choices as any route of the mix model takes them, once the user has said enough. */
export const dataset = computed((): Dataset | undefined => {
  const [all, main] = [tables.value, mainTable.value];
  const hasMedia = all.some((table) => table.kind === "media" || named(table, "spend").length > 0);
  if (!main || !hasMedia || all.some(({ source }) => needsSheet(source)) || !named(main, "kpi")[0] || !named(main, "time")[0])
    return undefined;
  const { counted, unitValue, currency, period, weekStart, excluded } = dataSettings.value;
  const ownRoles = ["time", "geo", "population", "kpi", "revenue_per_kpi", ...(isLong(main) ? ["channel", "spend", "impressions"] : [])];
  const data: Schemas["Dataset"] = {
    kpi_type: counted ? "non_revenue" : "revenue",
    columns: { ...single(main, ownRoles), ...covariates(main) },
    channels: some(wideChannels(all)),
    media: some(all.filter((table) => table.kind === "media").map(exportOf)),
    extra: some(all.filter((table) => table.kind === "extra").map(extraOf)),
    revenue_per_kpi: counted && !named(main, "revenue_per_kpi")[0] ? unitValue : undefined,
    currency,
    period,
    week_start: period === "week" ? weekStart : undefined,
    exclude: some(excluded.flatMap(({ start, end }) => (start ? [{ start, end }] : []))),
  };
  return { request: { data, tables: { data: main.source.reading } }, parts: all.map((table) => [table.kind, table.source.upload]) };
});
