import type { VNode } from "preact";
import { pointer } from "../../api/job";
import { patch, replaced } from "../../state/stored";
import { DateField, NumberField, TextField } from "../../ui/fields";
import { More, Remove } from "../../ui/layout";
import { fitSettings, type OwnEvent } from "./state";

export function Events(): VNode {
  const { events } = fitSettings.value;
  const change = (place: number, part: Partial<OwnEvent>): void => patch(fitSettings, { events: replaced(events, place, part) });
  return (
    <More title="Your own events" open={events.length > 0}>
      <p>Something that moves sales alike each time, such as a yearly sale. Coming dates go into forecasts.</p>
      {events.map(({ name, days, dates }, place) => (
        <div class="item" key={place}>
          <div class="fields">
            <TextField
              label="Event"
              at={pointer("spec", "events", place)}
              placeholder={`Event ${place + 1}`}
              value={name}
              onChange={(to) => change(place, { name: to })}
            />
            <NumberField label="Days that it lasts" placeholder="1" value={days} onChange={(to) => change(place, { days: to })} />
            {[...dates, undefined].map((date, time) => (
              <DateField
                key={time}
                label={time === 0 ? "Starts on" : "And on"}
                value={date}
                onChange={(to) => change(place, { dates: dates.toSpliced(time, 1, to) })}
              />
            ))}
          </div>
          <Remove what={name ?? "this event"} onClick={() => patch(fitSettings, { events: events.toSpliced(place, 1) })} />
        </div>
      ))}
      <div class="actions">
        <button type="button" onClick={() => patch(fitSettings, { events: [...events, { dates: [] }] })}>
          Add an event
        </button>
      </div>
    </More>
  );
}
