import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Format, send } from "../api/client";
import { curl } from "../api/curl";
import { Refusal } from "../api/refusal";
import type { Job } from "../api/types";
import { save, saveUpload } from "../files/upload";
import { notify } from "../state/notices";
import { plain } from "../words/plain";
import { Dialog } from "./layout";

const formats: [Format, string][] = [
  ["html", "Report"],
  ["xlsx", "Workbook"],
  ["csv", "CSV"],
  ["svg", "Chart"],
];

interface Props {
  job: Job | undefined;
  name: string;
}

function Download({ job, name, format, label }: Props & { format: Format; label: string }): VNode {
  const [busy, setBusy] = useState(false);
  const download = async (): Promise<void> => {
    if (!job || busy) return;
    setBusy(true);
    try {
      save(await (await send(job, format)).blob(), `${name}.${format}`);
    } catch (error) {
      notify(`Not downloaded. ${plain(Refusal.from(error).message)}`);
    }
    setBusy(false);
  };
  return (
    <button type="button" disabled={!job} aria-busy={busy} onClick={download}>
      {label}
    </button>
  );
}

export function CurlButton({ job }: { job: Job | undefined }): VNode {
  const [shown, setShown] = useState(false);
  return (
    <>
      <button type="button" class="quiet" disabled={!job} onClick={() => setShown(true)}>
        As a curl command
      </button>
      {shown && job && (
        <Dialog title="The same from a terminal" onClose={() => setShown(false)}>
          <textarea class="command" aria-label="Command" readOnly rows={14} value={curl(job)} onFocus={(e) => e.currentTarget.select()} />
          {job.parts.length > 0 && <p>Run it in a folder that holds these files.</p>}
          <form method="dialog" class="actions">
            {job.parts.map(([part, upload]) => (
              <button type="button" key={part + upload.id} onClick={() => saveUpload(upload)}>
                Download {upload.name}
              </button>
            ))}
            <button type="submit" class="primary">
              Done
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}

export function Downloads({ job, name }: Props): VNode {
  return (
    <fieldset class="downloads" aria-label={`Download ${name}`}>
      <span>Download</span>
      {formats.map(([format, label]) => (
        <Download key={format} job={job} name={name} format={format} label={label} />
      ))}
      <CurlButton job={job} />
    </fieldset>
  );
}
