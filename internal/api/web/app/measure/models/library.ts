import { batch, computed } from "@preact/signals";
import { ask } from "../../api/client";
import { job } from "../../api/job";
import type { Job, RequestOf, Route, Upload } from "../../api/types";
import { budget, freshBudget } from "../../budget/state";
import { save, stem, uploadOf } from "../../files/upload";
import { newId, stored } from "../../state/stored";
import { freshView, view } from "../effects/state";
import { testLimits } from "../test/state";

export interface Model {
  name: string;
  added: number;
  file: Upload;
  study: string;
  /** What it was fitted from, if that was done here. */
  inputs?: string;
}

export const models = stored<Model[]>("models", []);
const currentId = stored<string | undefined>("current model", undefined);

export const currentModel = computed(() => models.value.find((model) => model.file.id === currentId.value));

export function fileOf({ name, file }: Model): Upload {
  return { ...file, name: `${name}.reachmix` };
}

export function download(model: Model): void {
  save(model.file.blob, fileOf(model).name);
}

export function modelJob<R extends Route>(model: Model, route: R, request: RequestOf<R>): Job<R> {
  return job(route, request, [["saved_model", fileOf(model)]]);
}

/** The amounts and dates chosen for one business mean nothing for another. */
export function select(model: Model): void {
  batch(() => {
    if (model.study !== currentModel.value?.study) {
      budget.value = freshBudget;
      view.value = freshView;
      testLimits.value = {};
    }
    currentId.value = model.file.id;
  });
}

function add(model: Model): void {
  const same = models.value.find(({ file }) => file.id === model.file.id);
  if (same) models.value = models.value.filter((other) => other !== same);
  let name = same?.name ?? model.name;
  for (let number = 2; models.value.some((other) => other.name === name); number++) name = `${model.name} ${number}`;
  batch(() => {
    select(model);
    models.value = [{ ...model, name }, ...models.value];
  });
}

export function addFitted(name: string, base64: string, study: string, inputs: string | undefined): void {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  add({ name, added: Date.now(), file: uploadOf(name, bytes), study, inputs });
}

export async function takeModel(file: Upload): Promise<void> {
  const model = { name: stem(file.name), added: Date.now(), file, study: newId() };
  await ask(modelJob(model, "/v1/mmm/analyze", {})); // A file that is no model is refused before it is kept.
  add(models.value.find((kept) => kept.file.id === file.id) ?? model);
}
