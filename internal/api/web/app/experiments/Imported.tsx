import type { VNode } from "preact";
import { withFile } from "../files/open";
import { ReadingQuestion, SheetQuestion } from "../files/ReadingOptions";
import { inspect, needsSheet, type Reading } from "../files/source";
import { Callout } from "../ui/layout";
import { count, listed } from "../words/format";
import { fields, imported, takeExperiments } from "./import";
import { experiments } from "./state";

/** What is still open about a table of tests, and then how it was read. */
export function Imported(): VNode | null {
  if (!imported.value) return null;
  const { source, added } = imported.value;
  const { upload, inspection } = source;
  const readAs = (reading: Reading): void => void withFile(upload.name, async () => takeExperiments(await inspect(upload, reading)));
  if (needsSheet(source)) return <SheetQuestion source={source} onChange={readAs} holds="the tests" />;
  if (!added) return <ReadingQuestion source={source} onChange={readAs} faults={inspection.questions ?? []} />;

  const choices = inspection.suggestion?.choices ?? [];
  const reworded = choices.flatMap(({ column, role }) => {
    const heading = Object.values(fields).find(([own]) => own === role)?.[1];
    return heading && heading.toLowerCase() !== column.toLowerCase() ? `“${column}” as “${heading}”` : [];
  });
  const unread = choices.filter(({ role }) => role === "none");
  const close = (): void => {
    imported.value = undefined;
  };
  const takeBack = (): void => {
    experiments.value = experiments.value.filter((test) => !added.some(({ id }) => id === test.id));
    close();
  };
  return (
    <Callout tone="question" title={`${upload.name} gave ${count(added.length, "test")}. Is it read as you meant?`}>
      <p>{reworded.length > 0 && `We took ${listed(reworded)}.`}</p>
      {unread.map(({ column, reason }) => (
        <p key={column}>
          “{column}” is not read: {reason}.
        </p>
      ))}
      <div class="actions">
        <button type="button" onClick={close}>
          Yes, that is right
        </button>
        <button type="button" onClick={takeBack}>
          No, take them out
        </button>
      </div>
    </Callout>
  );
}
