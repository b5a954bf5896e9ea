import { groups, sort } from "d3-array";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import type { Schemas } from "../../api/types";
import { marginOf, namesOf } from "../../budget/jobs";
import { budget } from "../../budget/state";
import { addExperiment } from "../../experiments/state";
import { go } from "../../state/place";
import { bind } from "../../state/stored";
import { Faults, NumberField, namesAsOptions, Select } from "../../ui/fields";
import { Callout, Card } from "../../ui/layout";
import { Result, Warnings } from "../../ui/Result";
import { Noted, Table } from "../../ui/Table";
import { chance, count, listed, signed } from "../../words/format";
import { plain } from "../../words/plain";
import { modelJob } from "../models/library";
import { type Opened, WithModel } from "../models/WithModel";
import { Verdict } from "../trust/Verdict";
import { unitsOf } from "../words";
import { type TestLimits, testLimits } from "./state";

const testsShown = 6;

function titleOf({ design, channel, weeks }: Schemas["PlannedTest"]): string {
  return `${design === "go_dark" ? "Pause" : "Spend more on"} ${channel} for ${count(weeks, "week")}`;
}

/** The test waits, unused, among the experiments until its result is in. */
function keep(test: Schemas["PlannedTest"]): void {
  const { channel, direction, geos: regions, spend, incremental_spend: change } = test;
  const rounded = (value: number): number => Number(value.toPrecision(4));
  addExperiment({
    used: false,
    name: titleOf(test),
    channels: [channel],
    direction,
    regions,
    spend: rounded(spend),
    change: rounded(change),
  });
  go("experiments");
}

function Ranking({ plan }: { plan: Schemas["TestPlan"] }): VNode {
  const [all, setAll] = useState(false);
  const { money, roi, roiName } = unitsOf(plan);
  // Where none pays, those that are worth most are merely the smallest, and teach nothing.
  const ranked = plan.worthwhile
    ? plan.tests
    : sort(
        plan.tests,
        (test) => -test.gain,
        (test) => -test.power,
      );
  // This keeps the best length and regions of each kind of test.
  const kinds = groups(ranked, ({ channel, design }) => `${design} ${channel}`);
  const best = kinds.flatMap(([, tests]) => tests.slice(0, 1)).slice(0, testsShown);
  const more = !all && plan.tests.length > best.length && (
    <button type="button" class="quiet" onClick={() => setAll(true)}>
      Show all {plan.tests.length}
    </button>
  );
  return (
    <Card
      title={plan.worthwhile ? "Tests, the most valuable first" : "If you test anyway: what would teach most"}
      note="A test is worth what next year's budget gains from its answer, less what it costs."
      actions={more}
    >
      <Table
        label="Possible tests"
        rows={all ? ranked : best}
        columns={[
          {
            head: "Test",
            cell: (test) => <Noted note={test.geos.length > 0 ? `in ${listed(test.geos)}` : "everywhere"}>{titleOf(test)}</Noted>,
          },
          { head: "Gain", cell: (test) => money(test.gain) },
          { head: "Cost", cell: (test) => money(test.cost) },
          { head: "Worth", cell: (test) => signed(money)(test.value) },
          { head: "Chance of a clear lift", cell: (test) => chance(test.power) },
          {
            head: `${roiName}, as expected`,
            cell: (test) => (
              <Noted
                note={`detects ${roi(test.detectable_roi)} or more`}
              >{`${roi(test.expected_roi)} ± ${roi(test.expected_standard_error)}`}</Noted>
            ),
          },
          {
            head: "",
            cell: (test) => (
              <button type="button" onClick={() => keep(test)}>
                Choose<span class="unseen">: {titleOf(test)}</span>
              </button>
            ),
          },
        ]}
      />
    </Card>
  );
}

function Hints({ plan }: { plan: Schemas["TestPlan"] }): VNode | null {
  const hinted = plan.channels.filter((channel) => channel.hints.length > 0);
  if (hinted.length === 0) return null;
  return (
    <Card title="Other reasons to test">
      <Table
        label="Other reasons to test"
        rows={hinted}
        columns={[
          { head: "Channel", cell: (channel) => channel.name },
          { head: "Why", text: true, cell: (channel) => channel.hints.map((hint) => plain(hint.detail)).join(" ") },
        ]}
      />
    </Card>
  );
}

function NextTest(opened: Opened): VNode {
  const { model, report } = opened;
  const { design, weeks, cost, setup } = testLimits.value;
  const channel = namesOf(opened).find((name) => name === testLimits.value.channel);
  const answer = useAnswer(
    modelJob(model, "/v1/experiments/plan", {
      channels: channel ? [channel] : undefined,
      designs: design && [design],
      max_weeks: weeks,
      max_cost: cost,
      setup_cost: setup,
      margin: marginOf(opened),
    }),
  );
  return (
    <>
      <Verdict review={report.review} linked />
      <Faults.Provider value={answer.faults}>
        <div class="fields">
          <Select<string | undefined>
            label="Channel"
            at="/channels"
            options={[[undefined, "Any"], ...namesAsOptions(namesOf(opened))]}
            {...bind(testLimits, "channel")}
            value={channel}
          />
          <Select<TestLimits["design"]>
            label="Kind of test"
            at="/designs"
            options={[
              [undefined, "Any"],
              ["go_dark", "Pause it"],
              ["spend_more", "Spend more"],
            ]}
            {...bind(testLimits, "design")}
          />
          <NumberField label="Most weeks" at="/max_weeks" placeholder="Usual" {...bind(testLimits, "weeks")} />
          <NumberField label="Highest cost" at="/max_cost" placeholder="No limit" {...bind(testLimits, "cost")} />
          <NumberField label="Cost of setting up" at="/setup_cost" placeholder="0" {...bind(testLimits, "setup")} />
          {report.outcome === "revenue" && (
            <NumberField label="Profit margin" at="/margin" percent placeholder="100" {...bind(budget, "margin")} />
          )}
        </div>
      </Faults.Provider>
      <Result of={answer} name="next test">
        {(plan) => (
          <>
            <Callout
              tone={plan.worthwhile ? "good" : "plain"}
              title={plan.worthwhile && plan.tests[0] ? titleOf(plan.tests[0]) : undefined}
            >
              <p>{plain(plan.advice)}</p>
            </Callout>
            <Warnings warnings={plan.warnings.filter(({ code }) => code !== "no_test_pays")} known={report.warnings} />
            {plan.tests.length > 0 && <Ranking plan={plan} />}
            <Hints plan={plan} />
          </>
        )}
      </Result>
    </>
  );
}

export function TestStep(): VNode {
  return (
    <WithModel title="The next test" lead="Which experiment would improve your budget the most?">
      {(opened) => <NextTest {...opened} />}
    </WithModel>
  );
}
