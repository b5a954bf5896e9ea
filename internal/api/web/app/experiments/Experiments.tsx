import type { VNode } from "preact";
import { useAnswer } from "../api/answer";
import { job, pointer } from "../api/job";
import type { Job } from "../api/types";
import { FileButton, tableFiles } from "../files/FileButton";
import { openFiles } from "../files/open";
import { distinct, paidChannels, useJoined } from "../measure/data/joined";
import { dataSettings, dataset } from "../measure/data/state";
import { currentModel } from "../measure/models/library";
import { Next } from "../measure/Next";
import { link } from "../state/place";
import { bind, patch } from "../state/stored";
import { DateField, Faults, NumberField } from "../ui/fields";
import { Card, Empty, Page } from "../ui/layout";
import { Result } from "../ui/Result";
import { Beliefs } from "./Beliefs";
import { ExperimentCard } from "./ExperimentCard";
import { Imported } from "./Imported";
import { saveTemplate } from "./import";
import { addExperiment, asRequest, type Experiment, experiments, history, lacks } from "./state";

function channelsOf(tests: Experiment[]): string[] {
  return [...new Set(tests.flatMap((test) => test.channels))];
}

/** The tests are weighed against the loaded data, or else against totals that the user types. */
function priorsJob(tests: Experiment[]): Job<"/v1/calibration/priors"> | undefined {
  if (tests.length === 0) return undefined;
  const data = dataset.value;
  const request = { experiments: tests.map((test) => asRequest(test, !!data && dataSettings.value.counted)), output: { curves: true } };
  if (data) return job("/v1/calibration/priors", { ...data.request, ...request }, data.parts);
  const { start, end, spend } = history.value;
  const channels = channelsOf(tests).flatMap((name) => (spend[name] === undefined ? [] : [{ name, spend: spend[name] }]));
  if (!start || !end || channels.length < channelsOf(tests).length) return undefined;
  return job("/v1/calibration/priors", { totals: { start, end, channels }, ...request });
}

function HistoryCard({ channels }: { channels: string[] }): VNode {
  const { spend } = history.value;
  return (
    <Card
      title="The history that they speak for"
      note="The span of your mix model, and each channel's spend in it. With data loaded under “Measure and budget”, this is known."
    >
      <div class="fields">
        <DateField label="First week" at="/totals/start" {...bind(history, "start")} />
        <DateField label="Last week" at="/totals/end" {...bind(history, "end")} />
        {channels.map((name, place) => (
          <NumberField
            key={name}
            label={`Total spend on ${name}`}
            at={pointer("totals", "channels", place)}
            value={spend[name]}
            onChange={(total) => patch(history, { spend: { ...spend, [name]: total } })}
          />
        ))}
      </div>
    </Card>
  );
}

export function Experiments(): VNode {
  const all = experiments.value;
  const ready = all.filter((test) => test.used && test.channels.length === 1 && lacks(test).length === 0);
  const answer = useAnswer(priorsJob(ready));
  const joined = useJoined();
  const actions = (
    <>
      <button type="button" class={all.length > 0 ? undefined : "primary"} onClick={() => addExperiment({})}>
        Add a test
      </button>
      {currentModel.value && (
        <a class="button" href={link("measure", "test")}>
          Which test next?
        </a>
      )}
      <FileButton multiple accept={`${tableFiles},.json`} onFiles={(files) => openFiles(files, "experiments")}>
        Choose a file
      </FileButton>
    </>
  );
  return (
    <Page
      title="Experiments"
      lead="Enter geo tests and lift studies. They settle what history alone cannot."
      actions={all.length > 0 && actions}
    >
      <Imported />
      {all.length === 0 ? (
        <Empty title="No tests yet">
          <p>Type a test's result, or drop in a table of tests or a Meridian GeoX analysis.</p>
          <div class="actions">{actions}</div>
          <button type="button" class="quiet" onClick={saveTemplate}>
            Download an example table
          </button>
        </Empty>
      ) : (
        <Faults.Provider value={answer.faults}>
          {all.map((test) => (
            <ExperimentCard
              key={test.id}
              test={test}
              at={pointer("experiments", ready.indexOf(test))}
              channels={joined.job ? paidChannels(joined.reply) : []}
              regions={joined.job && joined.reply?.data.columns?.geo ? distinct(joined.reply, joined.reply.data.columns.geo) : []}
              countedModel={!!joined.job && dataSettings.value.counted}
            />
          ))}
          {!joined.job && ready.length > 0 && <HistoryCard channels={channelsOf(ready)} />}
          {answer.job && (
            <Result of={answer} name="experiments">
              {(result) => <Beliefs result={result} />}
            </Result>
          )}
          {joined.job && <Next step="fit" label="Fit the model with these tests" />}
        </Faults.Provider>
      )}
    </Page>
  );
}
