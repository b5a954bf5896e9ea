import type { VNode } from "preact";
import { needing } from "../../api/refusal";
import { FileButton, tableFiles } from "../../files/FileButton";
import { openFiles, withFile } from "../../files/open";
import { needsSheet } from "../../files/source";
import { sample } from "../../files/upload";
import { link } from "../../state/place";
import { Faults } from "../../ui/fields";
import { Callout, Empty, Page } from "../../ui/layout";
import { Result, Warnings } from "../../ui/Result";
import { count, day, listed } from "../../words/format";
import { Next } from "../Next";
import { periodNoun } from "../words";
import { DataSettingsCard } from "./DataSettingsCard";
import { distinct, type Joined, periodsOf, useJoined } from "./joined";
import { mainTable, named, tables } from "./state";
import { TableCard } from "./TableCard";
import { Undecided } from "./Undecided";

export function openSampleData(): Promise<void> {
  return withFile("the sample", async () => openFiles([await sample("mmm-weekly.csv")]));
}

const namesShown = 6;

function Ready({ joined }: { joined: Joined }): VNode {
  const periods = periodsOf(joined);
  const unused = tables.value.flatMap((table) => named(table, "none")).map((name) => `“${name}”`);
  const regions = distinct(joined, joined.data.columns?.geo).length;
  const channels = joined.data.channels?.map(({ name, organic }) => (organic ? `${name} (unpaid)` : name)) ?? [];
  return (
    <>
      <Callout tone="good" title="The files can be read. Is this what they hold?">
        <p>
          {count(periods.length, periodNoun(periods))} from {day(periods[0] ?? "")} to {day(periods.at(-1) ?? "")}
          {regions > 1 && `, in ${regions} regions`}. The result is “{joined.data.columns?.kpi}”,{" "}
          {joined.data.kpi_type === "revenue" ? "in money" : "a count"}. {channels.length > 1 ? "The channels are" : "The channel is"}{" "}
          {listed(channels)}.{" "}
          {unused.length > 0 && `Not in the model: ${unused.length > namesShown ? count(unused.length, "column") : listed(unused)}.`}
        </p>
        <div class="actions">
          <a class="button" href={link("measure", "look")}>
            Yes, go on
          </a>
        </div>
      </Callout>
      <Undecided />
      <Warnings warnings={joined.warnings} />
    </>
  );
}

export function DataStep(): VNode {
  const joined = useJoined();
  const main = mainTable.value;
  const choose = (label: string, primary: boolean): VNode => (
    <FileButton multiple primary={primary} accept={`${tableFiles},.reachmix`} onFiles={(files) => openFiles(files, "measure")}>
      {label}
    </FileButton>
  );
  if (tables.value.length === 0) {
    return (
      <Page title="Files and columns" lead="Find what each channel earns, from your history of sales and spend.">
        <Empty title="Drop in the files that you have">
          <p>
            One table of sales and spend will do. So will daily sales beside each ad platform's export and a calendar of promotions, or a
            model that you saved before. Two years of weeks is a good start.
          </p>
          <div class="actions">{choose("Choose files", true)}</div>
          <button type="button" class="quiet" onClick={openSampleData}>
            Try a sample of simulated sales
          </button>
        </Empty>
      </Page>
    );
  }
  return (
    <Page
      title="Files and columns"
      lead="Add exports to join them, or choose a newer copy of a file to replace it."
      actions={choose("Choose files", false)}
    >
      <Faults.Provider value={joined.faults}>
        {!main && (
          <Callout tone="question" title="Which table holds your sales?">
            <p>Add a file with the result that the media should explain, or say below that one of these has it.</p>
          </Callout>
        )}
        {joined.job && (
          <Result
            of={joined.refusal ? { ...joined, reply: undefined } : joined}
            asked={joined.faults.length > 0 && joined.faults.every((fault) => needing([fault], "first_date", "decimal", "date_order"))}
            remedy={<p>If you mend a file, choose it again: this page still has the old copy.</p>}
          >
            {(reply) => <Ready joined={reply} />}
          </Result>
        )}
        {tables.value.map((table, index) => (
          <TableCard key={table.source.upload.name} table={table} index={index} faults={joined.faults} />
        ))}
        {main && !needsSheet(main.source) && <DataSettingsCard main={main} />}
      </Faults.Provider>
      <Next step="look" label="Look at the data" />
    </Page>
  );
}
