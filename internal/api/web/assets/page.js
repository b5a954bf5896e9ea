// @ts-check
// The page's flow: a file or an example becomes a job, and a job becomes a report.

import { curl, follow, Refusal, send } from "./client.js";
import { download, element, filledIn, find } from "./dom.js";
import { mappedJob, preset, showTable } from "./mapping.js";

/**
 * @typedef {import("./client.js").Job} Job
 * @typedef {import("./client.js").Session} Session
 * @typedef {{path: string, group: string, summary: string, request: object}} Example
 */

const form = find("#form", HTMLFormElement);
const fileInput = find("#file", HTMLInputElement);
const exampleList = find("#example", HTMLSelectElement);
const requestText = find("#request", HTMLTextAreaElement);
const key = find("#key", HTMLInputElement);
const runButton = find("#run", HTMLButtonElement);
const progress = find("#progress", HTMLProgressElement);
const frame = find("#report", HTMLIFrameElement);
const filePrompt = element("#file-name").textContent;

/** @type {File | undefined} */
let file;
/** The job that the form stands for. @type {Job | undefined} */
let draft;
/** The job whose report is shown, and for a mix model the one that its button leads to. @type {{job: Job, other?: Job} | undefined} */
let shown;
let running = new AbortController();

/**
 * A refusal names an option as the API does, so this says which of the form's fields that is.
 * @param {string} message
 * @returns {string[]}
 */
function fieldsNamedIn(message) {
  const names = new Set([...message.matchAll(/(?:tables\.\w+\.|\bset |, or (?=loyalty))(\w+)/g)].map((match) => match[1]));
  return [...names].flatMap((name) => {
    const label = file && form.querySelector(`[name="${name}"]:enabled`)?.closest("label");
    return label ? [`On this page, ${name} is the field “${label.firstChild?.textContent?.trim()}”.`] : [];
  });
}

/** @param {unknown} [error] */
function showProblem(error) {
  const problem = element("#problem");
  problem.hidden = !error;
  problem.textContent = error instanceof Error ? [error.message, ...fieldsNamedIn(error.message)].join("\n") : "";
  if (error instanceof Refusal && error.status === 401) {
    problem.textContent = key.value ? "The service does not know this API key." : "This service needs an API key.";
    element("#key-field").hidden = false;
    key.focus();
  }
  if (error) problem.scrollIntoView({ block: "nearest" });
}

/**
 * Does one piece of work at a time, showing its progress and any refusal.
 * @param {string} phase
 * @param {(session: Session) => Promise<void>} work
 */
async function attempt(phase, work) {
  running.abort();
  const { signal } = (running = new AbortController());
  showProblem();
  progress.removeAttribute("value");
  element("#phase").textContent = phase;
  element("#working").hidden = false;
  try {
    await work({ key: key.value.trim(), signal });
  } catch (error) {
    if (!signal.aborted) showProblem(error);
  }
  if (signal === running.signal) element("#working").hidden = true;
}

/** @param {Job} [job] */
function setDraft(job) {
  draft = job;
  runButton.disabled = element("#request-details").hidden = !job;
  element("#route").textContent = job?.path ?? "";
  requestText.value = job?.request ?? "";
}

function applyMapping() {
  showProblem();
  try {
    setDraft(file && mappedJob(file));
  } catch (error) {
    setDraft();
    showProblem(error);
  }
}

/**
 * @param {File} [chosen]
 * @param {() => void} [whenMapped]
 */
function useFile(chosen, whenMapped) {
  file = chosen;
  fileInput.value = ""; // Choosing the same file again, once mended, must count as a change.
  element("#file-name").textContent = file?.name ?? filePrompt;
  element("#reading").hidden = !file;
  element("#mapping").hidden = element("#result").hidden = true;
  form.noValidate = !file;
  for (const field of element("#reading").querySelectorAll("input, select")) /** @type {HTMLInputElement} */ (field).value = "";
  setDraft();
  if (!file) return;
  exampleList.value = "";
  inspect(file).then(() => draft && file === chosen && whenMapped?.());
}

/**
 * @param {File} data
 * @returns {Promise<void>}
 */
function inspect(data) {
  const reading = find("#reading", HTMLDetailsElement);
  return attempt("Reading the file", async (session) => {
    const request = JSON.stringify({ tables: { data: filledIn(reading) } });
    try {
      showTable(await (await send({ path: "/v1/tables/inspect", request, files: { data } }, "json", session)).json());
    } catch (error) {
      if (error instanceof Refusal && error.status !== 401) reading.open = true;
      setDraft();
      throw error;
    }
    element("#mapping").hidden = false;
    applyMapping();
  });
}

/**
 * Fits once, and gives the jobs that report on the fit and optimize its budget, both from its saved model.
 * @param {Job} job
 * @param {Session} session
 * @returns {Promise<[Job, Job]>}
 */
