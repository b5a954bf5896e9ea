// @ts-check

/**
 * A call of the API: its route, its JSON request as text, and its files by part name.
 * @typedef {{path: string, request: string, files: Record<string, File>}} Job
 * @typedef {{status: number, detail: string, errors?: {detail: string}[]}} Problem
 * @typedef {{phase: string, done: number, total: number}} Progress
 * @typedef {{key: string, signal: AbortSignal}} Session
 */

/** The service's refusal, with a line for each fault. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor({ status, detail, errors = [] }) {
    super(errors.length > 1 ? errors.map((fault) => fault.detail).join("\n") : detail);
    this.status = status;
  }
}

/**
 * @param {Job} job
 * @param {string} format
 * @param {Session} session
 * @returns {Promise<Response>}
 */
export async function send(job, format, { key, signal }) {
  const body = new FormData();
  body.append("request", new Blob([job.request], { type: "application/json" }));
  for (const [part, file] of Object.entries(job.files)) body.append(part, file);
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  const reply = await fetch(`${job.path}?format=${format}`, { method: "POST", body, headers, signal });
  if (reply.ok) return reply;
  const { status, statusText } = reply;
  throw new Refusal(await reply.json().catch(() => ({ status, detail: `The server answered ${status} ${statusText}.` })));
}

/**
 * Runs a long job, passing its progress on, and gives its result.
 * @param {Job} job
 * @param {Session} session
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Record<string, any>>}
 */
export async function follow(job, session, onProgress) {
  const body = /** @type {ReadableStream} */ ((await send(job, "ndjson", session)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    for (const line of lines) {
      const { progress, result, error } = JSON.parse(line);
      if (error) throw new Refusal(error);
      if (result) return result;
      onProgress(progress);
    }
  }
  throw new Error("The connection ended before the answer came. Try again.");
}

/**
 * The shell command that asks for a job's report.
 * @param {Job} job
 * @param {boolean} withKey
 * @returns {string}
 */
export function curl(job, withKey) {
  /** @type {(word: string) => string} */
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const parts = Object.entries(job.files).map(([part, file]) => `-F ${quoted(`${part}=@"${file.name.replace(/["\\]/g, "\\$&")}"`)}`);
  const options = [
    `curl --fail-with-body ${quoted(`${location.origin}${job.path}?format=html`)} -o report.html`,
    ...(withKey ? ['-H "Authorization: Bearer $REACHMIX_API_KEY"'] : []),
    ...(parts.length ? [...parts, "-F request=@-"] : ["--data-binary @-"]),
  ];
  // No line of valid JSON can be the bare word that ends the here-document.
  return `${options.join(" \\\n  ")} <<'JSON'\n${job.request}\nJSON\n`;
}
