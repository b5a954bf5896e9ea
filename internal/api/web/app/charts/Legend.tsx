import type { VNode } from "preact";

export function Legend({ entries }: { entries: { name: string; colour: string; kind?: string }[] }): VNode {
  return (
    <ul class="legend">
      {entries.map(({ name, colour, kind }, index) => (
        <li key={index}>
          <i class={kind} style={{ background: colour }} />
          {name}
        </li>
      ))}
    </ul>
  );
}
