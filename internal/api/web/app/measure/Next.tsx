import type { VNode } from "preact";
import { link } from "../state/place";

export function Next({ step, label }: { step: string; label: string }): VNode {
  return (
    <p class="next">
      <a class="button primary" href={link("measure", step)}>
        {label} <span aria-hidden="true">→</span>
      </a>
    </p>
  );
}
