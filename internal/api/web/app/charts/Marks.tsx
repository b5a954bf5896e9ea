import type { VNode } from "preact";
import type { Frame } from "./frame";
import type { Point, Series } from "./series";

function Mark({ series: { kind, colour, dashed, points }, frame }: { series: Series; frame: Frame }): VNode {
  const trace = (some: Point[], height: (point: Point) => number): string =>
    some.map((point) => `${frame.x(point.x).toFixed(1)},${frame.y(height(point)).toFixed(1)}`).join(" ");
  const between = (lower: (point: Point) => number, upper: (point: Point) => number): string =>
    `${trace(points, upper)} ${trace(points.toReversed(), lower)}`;
  const [foot, head] = [(point: Point): number => point.base ?? 0, (point: Point): number => (point.base ?? 0) + point.y];
  switch (kind) {
    case "area":
      return <polygon points={between(foot, head)} fill={colour} />;
    case "column":
      return (
        <g fill={colour}>
          {points.map((point) => (
            <rect
              key={point.x}
              x={frame.x(point.x) - frame.columnWidth / 2}
              width={frame.columnWidth}
              y={frame.y(Math.max(foot(point), head(point)))}
              height={Math.abs(frame.y(head(point)) - frame.y(foot(point)))}
            />
          ))}
        </g>
      );
    case "dot":
      return (
        <g fill={colour}>
          {points.map((point) => (
            <circle class="focus" key={point.x} cx={frame.x(point.x)} cy={frame.y(point.y)} r={6} />
          ))}
        </g>
      );
    case "line": {
      const [only] = points;
      if (only && points.length === 1) {
        const { x, y, lo = y, hi = y } = only;
        return (
          <g>
            <line x1={frame.x(x)} x2={frame.x(x)} y1={frame.y(lo)} y2={frame.y(hi)} stroke={colour} stroke-width={2} />
            <circle cx={frame.x(x)} cy={frame.y(y)} r={4} fill={colour} />
          </g>
        );
      }
      const band = between(
        ({ y, lo = y }) => lo,
        ({ y, hi = y }) => hi,
      );
      return (
        <>
          {points[0]?.lo !== undefined && <polygon class="band" points={band} fill={colour} />}
          <polyline
            class={points.length > 80 ? "dense" : undefined}
            points={trace(points, head)}
            stroke={colour}
            stroke-dasharray={dashed ? "5 4" : undefined}
          />
        </>
      );
    }
  }
}

export function Marks({ series, frame }: { series: Series[]; frame: Frame }): VNode {
  return (
    <>
      {series.map((one, index) => (
        <Mark key={index} series={one} frame={frame} />
      ))}
    </>
  );
}
