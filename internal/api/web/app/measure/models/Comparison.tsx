import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { Bars } from "../../charts/Bars";
import { colour, grey } from "../../charts/series";
import { Select } from "../../ui/fields";
import { Card } from "../../ui/layout";
import { Result } from "../../ui/Result";
import { ratio } from "../../words/format";
import { barOf } from "../words";
import { modelJob, models } from "./library";

export function Comparison(): VNode {
  const all = models.value;
  const [ids, setIds] = useState<{ before?: string; after?: string }>({});
  const before = all.find(({ file }) => file.id === ids.before) ?? all[1];
  const after = all.find(({ file }) => file.id === ids.after) ?? all[0];
  const options = all.map(({ file, name }) => [file.id, name] as const);
  const earlier = useAnswer(before && modelJob(before, "/v1/mmm/analyze", {}));
  const later = useAnswer(after && modelJob(after, "/v1/mmm/analyze", {}));
  const legend = [
    { name: before?.name ?? "", colour: grey },
    { name: after?.name ?? "", colour: colour(0) },
  ];
  return (
    <Card title="Compare two models">
      <div class="fields">
        <Select label="Earlier" value={before?.file.id} options={options} onChange={(id) => setIds({ ...ids, before: id })} />
        <Select label="Later" value={after?.file.id} options={options} onChange={(id) => setIds({ ...ids, after: id })} />
      </div>
      <Result of={later}>
        {({ channels }) => (
          <Bars
            label="ROI in both models"
            format={ratio}
            legend={legend}
            rows={channels
              .filter((channel) => channel.roi)
              .map(({ name, roi }) => ({
                name,
                bars: [barOf(earlier.reply?.channels.find((own) => own.name === name)?.roi, grey), barOf(roi, colour(0))],
              }))}
          />
        )}
      </Result>
    </Card>
  );
}
