import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { apiKey } from "../state/key";
import { place } from "../state/place";
import { Callout } from "../ui/layout";
import { Refused } from "../ui/Result";
import { failure, openFiles, opening, placeIn, unplaced, type Workspace, withFile } from "./open";

const purposes: [Workspace, string][] = [
  ["reach", "A media plan"],
  ["measure", "Sales, spend or other history"],
  ["experiments", "Results of experiments"],
];

/** Takes files dropped anywhere on the page. */
function useDrop(): boolean {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const control = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const onFiles = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, onFiles, control);
    };
    on("dragover", () => setDragging(true));
    on("dragleave", (event) => setDragging(event.relatedTarget !== null));
    on("drop", (event) => {
      setDragging(false);
      void openFiles([...(event.dataTransfer?.files ?? [])], purposes.find(([name]) => name === place.value[0])?.[0]);
    });
    return () => control.abort();
  }, []);
  return dragging;
}

/** What is happening to the file that was just chosen or dropped. */
export function Opening(): VNode {
  const dragging = useDrop();
  const failed = failure.value;
  const source = unplaced.value;
  useEffect(() => apiKey.subscribe((key) => key && failure.peek()?.refusal.code === "unauthorized" && failure.peek()?.retry()), []);
  return (
    <>
      {dragging && <div class="drop">Drop a table or a saved model</div>}
      {opening.value && (
        <p class="opening" role="status">
          Reading {opening.value}…
        </p>
      )}
      {failed && (
        <Refused title={`${failed.name} was not opened`} refusal={failed.refusal} retry={failed.retry}>
          <button type="button" onClick={() => (failure.value = undefined)}>
            Dismiss
          </button>
        </Refused>
      )}
      {source && (
        <Callout tone="question" title={`What is in ${source.upload.name}?`}>
          <p>Its headings do not say.</p>
          <div class="actions">
            {purposes.map(([workspace, purpose]) => (
              <button type="button" key={workspace} onClick={() => withFile(source.upload.name, () => placeIn(workspace, source))}>
                {purpose}
              </button>
            ))}
          </div>
        </Callout>
      )}
    </>
  );
}
