import { stored } from "../../state/stored";

/** The part of a model's history that the results are shown for. */
export interface View {
  start?: string;
  end?: string;
  region?: string;
  mediaOnly?: boolean;
  grain?: "month" | "quarter" | "year";
  versus?: "year" | "previous";
}

export const freshView: View = {};
export const view = stored("results view", freshView);
