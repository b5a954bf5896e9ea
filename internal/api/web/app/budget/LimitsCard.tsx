import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { pointer } from "../api/job";
import type { Schemas } from "../api/types";
import type { Opened } from "../measure/models/WithModel";
import { grainOf } from "../measure/words";
import { patch, replaced } from "../state/stored";
import { DateField, Faults, NumberField, namesAsOptions, Select } from "../ui/fields";
import { Card, More, Remove } from "../ui/layout";
import { amount } from "../words/format";
import { plain } from "../words/plain";
import { namesOf } from "./jobs";
import { budget, type ChannelTerms, type Limits, type PeriodLimit } from "./state";

interface RangeProps {
  name: string;
  at: string;
  limits: Limits | undefined;
  /** The limits that hold while the fields are empty. */
  usual?: Limits;
  onChange: (limits: Limits) => void;
}

function Range({ name, at, limits = {}, usual = {}, onChange }: RangeProps): VNode {
  const hint = (value: number | undefined, none: string): string => (value === undefined ? none : amount(value));
  return (
    <fieldset class="range">
      <legend>{name}</legend>
      <NumberField
        bare
        label={`Least for ${name}`}
        at={at}
        placeholder={hint(usual.lower, "Least")}
        value={limits.lower}
        onChange={(lower) => onChange({ lower })}
      />
      <span>to</span>
      <NumberField
        bare
        label={`Most for ${name}`}
        placeholder={hint(usual.upper, "Most")}
        value={limits.upper}
        onChange={(upper) => onChange({ upper })}
      />
    </fieldset>
  );
}

function PeriodLimits(opened: Opened): VNode {
  const { periodLimits } = budget.value;
  const { noun } = grainOf(opened.report);
  const change = (place: number, part: PeriodLimit): void => patch(budget, { periodLimits: replaced(periodLimits, place, part) });
  return (
    <More title={`Limits by ${noun}`} open={periodLimits.length > 0}>
      {periodLimits.map((limit, place) => (
        <div class="item" key={place}>
          <div class="stack">
            <Select<string | undefined>
              label="Channel"
              options={[[undefined, "All together"], ...namesAsOptions(namesOf(opened))]}
              value={limit.channel}
              onChange={(channel) => change(place, { channel })}
            />
            <DateField label="From" value={limit.start} onChange={(start) => change(place, { start })} />
            <DateField label="To" value={limit.end} onChange={(end) => change(place, { end })} />
            <Range
              name={`Each ${noun}`}
              at={pointer("optimization", "period_bounds", place)}
              limits={limit}
              onChange={(part) => change(place, part)}
            />
          </div>
          <Remove what="this limit" onClick={() => patch(budget, { periodLimits: periodLimits.toSpliced(place, 1) })} />
        </div>
      ))}
      <button type="button" onClick={() => patch(budget, { periodLimits: [...periodLimits, {}] })}>
        Add a limit
      </button>
    </More>
  );
}

export function LimitsCard({ bounds, ...opened }: Opened & { bounds?: Schemas["ChannelBounds"][] }): VNode {
  const { channels, regions, window, byRegion, byPeriod } = budget.value;
  const change = (name: string, part: ChannelTerms): void =>
    patch(budget, { channels: { ...channels, [name]: { ...channels[name], ...part } } });
  const names = namesOf(opened);
  const clash = useContext(Faults).find((fault) => fault.detail.includes("bounds") && !/bounds\/./.test(fault.pointer));
  return (
    <Card title="Limits" note="The least and the most for each channel.">
      {clash && <small class="error">{plain(clash.detail)}</small>}
      {names.map((name) => (
        <Range
          key={name}
          name={name}
          at={pointer("optimization", "bounds", name)}
          limits={channels[name]}
          usual={bounds?.find((own) => own.name === name)}
          onChange={(part) => change(name, part)}
        />
      ))}
      <div class="folds">
        {window === "coming" && (
          <More title="Changes in media prices" open={names.some((name) => channels[name]?.inflation)}>
            <div class="pair">
              {names.map((name) => (
                <NumberField
                  key={name}
                  label={name}
                  at={pointer("future", "cost_change", name)}
                  percent
                  placeholder="0"
                  value={channels[name]?.inflation}
                  onChange={(inflation) => change(name, { inflation })}
                />
              ))}
            </div>
          </More>
        )}
        {byRegion && (
          <More title="Limits by region" open={Object.keys(regions).length > 0}>
            {opened.report.model.geos.map((name) => (
              <Range
                key={name}
                name={name}
                at={pointer("optimization", "geo_bounds", name)}
                limits={regions[name]}
                onChange={(part) => patch(budget, { regions: { ...regions, [name]: { ...regions[name], ...part } } })}
              />
            ))}
          </More>
        )}
        {byPeriod && <PeriodLimits {...opened} />}
      </div>
    </Card>
  );
}
