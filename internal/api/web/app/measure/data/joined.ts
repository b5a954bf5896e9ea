import { type Answer, useAnswer } from "../../api/answer";
import { job } from "../../api/job";
import type { Schemas } from "../../api/types";
import { dataset } from "./state";

export type Joined = Schemas["JoinedTable"];

/** The files as the one table that a model would be fitted to. */
export function useJoined(): Answer<"/v1/tables/join"> {
  const data = dataset.value;
  return useAnswer(data && job("/v1/tables/join", data.request, data.parts));
}

export function paidChannels(joined: Joined | undefined): string[] {
  return joined?.data.channels?.filter((channel) => !channel.organic).map((channel) => channel.name) ?? [];
}

export function cellsOf({ columns, rows }: Joined, column: string | undefined): Joined["rows"][number] {
  const index = columns.indexOf(column ?? "");
  return rows.map((row) => row[index] ?? null);
}

export function distinct(joined: Joined, column: string | undefined): string[] {
  return [...new Set(cellsOf(joined, column))].filter((cell) => cell !== null).map(String);
}

/** The dates of the periods that have a result. */
export function periodsOf(joined: Joined): string[] {
  const { time = "time", kpi = "kpi" } = joined.data.columns ?? {};
  const results = cellsOf(joined, kpi);
  return [...new Set(cellsOf(joined, time).filter((_, row) => results[row] !== null))].map(String).sort();
}

export function totalOf({ totals }: Joined, column: string | undefined): number | undefined {
  return totals.find((total) => total.column === column)?.total;
}
