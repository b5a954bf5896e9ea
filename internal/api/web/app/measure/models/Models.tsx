import type { VNode } from "preact";
import { go } from "../../state/place";
import { replaced, undoably } from "../../state/stored";
import { TextField } from "../../ui/fields";
import { Card, Empty, Page, Remove } from "../../ui/layout";
import { Table } from "../../ui/Table";
import { moment } from "../../words/format";
import { Comparison } from "./Comparison";
import { download, type Model, models, select } from "./library";
import { OpenModelButton } from "./WithModel";

function Actions({ model, index }: { model: Model; index: number }): VNode {
  const open = (): void => {
    select(model);
    go("measure", "effects");
  };
  return (
    <span class="actions">
      <button type="button" onClick={open}>
        Open<span class="unseen"> {model.name}</span>
      </button>
      <button type="button" onClick={() => download(model)}>
        Download<span class="unseen"> {model.name}</span>
      </button>
      <Remove
        what={model.name}
        onClick={() => undoably(`${model.name} was removed.`, () => (models.value = models.value.toSpliced(index, 1)))}
      />
    </span>
  );
}

export function Models(): VNode {
  const all = models.value;
  const rename = (index: number, name: string | undefined): void => {
    if (name) models.value = replaced(all, index, { name });
  };
  return (
    <Page
      title="Saved models"
      lead="They are kept in this browser only. Download one to keep it safe, or to pass it on."
      actions={all.length > 0 && <OpenModelButton />}
    >
      {all.length === 0 ? (
        <Empty title="No models yet">
          <p>Each model that you fit or open appears here.</p>
          <OpenModelButton primary />
        </Empty>
      ) : (
        <Card title="Your models">
          <div class="shelf">
            <Table
              label="Saved models"
              rows={all}
              columns={[
                {
                  head: "Name",
                  cell: ({ name }, index) => <TextField bare label={`Name of ${name}`} value={name} onChange={(to) => rename(index, to)} />,
                },
                { head: "Added", text: true, cell: (model) => <small>{moment(model.added)}</small> },
                { head: "", cell: (model, index) => <Actions model={model} index={index} /> },
              ]}
            />
          </div>
        </Card>
      )}
      {all.length > 1 && <Comparison />}
    </Page>
  );
}
