import type { VNode } from "preact";
import { pointer } from "../../api/job";
import { useListing } from "../../api/listing";
import { type Fault, faultsAt } from "../../api/refusal";
import { bind, patch } from "../../state/stored";
import { Check, NumberField, Select } from "../../ui/fields";
import { Card, More } from "../../ui/layout";
import { Table } from "../../ui/Table";
import type { Joined } from "../data/joined";
import { Events } from "./Events";
import { type ChannelBelief, type FitSettings, fitSettings, priorOf } from "./state";

function Beliefs({ joined }: { joined: Joined }): VNode {
  const { channels } = fitSettings.value;
  const lacking = (name: string, end: "low" | "high"): string | undefined => {
    const belief = channels[name] ?? {};
    return belief[end] === undefined && (belief.low ?? belief.high) !== undefined ? "A range needs both ends." : undefined;
  };
  const change = (name: string, part: ChannelBelief): void =>
    patch(fitSettings, { channels: { ...channels, [name]: { ...channels[name], ...part } } });
  return (
    <Table
      label="What you already know"
      rows={joined.data.channels?.filter((channel) => !channel.organic) ?? []}
      columns={[
        { head: "Channel", cell: (channel) => channel.name },
        {
          head: "ROI is at least",
          text: true,
          cell: (channel) => (
            <NumberField
              bare
              label={`Lowest likely ROI of ${channel.name}`}
              at={pointer("spec", "prior", priorOf(channel), channel.name)}
              error={lacking(channel.name, "low")}
              value={channels[channel.name]?.low}
              onChange={(low) => change(channel.name, { low })}
            />
          ),
        },
        {
          head: "And at most",
          text: true,
          cell: ({ name }) => (
            <NumberField
              bare
              label={`Highest likely ROI of ${name}`}
              error={lacking(name, "high")}
              value={channels[name]?.high}
              onChange={(high) => change(name, { high })}
            />
          ),
        },
        {
          head: "Its strength changes over time",
          text: true,
          cell: ({ name }) => (
            <Check
              bare
              label={`The strength of ${name} changes over time`}
              value={channels[name]?.drifting}
              onChange={(drifting) => change(name, { drifting })}
            />
          ),
        },
      ]}
    />
  );
}

const regionNames = new Intl.DisplayNames("en", { type: "region", fallback: "code" });

function Holidays(): VNode {
  const chosen = fitSettings.value.holidays;
  const codes = useListing("/v1/limits")?.holiday_calendars ?? (chosen ? [chosen] : []);
  const options = codes
    .map((code) => [code, code.replace(/^[A-Z]{2}/, (country) => regionNames.of(country) ?? country).replace("-", ", ")] as const)
    .toSorted((a, b) => a[1].localeCompare(b[1]));
  return (
    <Select<string | undefined>
      label="Public holidays of"
      at="/spec/holidays"
      options={[[undefined, "No country"], ...options]}
      {...bind(fitSettings, "holidays")}
    />
  );
}

export function Assumptions({ joined, faults }: { joined: Joined; faults: Fault[] }): VNode {
  const { channels, maxLag, seed, preset } = fitSettings.value;
  const hasBeliefs = Object.values(channels).some((belief) => Object.values(belief).some(Boolean));
  return (
    <Card title="Assumptions" note="The defaults suit most data.">
      <div class="fields">
        <Holidays />
        <NumberField
          label="Periods to hold back"
          at="/spec/holdout"
          placeholder="None"
          hint="The last ones, to test the model on."
          {...bind(fitSettings, "heldOut")}
        />
      </div>
      <div class="folds">
        <Events />
        <More title="What you already know of each channel" open={hasBeliefs || faultsAt(faults, "/spec/prior").length > 0}>
          <p>Give a range that you are 90% sure of, from evidence other than these data. Enter a test's result as an experiment instead.</p>
          <div class="snug">
            <Beliefs joined={joined} />
          </div>
        </More>
        <More title="For specialists" open={(maxLag ?? seed ?? preset) !== undefined}>
          <div class="fields">
            <Select<FitSettings["preset"]>
              label="Model"
              at="/spec/preset"
              options={[
                [undefined, "Standard"],
                ["meridian", "As Google's Meridian"],
              ]}
              {...bind(fitSettings, "preset")}
            />
            <NumberField
              label="Longest carry-over"
              at="/spec/max_lag"
              placeholder="Usual"
              hint="In periods."
              {...bind(fitSettings, "maxLag")}
            />
            <NumberField label="Random seed" at="/sampling/seed" placeholder="0" {...bind(fitSettings, "seed")} />
          </div>
        </More>
      </div>
    </Card>
  );
}
