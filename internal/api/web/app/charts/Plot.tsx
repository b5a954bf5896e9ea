import { bisectCenter } from "d3-array";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Formatter } from "../words/format";
import { type Axis, frameOf } from "./frame";
import { Legend } from "./Legend";
import { Marks } from "./Marks";
import { type Series, stacked } from "./series";

interface Props {
  label: string;
  series: Series[];
  x: Axis;
  y: Formatter;
  /** For the axis, if it needs fewer digits than the values. */
  yTick?: Formatter;
  height?: number;
  /** Leaves zero off the vertical axis, unless the values come near it. */
  floating?: boolean;
  legend?: boolean;
}

/** On the side with more room, and over the cursor only where a plot is too narrow for both. */
function besideCursor(cursor: number, width: number): { left: string } | { right: string } {
  const [gap, room] = [14, 270];
  const offset = (from: number): string => `${Math.max(0, Math.min(from + gap, width - room))}px`;
  return cursor > width / 2 ? { right: offset(width - cursor) } : { left: offset(cursor) };
}

/** Lines, bands, stacks and columns. The pointer, a touch or the arrow keys show the values at a place. */
export function Plot({ label, series: given, x, y, yTick = y, height = 260, floating, legend = given.length > 1 }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [focus, setFocus] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => requestAnimationFrame(() => setWidth(entry?.contentRect.width ?? 0)));
    if (box.current) observer.observe(box.current);
    setWidth(box.current?.clientWidth ?? 0);
    return () => observer.disconnect();
  }, []);

  const series = stacked(given);
  const frame = frameOf(series, { width, height, x, yTick, floating });
  const { places } = frame;
  const at = focus === undefined ? undefined : places[focus];
  const values = series.flatMap((one) => one.points.filter((point) => point.x === at).map((point) => ({ ...point, series: one })));
  const readings = values.map(({ series, y: value, lo, hi }) => ({
    series,
    text: lo === undefined || hi === undefined ? y(value) : `${y(value)} (${y(lo)} to ${y(hi)})`,
  }));
  const point = (event: PointerEvent): void =>
    setFocus(bisectCenter(places.map(frame.x), event.clientX - (box.current?.getBoundingClientRect().left ?? 0)));
  const step = (event: KeyboardEvent): void => {
    const now = focus ?? 0;
    const next = { ArrowLeft: now - 1, ArrowRight: now + 1, PageUp: now + 10, PageDown: now - 10, Home: 0, End: places.length }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    setFocus(Math.max(0, Math.min(places.length - 1, next)));
  };
  const place = at === undefined ? "" : (x.describe ?? x.format)(at);

  return (
    <figure class="plot">
      {legend && <Legend entries={given} />}
      <div
        ref={box}
        class="plot-area"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={Math.max(0, places.length - 1)}
        aria-valuenow={focus ?? 0}
        aria-valuetext={[place, ...readings.map(({ series, text }) => `${series.name} ${text}`)].join(", ")}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={(event) => event.pointerType === "mouse" && setFocus(undefined)}
        onFocus={() => setFocus((before) => before ?? places.length - 1)}
        onBlur={() => setFocus(undefined)}
        onKeyDown={step}
      >
        <svg width={width} height={height} aria-hidden="true">
          {frame.yTicks.map((tick) => (
            <g key={tick} transform={`translate(0 ${frame.y(tick)})`}>
              <line class={tick === 0 ? "zero" : "rule"} x1={frame.left} x2={frame.right} />
              <text x={frame.left - 8} dy="0.32em" text-anchor="end">
                {yTick(tick)}
              </text>
            </g>
          ))}
          {frame.xTicks.map(([tick, text]) => (
            <text key={tick} x={frame.x(tick)} y={frame.bottom + 18} text-anchor="middle">
              {text}
            </text>
          ))}
          {x.title && (
            <text x={(frame.left + frame.right) / 2} y={height - 4} text-anchor="middle">
              {x.title}
            </text>
          )}
          {width > 0 && <Marks series={series} frame={frame} />}
          {at !== undefined && <line class="cursor" x1={frame.x(at)} x2={frame.x(at)} y1={frame.top} y2={frame.bottom} />}
          {values.map(
            ({ series, x, y }, i) =>
              series.kind === "line" && <circle key={i} class="focus" cx={frame.x(x)} cy={frame.y(y)} r={4} fill={series.colour} />,
          )}
        </svg>
        {at !== undefined && (
          <div class="readout" style={besideCursor(frame.x(at), width)} aria-hidden="true">
            <strong>{place}</strong>
            {readings.map(({ series, text }, i) => (
              <div key={i}>
                <i style={{ background: series.colour }} />
                <span>{series.name}</span>
                <b>{text}</b>
              </div>
            ))}
          </div>
        )}
      </div>
    </figure>
  );
}
