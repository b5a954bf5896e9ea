import type { VNode } from "preact";
import { pointer } from "../../api/job";
import { type Fault, faultsAt } from "../../api/refusal";
import { changeExperiment, experiments, lacks, titleOf } from "../../experiments/state";
import { link } from "../../state/place";
import { CurlButton } from "../../ui/Downloads";
import { Check, Faults } from "../../ui/fields";
import { Card, Page } from "../../ui/layout";
import { Refused, Result, Working } from "../../ui/Result";
import { listed } from "../../words/format";
import { plain } from "../../words/plain";
import { type Joined, paidChannels, useJoined } from "../data/joined";
import { NoData } from "../data/NoData";
import { currentModel } from "../models/library";
import { Assumptions } from "./Assumptions";
import { fit, fitJob, inputsKey, refused, running } from "./state";

const phases: Record<string, string> = { warmup: "Finding its bearings", sampling: "Weighing the possible answers" };

function ExperimentsCard({ joined, faults }: { joined: Joined; faults: Fault[] }): VNode {
  const channels = paidChannels(joined);
  const used = experiments.value.filter((test) => test.used);
  const edit = (
    <a class="button" href={link("experiments")}>
      {experiments.value.length > 0 ? "Edit experiments" : "Add an experiment"}
    </a>
  );
  return (
    <Card title="Experiments" note="History alone cannot tell cause from coincidence. A geo test or a lift study can." actions={edit}>
      {experiments.value.map((test) => {
        const stranger = test.channels.find((name) => !channels.includes(name));
        const fault = faultsAt(faults, pointer("calibration", "experiments", used.indexOf(test)))[0];
        const missing = lacks(test);
        const trouble = stranger
          ? `These data have no paid channel called “${stranger}”.`
          : missing.length > 0
            ? `It still needs ${listed(missing)}.`
            : fault && plain(fault.detail);
        return (
          <div class="field" key={test.id}>
            <Check label={titleOf(test)} value={test.used} onChange={(isUsed) => changeExperiment(test.id, { used: isUsed })} />
            {test.used && trouble && <small class="error">{trouble}</small>}
          </div>
        );
      })}
    </Card>
  );
}

function Form({ joined }: { joined: Joined }): VNode {
  const [job, run] = [fitJob(joined), running.value];
  const refusal = refused.value?.key === inputsKey() ? refused.value?.refusal : undefined;
  const faults = refusal?.faults ?? [];
  const start = (): void => {
    if (job) void fit({ ...job, request: { ...job.request, options: refusal?.needs } });
  };
  const isFitted = currentModel.value?.inputs === inputsKey();
  return (
    <Faults.Provider value={faults}>
      <Assumptions joined={joined} faults={faults} />
      <ExperimentsCard joined={joined} faults={faults} />
      {refusal && <Refused refusal={refusal} retry={start} />}
      {run && <Working label={phases[run.progress?.phase ?? ""] ?? "Fitting"} progress={run.progress} />}
      <div class="actions next">
        <CurlButton job={job} />
        {run && (
          <button type="button" onClick={() => run.control.abort()}>
            Stop
          </button>
        )}
        {isFitted ? (
          <a class="button primary" href={link("measure", "trust")}>
            Fitted as shown. See the verdict <span aria-hidden="true">→</span>
          </a>
        ) : (
          <button type="button" class="primary" disabled={!!run} onClick={start}>
            Fit the model
          </button>
        )}
      </div>
    </Faults.Provider>
  );
}

export function FitStep(): VNode {
  const joined = useJoined();
  return (
    <Page title="Fit the model" lead="It takes a moment. Each fit is kept, so you can try other choices and compare.">
      {joined.job ? <Result of={joined}>{(reply) => <Form joined={reply} />}</Result> : <NoData />}
    </Page>
  );
}
