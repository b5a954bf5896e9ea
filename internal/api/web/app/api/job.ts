import type { Job, Part, RequestOf, Route } from "./types";

export function job<R extends Route>(route: R, request: RequestOf<R>, parts: Part[] = []): Job<R> {
  return { route, request, parts };
}

/** Equal for jobs that ask the same. JSON would write NaN, a field that holds no number, as null. */
export function keyOf({ route, request, parts }: Job): string {
  const files = parts.map(([part, upload]) => [part, upload.id]);
  return JSON.stringify([route, request, files], (_, value: unknown) => (Number.isNaN(value) ? "NaN" : value));
}

export function holdsNaN(value: unknown): boolean {
  return Number.isNaN(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsNaN));
}

/** The list, or nothing in place of an empty one. */
export function some<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** An object of the entries that have a value, or nothing if none has. */
export function byName<T>(entries: [string, T | undefined][]): Record<string, T> | undefined {
  const given = entries.filter((entry): entry is [string, T] => entry[1] !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** A JSON Pointer, as refusals name fields. */
export function pointer(...steps: (string | number)[]): string {
  return steps.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}
