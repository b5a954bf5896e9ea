import type { ComponentChildren, VNode } from "preact";
import { useAnswer } from "../../api/answer";
import type { Schemas } from "../../api/types";
import { FileButton } from "../../files/FileButton";
import { openFiles } from "../../files/open";
import { link } from "../../state/place";
import { Select } from "../../ui/fields";
import { Callout, Empty, Page } from "../../ui/layout";
import { Result } from "../../ui/Result";
import { dataSettings, dataset } from "../data/state";
import { inputsKey } from "../fit/state";
import { currentModel, download, type Model, modelJob, models, select } from "./library";

/** A model, and its report on all of its data. */
export interface Opened {
  model: Model;
  report: Schemas["MixReport"];
}

export function OpenModelButton({ primary }: { primary?: boolean }): VNode {
  return (
    <FileButton multiple primary={primary} accept=".reachmix" onFiles={openFiles}>
      Open a saved model
    </FileButton>
  );
}

function OutOfDate({ model }: { model: Model }): VNode | null {
  const key = inputsKey();
  if (!model.inputs || model.inputs === key) return null;
  const current = key && models.value.find((other) => other.inputs === key);
  return (
    <Callout tone="doubt" title="Out of date">
      <p>
        {model.study === dataSettings.value.study
          ? "The data, settings or experiments have changed since this model was fitted."
          : "This model is of other data than the files that you have now."}
      </p>
      <div class="actions">
        {current ? (
          <button type="button" onClick={() => select(current)}>
            Switch to {current.name}
          </button>
        ) : (
          <a class="button" href={link("measure", "fit")}>
            Fit again
          </a>
        )}
      </div>
    </Callout>
  );
}

function Report({ model, children }: { model: Model; children: (opened: Opened) => ComponentChildren }): VNode {
  const answer = useAnswer(modelJob(model, "/v1/mmm/analyze", {}));
  return <Result of={answer}>{(report) => children({ model, report })}</Result>;
}

interface Props {
  title: string;
  lead: string;
  children: (opened: Opened) => ComponentChildren;
}

/** The page of a step that reads the current model. */
export function WithModel({ title, lead, children }: Props): VNode {
  const model = currentModel.value;
  if (!model) {
    return (
      <Page title={title} lead={lead}>
        <Empty title="This step needs a model">
          <div class="actions">
            <a class="button primary" href={link("measure", dataset.value ? "fit" : "data")}>
              {dataset.value ? "Fit one" : "Start from your data"}
            </a>
            <OpenModelButton />
          </div>
        </Empty>
      </Page>
    );
  }
  const choose = (id: string): void => select(models.value.find(({ file }) => file.id === id) ?? model);
  const actions = (
    <>
      {models.value.length > 1 && (
        <Select
          bare
          label="Model"
          value={model.file.id}
          options={models.value.map(({ file, name }) => [file.id, name])}
          onChange={choose}
        />
      )}
      <button type="button" onClick={() => download(model)}>
        Download the model
      </button>
    </>
  );
  return (
    <Page title={title} lead={lead} actions={actions}>
      <OutOfDate model={model} />
      <Report key={model.file.id} model={model}>
        {children}
      </Report>
    </Page>
  );
}
