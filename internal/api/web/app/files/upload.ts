import { get } from "../api/client";
import type { Upload } from "../api/types";

/** Copies the bytes at once: a browser refuses to read a chosen file again after it changes on disk. */
export async function copyOf(file: File): Promise<Upload> {
  return uploadOf(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** Its id is two FNV-style hashes, as a page served without TLS has no digests. */
export function uploadOf(name: string, bytes: Uint8Array<ArrayBuffer>): Upload {
  let [first, second] = [0x811c9dc5, bytes.length];
  for (let at = 0; at < bytes.length; at++) {
    first = Math.imul(first ^ (bytes[at] ?? 0), 0x01000193);
    second = Math.imul(second ^ (first >>> 15), 0x5bd1e995);
  }
  return { id: `${first}:${second}`, name, blob: new Blob([bytes]) };
}

/** A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. */
export function tableUpload(name: string, rows: string[][], separator?: string): Upload {
  const asText = rows.map((row) => row.map((cell) => (/^\s*[=@+-]/.test(cell) && /[^\d\s.,%+-]/.test(cell) ? `'${cell}` : cell)));
  return { ...uploadOf(name, new TextEncoder().encode(csv(rows, separator))), saved: new Blob(["\ufeff", csv(asText, separator)]) };
}

export function saveUpload({ saved, blob, name }: Upload): void {
  save(saved ?? blob, name);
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
