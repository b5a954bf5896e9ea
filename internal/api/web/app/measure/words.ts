import type { Schemas } from "../api/types";
import type { Bar } from "../charts/Bars";
import { colour } from "../charts/series";
import { amount, days, type Formatter, full, type Interval, inCurrency, ratio } from "../words/format";

/** How a reply's figures are named and written. */
export interface Units {
  isMoney: boolean;
  /** "revenue", or "results" where they are counted. */
  noun: string;
  money: Formatter;
  exactMoney: Formatter;
  outcome: Formatter;
  roiName: string;
  roi: Formatter;
}

export function unitsOf({ outcome, currency }: { outcome: "revenue" | "kpi"; currency?: string }): Units {
  const isMoney = outcome === "revenue";
  return {
    isMoney,
    noun: isMoney ? "revenue" : "results",
    money: inCurrency(currency),
    exactMoney: inCurrency(currency, full),
    outcome: isMoney ? inCurrency(currency) : amount,
    roiName: isMoney ? "ROI" : "Results per 1 spent",
    roi: isMoney ? ratio : full,
  };
}

export function barOf(interval: Interval | undefined | null, tint: string): Bar {
  return { value: interval?.mean, lo: interval?.ci_lo, hi: interval?.ci_hi, colour: tint };
}

/** A channel has one colour on every chart. */
export function colourOf(report: Schemas["MixReport"], name: string): string {
  return colour(report.channels.findIndex((channel) => channel.name === name));
}

export function paidOf(report: Schemas["MixReport"]): Schemas["ChannelEffect"][] {
  return report.channels.filter((channel) => channel.roi);
}

const dayMs = 86_400_000;

function gapOf(times: string[]): number {
  return (Date.parse(times[1] ?? "") - Date.parse(times[0] ?? "")) / dayMs;
}

export function periodNoun(times: string[]): string {
  const gap = gapOf(times);
  return gap === 1 ? "day" : gap === 7 ? "week" : gap >= 28 && gap <= 31 ? "month" : gap >= 365 ? "year" : "period";
}

/** What a model's periods are called, and how many make a quarter and a year. */
export function grainOf({ model: { times } }: Schemas["MixReport"]): { noun: string; quarter: number; year: number } {
  const [gap, noun] = [gapOf(times), periodNoun(times)];
  const within = (span: number): number => Math.max(1, Math.round(span / (noun === "month" ? 30.4 : gap || span)));
  return { noun, quarter: within(91), year: within(364) };
}

/** Some of a model's periods. Years and months go by their names, not by their first days. */
export function spanOf(report: Schemas["MixReport"], span: { start: string; end: string }): string {
  const { noun } = grainOf(report);
  if (noun !== "year" && noun !== "month") return days(span);
  const format = new Intl.DateTimeFormat(undefined, { year: "numeric", month: noun === "month" ? "short" : undefined, timeZone: "UTC" });
  return format.formatRange(new Date(span.start), new Date(span.end));
}

const baselineParts: Record<Schemas["BaselinePart"]["name"], string> = {
  level: "Usual level",
  trend: "Trend",
  season: "Season",
  weekday: "Day of the week",
  events: "Holidays and events",
  drift: "Slow drift",
  controls: "Outside influences",
  allowance: "Demand that spend followed",
};

export function partName(name: string): string {
  return Object.entries(baselineParts).find(([part]) => part === name)?.[1] ?? name;
}

/** With dates chosen, what their own spend earned, whenever that arrived. Otherwise a window of carry-over looks free. */
export function returnOf({ roi, roi_of_spend }: Pick<Schemas["ChannelEffect"], "roi" | "roi_of_spend">): Schemas["Summary"] | undefined {
  return roi_of_spend ?? roi;
}
