import { signal } from "@preact/signals";

function read(): string[] {
  return location.hash.split("/").slice(1);
}

/** The workspace and its step. They live in the address's fragment, so that Back works and any path prefix does. */
export const place = signal(read());

addEventListener("hashchange", () => {
  place.value = read();
});

export function link(...steps: string[]): string {
  return `#/${steps.join("/")}`;
}

export function go(...steps: string[]): void {
  location.hash = link(...steps);
  place.value = read();
}
