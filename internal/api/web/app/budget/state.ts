import type { Upload } from "../api/types";
import { stored } from "../state/stored";

export interface Limits {
  lower?: number;
  upper?: number;
}

export interface ChannelTerms extends Limits {
  /** The change in its price, as a share. */
  inflation?: number;
}

export interface PeriodLimit extends Limits {
  channel?: string;
  start?: string;
  end?: string;
}

export interface SavedPlan {
  name: string;
  spend: Record<string, number | undefined>;
}

export interface Budget {
  window: "coming" | "past" | "draft";
  periods?: number;
  like?: string;
  start?: string;
  end?: string;
  draft?: Upload;
  aim: "spend" | "profit" | "roi" | "marginal";
  total?: number;
  floor?: number;
  margin?: number;
  /** How far a channel may move, as a share of its spend. */
  freedom?: number;
  caution: number;
  byPeriod?: boolean;
  /** No media follow the planned periods. */
  campaignEnds?: boolean;
  byRegion?: boolean;
  channels: Record<string, ChannelTerms>;
  regions: Record<string, Limits>;
  periodLimits: PeriodLimit[];
  plans: SavedPlan[];
}

export const freshBudget: Budget = { window: "coming", aim: "spend", caution: 0, channels: {}, regions: {}, periodLimits: [], plans: [] };
export const budget = stored("budget", freshBudget);
