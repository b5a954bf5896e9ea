import { signal } from "@preact/signals";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useId, useLayoutEffect, useState } from "preact/hooks";
import { type Fault, faultsAt } from "../api/refusal";
import { exact, readNumber } from "../words/format";
import { inPlace, plain } from "../words/plain";

/** The faults of the request that the fields inside feed. */
export const Faults = createContext<Fault[]>([]);

interface Labelled {
  label: string;
  hint?: string;
  /** The field's place in the request, where its refusals point. */
  at?: string;
  /** In a table, the column's heading is the label that shows. */
  bare?: boolean;
  error?: string;
}

interface Bound<T> extends Labelled {
  value: T;
  onChange: (value: T) => void;
}

interface Control {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

interface FieldProps extends Labelled {
  /** The field shows as a percentage what the service takes as a share. */
  percent?: boolean;
  children: (control: Control) => ComponentChildren;
}

/** The faults that fields are showing, by pointer, in the words of those fields. A refusal lists them so. */
export const marked = signal<Record<string, string | undefined>>({});

/** A value that breaks the contract is refused after its pointer, in figures of the request's own unit. */
function messageOf(fault: Fault, percent: boolean | undefined): string {
  if (!fault.detail.startsWith(`${fault.pointer}: `)) return inPlace(fault);
  const broken = fault.detail.slice(fault.pointer.length + 2);
  return plain(percent ? broken.replace(/-?\d+(\.\d+)?/g, (number) => `${exact(100 * Number(number))}%`) : broken);
}

function Field({ label, hint, at, bare, error, percent, children }: FieldProps): VNode {
  const id = useId();
  const faults = useContext(Faults);
  const fault = at === undefined ? undefined : faultsAt(faults, at)[0];
  const message = error ?? (fault && messageOf(fault, percent));
  const pointer = fault?.pointer;
  useLayoutEffect(() => {
    if (pointer === undefined) return;
    marked.value = { ...marked.peek(), [pointer]: `${label}: ${message}` };
    return () => {
      marked.value = { ...marked.peek(), [pointer]: undefined };
    };
  }, [pointer, label, message]);
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-invalid": message !== undefined, "aria-describedby": `${id}-note` })}
      <small id={`${id}-note`} class={message ? "error" : undefined}>
        {message ?? hint}
      </small>
    </div>
  );
}

interface NumberProps extends Bound<number | undefined> {
  placeholder?: string;
  /** Shows a share of 1 as a percentage. */
  percent?: boolean;
  unit?: string;
}

/** A text field, as a number field would change under the wheel and refuse "200,000". */
export function NumberField({ value, onChange, placeholder, percent, unit = percent ? "%" : undefined, ...field }: NumberProps): VNode {
  const [draft, setDraft] = useState<string>();
  const scale = percent ? 100 : 1;
  const unreadable = Number.isNaN(value);
  const type = (text: string): void => {
    const number = readNumber(text);
    setDraft(text);
    onChange(number === undefined ? undefined : Number((number / scale).toPrecision(15)));
  };
  return (
    <Field {...field} percent={percent} error={unreadable ? "Type a number, such as 1200 or 0.5." : field.error}>
      {(control) => (
        <span class="with-unit">
          <input
            {...control}
            type="text"
            class="number"
            inputMode="decimal"
            autocomplete="off"
            placeholder={placeholder}
            value={draft ?? (value === undefined ? "" : exact(value * scale))}
            onInput={(event) => type(event.currentTarget.value)}
            onBlur={() => unreadable || setDraft(undefined)}
          />
          {unit && <span aria-hidden="true">{unit}</span>}
        </span>
      )}
    </Field>
  );
}

interface TextProps extends Bound<string | undefined> {
  placeholder?: string;
  suggestions?: string[];
}

/** Its value changes when the user has finished, as other things go by names. */
export function TextField({ value, onChange, placeholder, suggestions, ...field }: TextProps): VNode {
  const [draft, setDraft] = useState<string>();
  const finish = (): void => {
    if (draft !== undefined) onChange(draft.trim() || undefined);
    setDraft(undefined);
  };
  return (
    <Field {...field}>
      {(control) => (
        <>
          <input
            {...control}
            type="text"
            autocomplete="off"
            list={`${control.id}-list`}
            placeholder={placeholder}
            value={draft ?? value ?? ""}
            onInput={(event) => setDraft(event.currentTarget.value)}
            onBlur={finish}
            onKeyDown={(event) => event.key === "Enter" && finish()}
          />
          {suggestions && (
            <datalist id={`${control.id}-list`}>
              {suggestions.map((text) => (
                <option key={text} value={text} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export function DateField({ value, onChange, ...field }: Bound<string | undefined>): VNode {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="date"
          max="2199-12-31"
          value={value ?? ""}
          onInput={(e) => onChange(e.currentTarget.value || undefined)}
        />
      )}
    </Field>
  );
}

export type Option<T> = readonly [value: T, label: string];

export function Select<T>({ value, onChange, options, ...field }: Bound<T> & { options: readonly Option<NoInfer<T>>[] }): VNode {
  const shown = options.findIndex(([own]) => own === value);
  const choose = (menu: HTMLSelectElement): void => {
    const option = options[menu.selectedIndex];
    menu.selectedIndex = shown; // until the choice has taken effect, which it may not
    if (option) onChange(option[0]);
  };
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={shown} onChange={(event) => choose(event.currentTarget)}>
          {options.map(([own, label], index) => (
            <option key={String(own)} value={index}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function namesAsOptions(names: string[]): Option<string>[] {
  return names.map((name) => [name, name]);
}

export function Check({ label, hint, bare, value, onChange }: Omit<Bound<boolean | undefined>, "at">): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value ?? false} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class={bare ? "unseen" : undefined}>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface SliderProps extends Bound<number> {
  min: number;
  max: number;
  step: number;
  spoken: string;
}

export function Slider({ value, onChange, min, max, step, spoken, ...field }: SliderProps): VNode {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="range"
          min={min}
          max={max}
          step={step}
          value={value}
          aria-valuetext={spoken}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
      )}
    </Field>
  );
}
