import type { VNode } from "preact";
import { Check, DateField, NumberField } from "../ui/fields";
import { More } from "../ui/layout";
import { changeExperiment, type Experiment } from "./state";

function Ticks({
  legend,
  all,
  chosen,
  onChange,
}: {
  legend: string;
  all: string[];
  chosen: string[];
  onChange: (names: string[]) => void;
}): VNode | null {
  const names = [...new Set([...all, ...chosen])];
  if (names.length === 0) return null;
  return (
    <fieldset class="ticks">
      <legend>{legend}</legend>
      {names.map((name) => (
        <Check
          key={name}
          label={name}
          value={chosen.includes(name)}
          onChange={(on) => onChange(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
        />
      ))}
    </fieldset>
  );
}

interface Props {
  test: Experiment;
  at: string;
  channels: string[];
  regions: string[];
}

/** What only a mix model can make use of. */
export function Scope({ test, at, channels, regions }: Props): VNode {
  const [first, ...others] = test.channels;
  const change = (part: Partial<Experiment>): void => changeExperiment(test.id, part);
  const isSet = others.length > 0 || !!test.regions?.length || (test.coverage ?? test.counting) !== undefined;
  return (
    <More title="Where it ran, and what else changed" open={isSet}>
      <Ticks
        legend="Regions, if it did not run in all"
        all={regions}
        chosen={test.regions ?? []}
        onChange={(chosen) => change({ regions: chosen })}
      />
      {first && (
        <Ticks
          legend="Channels that changed with it"
          all={channels.filter((name) => name !== first)}
          chosen={others}
          onChange={(chosen) => change({ channels: [first, ...chosen] })}
        />
      )}
      <div class="fields">
        <NumberField
          label="Share that took part"
          at={`${at}/coverage`}
          percent
          placeholder="100"
          hint="Of the market, or of those regions."
          value={test.coverage}
          onChange={(coverage) => change({ coverage })}
        />
        <DateField
          label="Last day counted"
          at={`${at}/measured_until`}
          hint="If you know how long the lift was followed."
          value={test.counting}
          onChange={(counting) => change({ counting })}
        />
      </div>
    </More>
  );
}
