import { extent, min, nice, pairs, ticks } from "d3-array";
import { day, type Formatter } from "../words/format";
import type { Series } from "./series";

export interface Axis {
  format: (value: number) => string;
  /** A place in the readout, if the tick's words are not enough. */
  describe?: (value: number) => string;
  title?: string;
  /** At most `count` labelled places, if round numbers will not do. */
  ticks?: (places: number[], count: number) => [number, string][];
}

function every<T>(items: T[], count: number): T[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, index) => index % stride === 0);
}

/** An axis of whole steps, such as contacts, weeks or named periods. */
export function stepAxis(format: (value: number) => string, title?: string, describe?: (value: number) => string): Axis {
  return { format, title, describe, ticks: (places, count) => every(places, count).map((place) => [place, format(place)]) };
}

/** Labels the starts of years or months, or the days of a short span. */
export const timeAxis: Axis = {
  format: day,
  ticks(places, count) {
    const [first = 0, last = 0] = extent(places);
    const label = (times: number[], options: Intl.DateTimeFormatOptions): [number, string][] =>
      times.map((time) => [time, new Date(time).toLocaleDateString(undefined, { ...options, timeZone: "UTC" })]);
    const monthOf = (time: number): number => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
    const months = monthOf(last) - monthOf(first);
    if (months < 5) return label(every(places, count), { day: "numeric", month: "short" });
    const stride = [1, 2, 3, 6, 12, 24, 60, 120, 240].find((step) => months / step <= count) ?? 600;
    const starts = Array.from({ length: months + 1 }, (_, i) => monthOf(first) + i)
      .filter((month) => month % stride === 0)
      .map((month) => Date.UTC(Math.floor(month / 12), month % 12))
      .filter((time) => time >= first);
    return label(starts, stride < 12 ? { month: "short", year: "numeric" } : { year: "numeric" });
  },
};

/** Where values fall in a plot, in pixels. */
export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: (value: number) => number;
  y: (value: number) => number;
  /** Every horizontal position that has a value, in order. */
  places: number[];
  columnWidth: number;
  xTicks: [number, string][];
  yTicks: number[];
}

interface Shape {
  width: number;
  height: number;
  x: Axis;
  yTick: Formatter;
  floating?: boolean;
}

const letterWidth = 7;

export function frameOf(series: Series[], { width, height, x: axis, yTick, floating }: Shape): Frame {
  const all = series.flatMap((one) => one.points);
  const places = [...new Set(all.map((point) => point.x))].sort((a, b) => a - b);
  const heights = all.flatMap(({ y, base, lo = y, hi = y }) => (base === undefined ? [y, lo, hi] : [base, base + y]));
  const [least = 0, most = 1] = extent(floating ? heights : [0, ...heights]);
  const rows = height < 200 ? 3 : 5;
  const [floor, high] = nice(least, most > least ? most : least + 1, rows);
  const low = least < 0 && most > 0 ? Math.max(floor, 1.5 * least) : floor; // a slight dip below zero needs no whole row
  const yTicks = ticks(low, high, rows);

  const left = 14 + letterWidth * Math.max(0, ...yTicks.map((tick) => yTick(tick).length));
  const [right, top, bottom] = [width - 22, 8, height - (axis.title ? 42 : 24)];
  const gap = min(pairs(places, (a, b) => b - a)) ?? 1;
  const padding = series.some((one) => one.kind === "column") || places.length < 2 ? gap / 2 : 0;
  const [first, last] = [(places[0] ?? 0) - padding, (places.at(-1) ?? 1) + padding];
  const x = (value: number): number => left + ((value - first) / (last - first)) * (right - left);
  const y = (value: number): number => bottom - ((value - low) / (high - low)) * (bottom - top);

  const widest = Math.max(3, Math.min(10, axis.format(places.at(-1) ?? 0).length));
  const count = Math.max(2, Math.floor((right - left) / (widest * letterWidth + 20)));
  const xTicks =
    axis.ticks?.(places, count) ?? ticks(first, last, Math.min(6, count * 0.7)).map((tick): [number, string] => [tick, axis.format(tick)]);
  return { left, right, top, bottom, x, y, places, columnWidth: Math.min(64, 0.78 * (x(first + gap) - left)), xTicks, yTicks };
}
