import type { VNode } from "preact";
import { pointer } from "../../api/job";
import { bind, patch, replaced } from "../../state/stored";
import { DateField, NumberField, Select, TextField } from "../../ui/fields";
import { Card, More, Remove } from "../../ui/layout";
import { type DataSettings, type DataTable, dataSettings, named, type Span } from "./state";

const weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

function Excluded(): VNode {
  const { excluded } = dataSettings.value;
  const set = (spans: Span[]): void => patch(dataSettings, { excluded: spans });
  return (
    <More title="Leave out unusual times" open={excluded.length > 0}>
      <p>The model does not learn from the results of a lockdown, say, or a stock-out. The media of those days still carry over.</p>
      {excluded.map((span, place) => (
        <div class="item" key={place}>
          <div class="fields">
            <DateField
              label="First day"
              at={pointer("data", "exclude", place)}
              value={span.start}
              onChange={(start) => set(replaced(excluded, place, { start }))}
            />
            <DateField label="Last day" value={span.end} onChange={(end) => set(replaced(excluded, place, { end }))} />
          </div>
          <Remove what="these days" onClick={() => set(excluded.toSpliced(place, 1))} />
        </div>
      ))}
      <div class="actions">
        <button type="button" onClick={() => set([...excluded, {}])}>
          Add days to leave out
        </button>
      </div>
    </More>
  );
}

export function DataSettingsCard({ main }: { main: DataTable }): VNode {
  const { counted, period } = dataSettings.value;
  const result = named(main, "kpi")[0];
  return (
    <Card title="About these data">
      <div class="fields">
        <Select
          label={result ? `“${result}” is` : "The result is"}
          at="/data/kpi_type"
          options={[
            [false, "Money"],
            [true, "A count, such as orders"],
          ]}
          {...bind(dataSettings, "counted")}
        />
        {counted && named(main, "revenue_per_kpi").length === 0 && (
          <NumberField
            label="What is one worth?"
            at="/data/revenue_per_kpi"
            placeholder="Optional"
            hint="With it, results are in money."
            {...bind(dataSettings, "unitValue")}
          />
        )}
        <TextField
          label="Currency"
          at="/data/currency"
          placeholder="Optional"
          suggestions={["USD", "EUR", "GBP"]}
          {...bind(dataSettings, "currency")}
        />
        <Select<DataSettings["period"]>
          label="Periods"
          at="/data/period"
          options={[
            [undefined, "As in the file"],
            ["week", "Sum into weeks"],
            ["month", "Sum into months"],
          ]}
          {...bind(dataSettings, "period")}
        />
        {period === "week" && (
          <Select<string | undefined>
            label="Weeks start on"
            at="/data/week_start"
            options={[[undefined, "Monday, or as dated"], ...weekdays.map((name) => [name.toLowerCase(), name] as const)]}
            {...bind(dataSettings, "weekStart")}
          />
        )}
      </div>
      <div class="folds">
        <Excluded />
      </div>
    </Card>
  );
}
