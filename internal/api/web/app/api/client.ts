import { apiKey, keyWanted } from "../state/key";
import { holdsNaN } from "./job";
import { Refusal } from "./refusal";
import type { Job, ReplyOf, Route, Schemas } from "./types";

export type Format = "json" | "ndjson" | "html" | "xlsx" | "csv" | "svg" | "model";

/** Addresses are relative to the page, which a proxy may serve under any path. */
export function address(path: string): string {
  return new URL(`.${path}`, document.baseURI).href;
}

async function fetched(path: string, init: RequestInit = {}): Promise<Response> {
  const headers: HeadersInit = apiKey.value ? { Authorization: `Bearer ${apiKey.value}` } : {};
  const reply = await fetch(address(path), { ...init, headers });
  if (reply.ok) return reply;
  if (reply.status === 401) {
    keyWanted.value = true;
    throw Refusal.saying("unauthorized", "The service needs an API key.");
  }
  if (reply.headers.get("Content-Type")?.includes("problem+json")) throw Refusal.of(await reply.json());
  if (reply.status === 413) throw Refusal.saying("request_too_large", "These files are larger than the service's proxy lets through.");
  throw Refusal.from(reply);
}

export async function get(path: string): Promise<Response> {
  return fetched(path);
}

export async function send(job: Job, format: Format, signal?: AbortSignal): Promise<Response> {
  if (holdsNaN(job.request)) throw Refusal.saying("invalid_request", "A marked field does not hold a number.");
  const body = new FormData();
  body.append("request", new Blob([JSON.stringify(job.request)], { type: "application/json" }));
  for (const [part, upload] of job.parts) body.append(part, upload.blob, upload.name);
  return fetched(`${job.route}?format=${format}`, { method: "POST", body, signal });
}

export async function ask<R extends Route>(job: Job<R>, signal?: AbortSignal): Promise<ReplyOf<R>> {
  return (await send(job, "json", signal)).json();
}

/** Runs a long job, and passes its progress on. */
export async function follow<R extends Route>(
  job: Job<R>,
  signal: AbortSignal,
  onProgress: (progress: Schemas["Progress"]) => void,
): Promise<ReplyOf<R>> {
  const reader = (await send(job, "ndjson", signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const { progress, result, error }: Schemas["StreamLine"] = JSON.parse(line);
      if (error) throw Refusal.of(error);
      if (result) return result as ReplyOf<R>;
      if (progress) onProgress(progress);
    }
  }
  throw Refusal.from("the stream ended early");
}
