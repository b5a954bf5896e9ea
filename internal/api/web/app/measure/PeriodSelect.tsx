import type { VNode } from "preact";
import { Select } from "../ui/fields";
import { day } from "../words/format";

interface Props {
  label: string;
  times: string[];
  /** What no choice means. */
  unset: string;
  at?: string;
  value: string | undefined;
  onChange: (time: string | undefined) => void;
}

/** One of a model's periods, the latest first. */
export function PeriodSelect({ times, unset, ...field }: Props): VNode {
  return (
    <Select<string | undefined>
      {...field}
      options={[[undefined, unset], ...times.toReversed().map((time) => [time, day(time)] as const)]}
    />
  );
}
