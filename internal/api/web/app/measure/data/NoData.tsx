import type { VNode } from "preact";
import { link } from "../../state/place";
import { Empty } from "../../ui/layout";
import { tables } from "./state";

export function NoData(): VNode {
  return (
    <Empty title={tables.value.length > 0 ? "A question about your files is still open" : "There are no data yet"}>
      <a class="button primary" href={link("measure", "data")}>
        Go to files and columns
      </a>
    </Empty>
  );
}
