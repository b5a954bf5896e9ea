import { groups } from "d3-array";
import type { VNode } from "preact";
import { useListing } from "../../api/listing";
import type { Schemas } from "../../api/types";
import { Bars } from "../../charts/Bars";
import { colour, grey } from "../../charts/series";
import { Badge, Callout, Card, More } from "../../ui/layout";
import { Warnings } from "../../ui/Result";
import { Table } from "../../ui/Table";
import { count, listed, share } from "../../words/format";
import { causeOf, heading, plain } from "../../words/plain";
import { reachName } from "./words";

/** The cause alone: the advice above says which model to use instead. */
function reasonOf(error: Schemas["Comparison"]["results"][number]["error"]): string {
  if (error?.code === "budget_exceeded") return "It is more work than the service does unasked.";
  return causeOf(error?.cell?.detail ?? error?.detail ?? "");
}

export function ModelComparison({ comparison }: { comparison: Schemas["Comparison"] }): VNode {
  const catalogue = useListing("/v1/models")?.models ?? [];
  const models = comparison.results.map((answer) => {
    const entry = catalogue.find(({ name }) => name === answer.model);
    return { ...answer, title: entry?.title ?? heading(answer.model), assumes: entry?.assumes };
  });
  const answered = models.filter((model) => model.reach);
  const silent = models.filter((model) => model.error);
  const rows = answered.map(({ model, title, reach }) => ({
    name: title,
    badge: model === "default" && <Badge tone="good">recommended</Badge>,
    bars: [{ value: reach?.probability, colour: model === "default" ? colour(0) : grey }],
  }));
  return (
    <>
      {comparison.spread && (
        <Callout tone="plain" title={`${answered.length} of ${count(models.length, "model")} can score this plan`}>
          <p>
            {answered.length > 1 &&
              `They give ${share(comparison.spread.lower.probability)} to ${share(comparison.spread.upper.probability)}. `}
            Plan with the default model, which came closest to measured schedules. Use a classical model to match a figure from another
            tool.
          </p>
        </Callout>
      )}
      <Warnings warnings={comparison.warnings} />
      <Card title={`${reachName(comparison.min_contacts)} by model`}>
        <Bars label="Reach by model" rows={rows} format={share} />
        <More title="What each model assumes">
          <Table
            label="What each model assumes"
            rows={answered}
            columns={[
              { head: "Model", cell: (model) => model.title },
              { head: "Assumes", text: true, cell: (model) => model.assumes && plain(model.assumes) },
            ]}
          />
        </More>
      </Card>
      {silent.length > 0 && (
        <Card title="Models that cannot score it">
          <Table
            label="Models that cannot score it"
            rows={groups(silent, (model) => reasonOf(model.error))}
            columns={[
              { head: "Models", cell: ([, some]) => listed(some.map((model) => model.title)) },
              { head: "Why", text: true, cell: ([reason]) => reason },
            ]}
          />
        </Card>
      )}
    </>
  );
}
