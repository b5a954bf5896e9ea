import type { VNode } from "preact";
import { undoably } from "../state/stored";
import { Check, DateField, NumberField, namesAsOptions, Select, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { listed } from "../words/format";
import { Scope } from "./Scope";
import { changeExperiment, type Experiment, experiments, lacks, titleOf } from "./state";

interface Props {
  test: Experiment;
  /** Its place in the request, if it is in it. */
  at: string;
  channels: string[];
  regions: string[];
  countedModel: boolean;
}

export function ExperimentCard({ test, at, channels, regions, countedModel }: Props): VNode {
  const field = <K extends keyof Experiment>(
    name: K,
    place?: string,
  ): { value: Experiment[K]; onChange: (value: Experiment[K]) => void; at?: string } => ({
    value: test[name],
    onChange: (value) => changeExperiment(test.id, { [name]: value }),
    at: place && `${at}/${place}`,
  });
  const remove = (): void =>
    undoably(`${titleOf(test)} was removed.`, () => (experiments.value = experiments.value.filter(({ id }) => id !== test.id)));
  const actions = (
    <>
      <Check label="Use it" value={test.used} onChange={(used) => changeExperiment(test.id, { used })} />
      <button type="button" class="quiet" onClick={remove}>
        Remove<span class="unseen"> {titleOf(test)}</span>
      </button>
    </>
  );
  const missing = lacks(test);
  const joint = test.channels.length > 1 ? "A joint test goes into the fit, which alone can share its result out." : undefined;
  const note = missing.length > 0 ? `It still needs ${listed(missing)}.` : joint;
  const channel = {
    label: "Channel",
    at: `${at}/channel`,
    value: test.channels[0],
    onChange: (name?: string) =>
      changeExperiment(test.id, { channels: name ? [name, ...test.channels.slice(1).filter((other) => other !== name)] : [] }),
  };
  return (
    <Card title={titleOf(test)} note={note} actions={actions}>
      <div class="fields">
        {channels.length > 0 ? (
          <Select<string | undefined>
            {...channel}
            options={[[undefined, "Choose…"], ...namesAsOptions([...new Set([...channels, ...test.channels])])]}
          />
        ) : (
          <TextField {...channel} />
        )}
        <TextField label="Name" placeholder="Optional" {...field("name")} />
        {test.form === "geox" ? (
          <Select<string | undefined>
            label="Cell of the GeoX analysis"
            options={namesAsOptions(Object.keys(test.geox?.results ?? {}))}
            {...field("cell", "cell")}
          />
        ) : (
          <>
            <DateField label="First day" {...field("start", "start")} />
            <DateField label="Last day" {...field("last", "end")} />
            <Select<Experiment["direction"]>
              label="The test"
              options={[
                ["less", "Cut spend"],
                ["more", "Added spend"],
              ]}
              {...field("direction", "direction")}
              value={test.direction ?? "less"}
            />
            <NumberField label="Usual spend" hint="In those days and places." {...field("spend", "spend")} />
          </>
        )}
      </div>
      <div class="fields">
        {test.form !== "geox" && (
          <Select<Experiment["form"]>
            label="The result is"
            options={[
              ["lift", "Lift and range"],
              ["roi", "ROI and error"],
            ]}
            {...field("form")}
          />
        )}
        {test.form === "lift" && (
          <>
            <NumberField label="Lift" hint="What the spend brought in." {...field("lift", "lift")} />
            <NumberField label="Low end" {...field("low", "lift_interval")} />
            <NumberField label="High end" {...field("high")} />
            <NumberField label="Confidence" percent {...field("confidence", "confidence_level")} />
          </>
        )}
        {test.form === "roi" && (
          <>
            <NumberField label="ROI" hint="Brought in for each 1 spent." {...field("roi", "point_estimate")} />
            <NumberField label="Standard error" {...field("error", "standard_error")} />
          </>
        )}
        {test.form !== "geox" && (
          <NumberField
            label="Change in spend"
            placeholder={test.form === "roi" ? "All of it" : undefined}
            hint="What the test cut or added."
            {...field("change", "incremental_spend")}
          />
        )}
        {countedModel && (
          <Select<boolean | undefined>
            label="It measured"
            options={[
              [undefined, "The counted result"],
              [false, "Money"],
            ]}
            {...field("counted", "kpi_type")}
          />
        )}
      </div>
      {channels.length > 0 && <Scope test={test} at={at} channels={channels} regions={regions} />}
    </Card>
  );
}
