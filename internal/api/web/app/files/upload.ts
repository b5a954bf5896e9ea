import { get } from "../api/client";
import type { Upload } from "../api/types";
import { newId } from "../state/stored";

/** Copies the bytes at once: a browser refuses to read a chosen file again after it changes on disk. */
export async function copyOf(file: File): Promise<Upload> {
  return { id: newId(), name: file.name, blob: new Blob([await file.arrayBuffer()]) };
}

export function textUpload(name: string, text: string): Upload {
  return { id: text, name, blob: new Blob([text], { type: "text/csv" }) };
}

export async function sample(name: string): Promise<File> {
  return new File([await (await get(`/examples/${name}`)).blob()], name);
}

export function stem(name: string): string {
  return name.replace(/\.[^.]+$/, "");
}

export function save(blob: Blob, name: string): void {
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export function csv(rows: string[][], separator = ","): string {
  const field = (text: string): string => (/["\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => `${row.map(field).join(separator)}\n`).join("");
}
