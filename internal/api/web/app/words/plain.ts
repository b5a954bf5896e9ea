import type { Fault } from "../api/refusal";
import { whole } from "./format";

/** The app's words for fields whose own names do not read as words. Other names only lose their underscores. */
const glossary: Record<string, string> = {
  r1: "audience",
  r2: "reach of 2 insertions",
  r3: "reach of 3 insertions",
  grp: "GRPs",
  cpm: "CPM",
  cost_per_grp: "cost per GRP",
  min_contacts: "the contacts that count",
  min_insertions: "fewest insertions",
  max_insertions: "most insertions",
  min_spend: "least spend",
  max_spend: "most spend",
  max_reach: "reach ceiling",
  reach_range: "the range shown",
  impute_duplications: "assumed overlaps",
  duplication: "overlap",
  duplications: "overlaps",
  kpi: "result",
  kpi_type: "the kind of result",
  non_revenue: "counted",
  revenue_per_kpi: "the value of one unit",
  non_media_treatments: "other levers",
  max_lag: "the longest carry-over",
  roi_m: "ROI",
  roi_rf: "ROI",
  mroi: "marginal ROI",
  target_roi: "the lowest ROI",
  target_mroi: "the lowest marginal ROI",
  spend_constraint_lower: "the allowed cut",
  spend_constraint_upper: "the allowed rise",
  point_estimate: "ROI",
  incremental_spend: "the change in spend",
  lift_interval: "the lift's range",
  saved_model: "the saved model",
  enable_aks: "automatic knots",
  r_hat: "R-hat",
  max_work: "the allowed work",
  max_table_cells: "the allowed size",
  prior: "assumption",
  priors: "assumptions",
  vehicle: "title",
  vehicles: "titles",
  geo: "region",
  geos: "regions",
};

/** The labels of the fields that a message tells the user to set. */
const labels: Record<string, string> = {
  decimal: "Numbers are written",
  date_order: "Dates are written",
  first_date: "The first starts on",
  encoding: "Alphabet",
  sheet: "Sheet",
  drifting: "Its strength changes over time",
  holidays: "Public holidays of",
  events: "Your own events",
  exclude: "Leave out unusual times",
  holdout: "Periods to hold back",
  "holdout.times": "Periods to hold back",
  period: "Periods",
  like: "Copied from",
  group: "Group campaigns into channels",
  preset: "Model",
};

/** Advice that only a request can follow, and the app's way to do the same. */
const phrases: [RegExp, string][] = [
  [/give a curve, such as \[.*\]/, "give a known reach"],
  [/, (?:such as|as in) \[?\{.*\}\]?/, ""],
  [/mark (?:it|the channel) "organic": true(?:, without spend)?/, "give it impressions and no spend, as an unpaid channel"],
  [/name their column in columns\.geo(?: or columns\.channel)?/, "say so under “Holds”"],
  [/, or name its encoding in .*/, ""],
  [/^future\.periods is (\d+), but the/, "$1 is too many: the"],
  [/send the draft as a table/, "plan for “A draft in a file”"],
  [/choose them with future, or with .*/, "choose them under “Plan for”"],
  [/draft some there with future/, "plan for “A draft in a file” that has some"],
  [/the reply's bounds give .*/, "see “Limits”"],
];

const steps: Record<string, string> = {
  "/v1/mmm/check": "the look at the data",
  "/v1/mmm/fit": "the fit",
  "/v1/mmm/validate": "the harder tests",
  "/v1/experiments/plan": "the step “Next test”",
  "/v1/tables/join": "the joined data",
};

const longNumber = /(?<![\w.,/-])[1-9]\d{4,}(?:\.\d+)?(?![\w/-])/g;
const word = "[a-z][a-z0-9]*(?:_[a-z0-9]+)*";
const leadingPointer = /^(\/\S*)(?: \((.*?)\))?: /;
const route = /(?:POST |GET )?\/v1\/[\w/-]+(?:\?[\w=]+)?/g;

const innerPointer = /(?<![\w/])\/[a-z_]+(?:\/[^\s/,;:]+)*/g;
const blocks = "data|spec|tables|options|optimization|output|selection|sampling|columns|future|calibration|review";
const dottedField = new RegExp(`\\b(?:${blocks})(?:\\[\\d*\\])?(?:\\.${word}(?:\\[\\d*\\])?)+`, "g");
const anyField = new RegExp(`(?<![\\w.@-])${word}(?![\\w-]|\\.\\w)`, "g");

function lastName(path: string): string {
  return path.split(/[./[\]]/).findLast((step) => /^\D/.test(step)) ?? "";
}

function reword(text: string): string {
  return text
    .replaceAll("`", "")
    .replace(/\d+\.\d{6,}/g, (digits) => String(Number(Number(digits).toPrecision(Math.max(5, digits.indexOf("."))))))
    .replace(longNumber, (digits) => whole(Number(digits)))
    .replace(route, (path) => steps[path.replace(/^\w+ |\?.*/g, "")] ?? "another step")
    .replace(innerPointer, lastName)
    .replace(dottedField, (path) => (labels[lastName(path)] ? `“${labels[lastName(path)]}”` : lastName(path)))
    .replace(/\bPrior(?=s?\b)/g, "Assumption")
    .replace(/\b(a) (?=prior\b|r1\b|duplication\b)/gi, "$1n ")
    .replace(anyField, (name) => (Object.hasOwn(glossary, name) ? (glossary[name] ?? name) : name.replaceAll("_", " ")));
}

/** A message of the service as a sentence for people who never see a request. What it quotes stays as typed. */
export function plain(detail: string): string {
  const text = phrases
    .reduce((worded, [phrase, words]) => worded.replace(phrase, words), detail)
    .replace(leadingPointer, (_, path: string, name?: string) => `${name ? `${name}, ` : ""}${lastName(path)}: `)
    .replace(/^(?:data|vehicles|future)(?:, sheet "[^"]*")?: /, "")
    .replace(/^(?:media|extra)\[\d+\] \((.*?)\)(?=[:,])/, '"$1"')
    .split(/("(?:[^"\\]|\\.)*"|“.*?”)/)
    .map((piece, i) => (i % 2 ? `“${piece.slice(1, -1).replace(/\\(["\\])/g, "$1")}”` : reword(piece)))
    .join("");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

/** A message says what is wrong, and then after a semicolon the way out for those who write requests. */
export function causeOf(detail: string): string {
  return plain(detail.replace(/; (?=[^"]*(?:"[^"]*"[^"]*)*$).*/s, ""));
}

/** The way out in the app, by a fault's setting or a warning's code, where it is not the one in the message. */
const waysOut: Record<string, string> = {
  unit: "Check it, and see “Audiences are in”.",
  loyalty: "Give the reach of 2 insertions, or a loyalty.",
  decimal: "Choose under “Numbers are written”.",
  date_order: "Choose under “Dates are written”.",
  first_date: "Say under “Files” when the first one starts.",
  carried_forward: "If you know better, plan from a draft with these columns.",
};

export function advised(detail: string, topic: string | undefined): string {
  return topic && waysOut[topic] ? `${causeOf(detail)} ${waysOut[topic]}` : plain(detail);
}

/** A fault as it is shown at its own field or cell. */
export function inPlace({ cell, detail, setting }: Fault): string {
  return advised(cell?.detail ?? detail, setting);
}

/** A name such as `goodness_of_fit`, as a heading. */
export function heading(name: string): string {
  return labels[name] ?? plain(name.replaceAll(".", " ")).slice(0, -1);
}
