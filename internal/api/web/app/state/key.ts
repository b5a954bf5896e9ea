import { effect, signal } from "@preact/signals";

const storedAs = "reachmix-key";

/** The API key outlives a reload, but not the tab. */
export const apiKey = signal(sessionStorage.getItem(storedAs) ?? "");
export const keyWanted = signal(false);

effect(() => (apiKey.value ? sessionStorage.setItem(storedAs, apiKey.value) : sessionStorage.removeItem(storedAs)));
