import type { VNode } from "preact";
import { undoably } from "../../state/stored";
import { Callout } from "../../ui/layout";
import { count, listed } from "../../words/format";
import { tables } from "./state";
import { setColumn } from "./tables";

const namesShown = 12;

/** Asks about the columns of numbers that would otherwise be left out unnoticed. An export has many, and needs none. */
export function Undecided(): VNode | null {
  const open = tables.value.flatMap(({ kind, columns }, index) =>
    kind === "media" ? [] : columns.flatMap(({ name, undecided }) => (undecided ? { index, name } : [])),
  );
  if (open.length === 0) return null;
  const names = open.slice(0, namesShown).map(({ name }) => `“${name}”`);
  const them = open.length > 1 ? "them" : "it";
  const setAll = (role: string): void =>
    undoably(`${count(open.length, "column")} ${role === "none" ? "left out" : "taken as outside influences"}.`, () => {
      for (const { index, name } of open) setColumn(index, { name, role });
    });
  return (
    <Callout tone="question" title={`What ${open.length > 1 ? `do these ${open.length} columns` : "does this column"} hold?`}>
      <p>
        The model will not see {listed(open.length > namesShown ? [...names, `${open.length - namesShown} more`] : names)}. If a channel, a
        price or an outside influence is left out, other channels may get the credit for it. Choose for each under “Holds” in the step
        “Files”, or for all here.
      </p>
      <div class="actions">
        <button type="button" onClick={() => setAll("controls")}>
          Use {them} as outside influence{open.length > 1 && "s"}
        </button>
        <button type="button" onClick={() => setAll("none")}>
          Leave {them} out
        </button>
      </div>
    </Callout>
  );
}
