import { tickStep } from "d3-array";
import type { VNode } from "preact";
import { full } from "../words/format";
import { NumberField, Slider } from "./fields";

interface Props {
  label: string;
  at: string;
  hint?: string;
  value: number | undefined;
  /** The amount that holds while the field is empty. The slider reaches twice as far. */
  usual: number | undefined;
  onChange: (value: number | undefined) => void;
}

export function AmountSlider({ usual, ...field }: Props): VNode {
  const step = tickStep(0, usual ?? 1, 50);
  const shown = field.value || usual || 0;
  return (
    <div class="amount-slider">
      <NumberField {...field} placeholder={usual ? full(usual) : undefined} />
      {usual ? (
        <Slider
          bare
          label={`Slide the ${field.label.toLowerCase()}`}
          min={step * 5}
          max={Math.ceil((2 * usual) / step) * step}
          step={step}
          value={shown}
          spoken={full(shown)}
          onChange={field.onChange}
        />
      ) : null}
    </div>
  );
}
