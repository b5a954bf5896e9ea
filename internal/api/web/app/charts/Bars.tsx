import { extent } from "d3-array";
import type { ComponentChildren, VNode } from "preact";
import type { Figure, Formatter } from "../words/format";
import { Legend } from "./Legend";

export interface Bar {
  value: Figure;
  colour: string;
  /** Where it starts, in a waterfall. */
  from?: number;
  lo?: Figure;
  hi?: Figure;
  text?: string;
}

export interface BarRow {
  name: string;
  badge?: ComponentChildren;
  bars: Bar[];
}

interface Props {
  label: string;
  rows: BarRow[];
  format: Formatter;
  legend?: { name: string; colour: string }[];
  reference?: { value: number; name: string };
}

/** Horizontal bars with their figures beside them, and whiskers where a bar has a range. */
export function Bars({ label, rows, format, legend, reference }: Props): VNode {
  const ends = rows.flatMap((row) => row.bars).flatMap(({ value, from = 0, lo, hi }) => [from, from + (value ?? 0), lo ?? 0, hi ?? 0]);
  const [least = 0, most = 1] = extent([0, reference?.value ?? 0, ...ends]);
  const along = (value: number): string => `${(100 * (value - least)) / (most - least || 1)}%`;
  const span = (a: number, b: number): { left: string; width: string } => ({
    left: along(Math.min(a, b)),
    width: along(least + Math.abs(b - a)),
  });
  return (
    <figure class="bars" aria-label={label}>
      {legend && <Legend entries={legend} />}
      <ul>
        {rows.map(({ name, badge, bars }, row) => (
          <li key={row}>
            <span class="name">
              {name} {badge}
            </span>
            {bars.map(({ value, from = 0, lo, hi, colour, text }, index) => {
              const ranged = typeof lo === "number" && typeof hi === "number";
              return [
                <span class="track" key={`track ${index}`}>
                  <i class="bar" style={{ ...span(from, from + (value ?? 0)), background: colour }} />
                  {ranged && <i class="whisker" style={span(lo, hi)} />}
                  {reference && <i class="reference" style={{ left: along(reference.value) }} />}
                </span>,
                <span class="value" key={`value ${index}`}>
                  {legend && <span class="unseen">{legend[index]?.name} </span>}
                  {text ?? format(value)} {ranged && <small>{`${format(lo)} to ${format(hi)}`}</small>}
                </span>,
              ];
            })}
          </li>
        ))}
      </ul>
      {reference && <figcaption>The dashed line is {reference.name}.</figcaption>}
    </figure>
  );
}

/** Steps that each start where the last ended, and their sum. */
export function waterfall(
  steps: { name: string; value: Figure; colour: string; text?: string }[],
  total: string,
  colour: string,
): BarRow[] {
  let sum = 0;
  const rows = steps.map(({ name, ...bar }): BarRow => {
    const from = sum;
    sum += bar.value ?? 0;
    return { name, bars: [{ ...bar, from }] };
  });
  return [...rows, { name: total, bars: [{ value: sum, colour }] }];
}
