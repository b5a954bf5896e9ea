import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { notice } from "../state/notices";

const shownMs = 12_000;

export function Toast(): VNode {
  const shown = notice.value;
  const close = (): void => {
    notice.value = undefined;
  };
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    return notice.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => (notice.value = undefined), shownMs);
    });
  }, []);
  const undo = (): void => {
    shown?.undo?.();
    close();
  };
  return (
    <div role="status">
      {shown && (
        <div class="toast">
          <span>{shown.text}</span>
          {shown.undo && (
            <button type="button" onClick={undo}>
              Undo
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={close}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}
