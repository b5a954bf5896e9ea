import type { Schemas } from "../../api/types";
import { stored } from "../../state/stored";

export interface TestLimits {
  channel?: string;
  design?: Schemas["PlannedTest"]["design"];
  weeks?: number;
  cost?: number;
  setup?: number;
}

export const testLimits = stored<TestLimits>("limits of the next test", {});
