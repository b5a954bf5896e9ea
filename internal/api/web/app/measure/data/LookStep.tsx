import { mean, rollups, sum } from "d3-array";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { timeAxis } from "../../charts/frame";
import { Plot } from "../../charts/Plot";
import { colour, grey, ink, type Point, points } from "../../charts/series";
import { namesAsOptions, Select } from "../../ui/fields";
import { Card, More, Page, Stat, Stats } from "../../ui/layout";
import { Result } from "../../ui/Result";
import { amount, day, full, inCurrency, whole } from "../../words/format";
import { Next } from "../Next";
import { Findings } from "./Findings";
import { cellsOf, distinct, type Joined, periodsOf, totalOf, useJoined } from "./joined";
import { NoData } from "./NoData";
import { Undecided } from "./Undecided";

/** One column over time, in one region or over all of them. */
function overTime(joined: Joined, column: string | undefined, region: string | undefined, combine: typeof mean = sum): Point[] {
  const { time = "time", geo } = joined.data.columns ?? {};
  const [times, regions] = [cellsOf(joined, time), cellsOf(joined, geo)];
  const cells = cellsOf(joined, column).flatMap((value, row) =>
    typeof value === "number" && (!region || regions[row] === region) ? [{ value, time: Date.parse(String(times[row])) }] : [],
  );
  const periods = rollups(
    cells,
    (own) => combine(own, (cell) => cell.value),
    (cell) => cell.time,
  );
  return points(periods, (period) => period).sort((a, b) => a.x - b.x);
}

function Charts({ joined }: { joined: Joined }): VNode {
  const [region, setRegion] = useState<string>();
  const { columns = {}, channels = [], currency, kpi_type } = joined.data;
  const { kpi = "kpi", controls = [], non_media_treatments: levers = [] } = columns;
  const [regions, periods] = [distinct(joined, columns.geo), periodsOf(joined)];
  const money = inCurrency(currency);
  const result = kpi_type === "revenue" ? money : amount;
  const chooseRegion = regions.length > 1 && (
    <Select<string | undefined>
      bare
      label="Region"
      value={region}
      options={[[undefined, "All regions"], ...namesAsOptions(regions)]}
      onChange={setRegion}
    />
  );
  return (
    <>
      <Stats>
        <Stat label="Periods" value={whole(periods.length)} note={`${day(periods[0] ?? "")} to ${day(periods.at(-1) ?? "")}`} />
        <Stat label={`Total of “${kpi}”`} value={result(totalOf(joined, kpi))} />
        <Stat
          label="Media spend"
          value={money(sum(channels, (channel) => totalOf(joined, channel.spend)))}
          note="compare it with your books"
        />
        {regions.length > 1 && <Stat label="Regions" value={whole(regions.length)} />}
      </Stats>
      <Undecided />
      <Findings />
      <Card title={`“${kpi}” over time`} actions={chooseRegion}>
        <Plot
          label={`${kpi} over time`}
          x={timeAxis}
          y={result}
          series={[{ name: kpi, kind: "line", colour: ink, points: overTime(joined, kpi, region) }]}
        />
      </Card>
      <Card title="Media over time" note="A model learns most from channels whose spend goes up and down, and not in step.">
        <div class="multiples">
          {channels.map(({ name, spend, impressions, reach }, index) => (
            <div key={name}>
              <h3>
                {name} <small>{spend ? money(totalOf(joined, spend)) : "unpaid"}</small>
              </h3>
              <Plot
                label={`${name} over time`}
                height={150}
                x={timeAxis}
                y={spend ? money : amount}
                series={[{ name, kind: "area", colour: colour(index), points: overTime(joined, spend ?? impressions ?? reach, region) }]}
              />
            </div>
          ))}
        </div>
        {controls.length + levers.length > 0 && (
          <More title="Other influences over time">
            <div class="multiples">
              {[...levers, ...controls].map((name) => (
                <div key={name}>
                  <h3>{name}</h3>
                  <Plot
                    label={`${name} over time`}
                    floating
                    height={130}
                    x={timeAxis}
                    y={full}
                    yTick={amount}
                    series={[{ name, kind: "line", colour: grey, points: overTime(joined, name, region, mean) }]}
                  />
                </div>
              ))}
            </div>
          </More>
        )}
      </Card>
    </>
  );
}

export function LookStep(): VNode {
  const joined = useJoined();
  return (
    <Page title="A look at the data" lead="Slips are cheapest to catch before the fit.">
      {joined.job ? (
        <>
          <Result of={joined} name="joined data">
            {(reply) => <Charts joined={reply} />}
          </Result>
          <Next step="fit" label="Go on to the fit" />
        </>
      ) : (
        <NoData />
      )}
    </Page>
  );
}