async function fit(job, session) {
  const { selection, output, options, ...model } = JSON.parse(job.request);
  const request = JSON.stringify({ ...model, options, output: { saved_model: true } });
  const result = await follow({ ...job, request }, session, ({ phase, done, total }) => {
    element("#phase").textContent = `Fitting: ${phase.replaceAll("_", " ")}`;
    Object.assign(progress, { max: total, value: done });
  });
  const bytes = Uint8Array.from(atob(result.saved_model), (letter) => letter.charCodeAt(0));
  const files = { saved_model: new File([bytes], "model.reachmix") };
  return [
    { path: "/v1/mmm/analyze", request: JSON.stringify({ selection, output, options }, null, 2), files },
    { path: "/v1/mmm/optimize", request: JSON.stringify({ selection, options }, null, 2), files },
  ];
}

/**
 * The command needs its file on disk, where a sample or a saved model is not yet.
 * @param {File} [needed]
 */
function showCurlFile(needed) {
  const link = find("#curl-hint a", HTMLAnchorElement);
  element("#curl-hint").hidden = !needed;
  URL.revokeObjectURL(link.href);
  if (needed) Object.assign(link, { href: URL.createObjectURL(needed), download: needed.name, textContent: needed.name });
}

/**
 * @param {Job} job
 * @param {Job | undefined} other
 * @param {Job} forCurl
 * @param {Session} session
 */
async function showReport(job, other, forCurl, session) {
  frame.srcdoc = await (await send(job, "html", session)).text();
  shown = { job, other };
  element("#curl").textContent = curl(forCurl, session.key !== "");
  showCurlFile(Object.values(forCurl.files)[0]);
  element("#save-model").hidden = element("#next").hidden = !other;
  element("#next").textContent = other?.path.endsWith("optimize") ? "Optimize the budget →" : "← Back to the model";
  element("#result").hidden = false;
}

function run() {
  if (!draft) return;
  const job = { ...draft, request: requestText.value };
  element("#result").hidden = true;
  attempt("Working", async (session) => {
    const [reported, other] = job.path === "/v1/mmm/fit" ? await fit(job, session) : [job];
    await showReport(reported, other, job, session);
  });
}

/** @param {Example[]} examples */
function offer(examples) {
  /** @type {Map<string, HTMLOptGroupElement>} */
  const groups = new Map();
  examples.forEach(({ group, summary }, i) => {
    if (!groups.has(group)) groups.set(group, Object.assign(document.createElement("optgroup"), { label: group }));
    groups.get(group)?.append(new Option(summary, String(i)));
  });
  exampleList.append(...groups.values());
  exampleList.addEventListener("change", () => {
    if (exampleList.value === "") return;
    const { path, request } = examples[Number(exampleList.value)];
    useFile();
    setDraft({ path, request: JSON.stringify(request, null, 2), files: {} });
    run();
  });
}

/** @param {HTMLAnchorElement} link */
async function trySample({ href, dataset: { task, budget } }) {
  const sample = new File([await (await fetch(href)).blob()], href.slice(href.lastIndexOf("/") + 1));
  for (const field of element("#settings").querySelectorAll("input")) field.value = "";
  for (const field of element("#settings").querySelectorAll("select:not(#task)")) /** @type {HTMLSelectElement} */ (field).selectedIndex = 0;
  useFile(sample, () => {
    if (task && budget) preset(task, budget);
    applyMapping();
    run();
  });
}

for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a.sample"))) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    trySample(link).catch(showProblem);
  });
}
fileInput.addEventListener("change", () => fileInput.files?.length && useFile(fileInput.files[0]));
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element("#drop").classList.toggle("over", type === "dragover");
    if (type === "drop") useFile(event.dataTransfer.files[0]);
  });
}
element("#reading").addEventListener("change", () => file && inspect(file));
key.addEventListener("change", () => file && !draft && inspect(file));
element("#mapping").addEventListener("change", applyMapping);
element("#stop").addEventListener("click", () => running.abort());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});

frame.addEventListener("load", () => {
  const body = frame.contentDocument?.body;
  if (!body) return;
  new ResizeObserver(() => (frame.height = String(body.scrollHeight + 1))).observe(body);
  frame.height = String(body.scrollHeight + 1);
  element("#result").scrollIntoView({ behavior: "smooth" });
});
for (const button of element("#result").querySelectorAll("button")) {
  const { format } = button.dataset;
  if (!format) continue;
  button.addEventListener("click", () => attempt("Writing the file", async (session) => {
    if (!shown) return;
    const name = `${shown.job.path.replace("/v1/", "").replaceAll("/", "-")}.${format}`;
    download(await (await send(shown.job, format, session)).blob(), name);
  }));
}
element("#save-model").addEventListener("click", () => {
  const model = shown?.job.files.saved_model;
  if (model) download(model, model.name);
});
element("#save-curl").addEventListener("click", () => download(new Blob([element("#curl").textContent ?? ""]), "report.sh"));
element("#next").addEventListener("click", () => attempt("Working", async (session) => {
  if (shown?.other) await showReport(shown.other, shown.job, shown.other, session);
}));

form.noValidate = true;
fetch("/assets/examples.json").then((reply) => reply.json()).then(offer, showProblem);
