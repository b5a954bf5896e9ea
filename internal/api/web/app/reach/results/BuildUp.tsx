import type { VNode } from "preact";
import type { Schemas } from "../../api/types";
import { Plot } from "../../charts/Plot";
import { colour, points, type Series } from "../../charts/series";
import { Card } from "../../ui/layout";
import { Warnings } from "../../ui/Result";
import { Table } from "../../ui/Table";
import { amount, full, share, shareTick } from "../../words/format";

const levelsShown = 5;

export function BuildUp({ curve }: { curve: Schemas["BuildUp"] }): VNode {
  const priced = curve.points.every((point) => point.cost !== null);
  const along = (point: Schemas["CurvePoint"]): number => (priced ? (point.cost ?? 0) : point.grp);
  const levels = Math.min(levelsShown, curve.points.at(-1)?.at_least.length ?? 0);
  const series = Array.from(
    { length: levels },
    (_, level): Series => ({
      name: `${level + 1}+ contacts`,
      kind: "line",
      colour: colour(level),
      points: [{ x: 0, y: 0 }, ...points(curve.points, (point) => [along(point), point.at_least[level]])],
    }),
  );
  const describe = (x: number): string => {
    const added = curve.points.find((point) => along(point) === x)?.vehicle;
    return `${full(x)}${priced ? " spent" : " GRPs"}${added ? `, after ${added}` : ""}`;
  };
  return (
    <>
      <Warnings warnings={curve.warnings} />
      <Card title="How reach builds up" note="The plan is bought step by step, with the most useful step first.">
        <Plot
          label="Build-up of reach"
          height={320}
          x={{ format: amount, title: priced ? "Cost" : "GRPs", describe }}
          y={share}
          yTick={shareTick}
          series={series}
        />
      </Card>
      <Card title="What each line adds">
        <Table
          label="What each line adds"
          rows={[...curve.vehicles, ...(curve.channels ?? [])]}
          columns={[
            { head: "Line", cell: (line) => line.name },
            { head: "Reach by itself", cell: (line) => share(line.reach.probability) },
            { head: "Lost without it", cell: (line) => share(line.exclusive_reach.probability) },
            { head: "One more step adds", cell: (line) => shareTick(line.marginal_reach.probability) },
          ]}
        />
      </Card>
    </>
  );
}
