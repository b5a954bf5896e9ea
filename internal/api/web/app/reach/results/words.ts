import type { Schemas } from "../../api/types";
import { amount } from "../../words/format";
import { settings } from "../state";

/** The people behind a share, if the plan has a population. */
export function people(reach: Schemas["Reach"]): string | undefined {
  return settings.value.population ? `${amount(reach.people)} people` : undefined;
}

export function reachName(contacts: number): string {
  return contacts > 1 ? `Reach, ${contacts}+ contacts` : "Reach";
}
