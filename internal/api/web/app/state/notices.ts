import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  undo?: () => void;
  given: number;
}

/** A passing word about what was just done. */
export const notice = signal<Notice | undefined>(undefined);

export function notify(text: string, undo?: () => void): void {
  notice.value = { text, undo, given: performance.now() };
}

/** A notice belongs to its screen, or to the one that its own action leads to. */
export function leaveNotice(): void {
  if (performance.now() - (notice.value?.given ?? 0) > 1000) notice.value = undefined;
}
