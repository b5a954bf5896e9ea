import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  undo?: () => void;
}

/** A passing word about what was just done. */
export const notice = signal<Notice | undefined>(undefined);

export function notify(text: string, undo?: () => void): void {
  notice.value = { text, undo };
}
