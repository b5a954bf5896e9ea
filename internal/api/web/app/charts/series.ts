import type { Figure, Interval } from "../words/format";

export interface Point {
  x: number;
  y: number;
  lo?: number;
  hi?: number;
  /** Where a stacked value starts. */
  base?: number;
}

export interface Series {
  name: string;
  colour: string;
  /** Areas and columns are stacked on those before them. */
  kind: "line" | "area" | "column" | "dot";
  dashed?: boolean;
  points: Point[];
}

const colours = 10;

export function colour(index: number): string {
  const own = `var(--series-${index % colours})`;
  return index < colours ? own : `color-mix(in srgb, ${own} 55%, var(--ink))`;
}

export const ink = "var(--ink)";
export const grey = "var(--series-grey)";

/** The points that have a value. */
export function points<T>(items: readonly T[], read: (item: T, index: number) => [x: Figure, y: Figure | Interval]): Point[] {
  return items.flatMap((item, index): Point[] => {
    const [x, y] = read(item, index);
    if (typeof x !== "number" || y === null || y === undefined) return [];
    if (typeof y === "number") return [{ x, y }];
    return typeof y.mean === "number" ? [{ x, y: y.mean, lo: y.ci_lo ?? undefined, hi: y.ci_hi ?? undefined }] : [];
  });
}

/** Gains are piled upward from zero, and losses downward. */
export function stacked(series: Series[]): Series[] {
  const [gains, losses] = [new Map<number, number>(), new Map<number, number>()];
  const pile = (point: Point): Point => {
    const heights = point.y < 0 ? losses : gains;
    const base = heights.get(point.x) ?? 0;
    heights.set(point.x, base + point.y);
    return { ...point, base };
  };
  return series.map((one) => (one.kind === "area" || one.kind === "column" ? { ...one, points: one.points.map(pile) } : one));
}
