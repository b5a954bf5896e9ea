import type { VNode } from "preact";
import { replaced } from "../../state/stored";
import { TextField } from "../../ui/fields";
import { Remove } from "../../ui/layout";
import type { Rule } from "./state";

interface Props {
  rules: Rule[];
  onChange: (rules: Rule[]) => void;
  from: string;
  to: string;
  /** What an empty right side means. */
  unset?: string;
  add: string;
}

/** Pairs of a name in the file and the name that it should have. */
export function Rules({ rules, onChange, from, to, unset, add }: Props): VNode {
  return (
    <>
      {rules.map((rule, place) => (
        <div class="item" key={place}>
          <div class="fields">
            <TextField label={from} value={rule.match} onChange={(match) => onChange(replaced(rules, place, { match }))} />
            <TextField
              label={to}
              placeholder={unset}
              value={rule.channel}
              onChange={(channel) => onChange(replaced(rules, place, { channel }))}
            />
          </div>
          <Remove what="this rule" onClick={() => onChange(rules.toSpliced(place, 1))} />
        </div>
      ))}
      <div class="actions">
        <button type="button" onClick={() => onChange([...rules, {}])}>
          {add}
        </button>
      </div>
    </>
  );
}
