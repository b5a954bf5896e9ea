import { apiKey } from "../state/key";
import { address } from "./client";
import type { Job } from "./types";

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** The shell command that asks the same, from a folder that holds the job's files. It never holds the key. */
export function curl(job: Job): string {
  const parts = job.parts.map(([part, { name }]) => `-F ${quoted(`${part}=@"${name.replace(/["\\]/g, "\\$&")}"`)}`);
  const options = [
    `curl --fail-with-body ${quoted(address(job.route))}`,
    ...(apiKey.value ? ['-H "Authorization: Bearer $REACHMIX_API_KEY"'] : []),
    ...parts,
    "-F request=@-",
  ];
  // No line of JSON can be the bare word that ends the here-document.
  return `${options.join(" \\\n  ")} <<'JSON'\n${JSON.stringify(job.request, null, 2)}\nJSON\n`;
}
