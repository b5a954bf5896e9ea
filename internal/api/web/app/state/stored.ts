import { batch, type Signal, signal } from "@preact/signals";
import { clear, createStore, entries, set } from "idb-keyval";
import { apiKey } from "./key";
import { notify } from "./notices";

// Services under different paths of one host keep their work apart.
const store = createStore(`reachmix ${location.pathname}`, "work");

interface Kept {
  state: Signal<unknown>;
  initial: unknown;
}

const kept = new Map<string, Kept>();

/** A signal that the browser keeps. Its name and shape are a stored format: a new shape needs a new name. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const state = signal(initial);
  kept.set(name, { state, initial });
  return state;
}

export function patch<T extends object>(state: Signal<T>, change: Partial<T>): void {
  state.value = { ...state.value, ...change };
}

/** What a form needs to show and change one field of a signal's object. */
export function bind<T extends object, K extends keyof T>(state: Signal<T>, field: K): { value: T[K]; onChange: (value: T[K]) => void } {
  return {
    value: state.value[field],
    onChange: (value) => {
      state.value = { ...state.value, [field]: value };
    },
  };
}

export function replaced<T>(list: T[], index: number, change: Partial<T>): T[] {
  return list.map((item, at) => (at === index ? { ...item, ...change } : item));
}

function warnUnkept(): void {
  notify("This browser is not keeping your work, so a reload would lose it. Download what you need.");
}

/** Reads what was kept, and from then on keeps every change. */
export async function restore(): Promise<void> {
  const found = new Map(await entries<string, unknown>(store).catch(() => []));
  for (const [name, { state }] of kept) {
    if (found.has(name)) state.value = found.get(name);
    let written = state.peek();
    state.subscribe((value) => {
      if (value !== written) set(name, value, store).catch(warnUnkept);
      written = value;
    });
  }
}

export async function forgetEverything(): Promise<void> {
  batch(() => {
    for (const { state, initial } of kept.values()) state.value = initial;
    apiKey.value = "";
  });
  await clear(store);
}

/** Makes a change to the kept work, and offers to take it back. */
export function undoably(notice: string, change: () => void): void {
  const before = [...kept.values()].map(({ state }) => ({ state, value: state.peek() }));
  batch(change);
  const changed = before.filter(({ state, value }) => state.peek() !== value);
  notify(notice, () =>
    batch(() => {
      for (const { state, value } of changed) state.value = value;
    }),
  );
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
