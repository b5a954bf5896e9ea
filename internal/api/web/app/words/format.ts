export type Figure = number | null | undefined;
export type Formatter = (value: Figure) => string;

const none = "–";

function formatter(options: Intl.NumberFormatOptions): Formatter {
  const format = new Intl.NumberFormat(undefined, options);
  return (value) => (value === null || value === undefined || Number.isNaN(value) ? none : format.format(value + 0).replace("-", "−"));
}

export const whole = formatter({ maximumFractionDigits: 0 });
export const tenths = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const ratio = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
/** Three digits, as in 1.23M. */
export const amount = formatter({ notation: "compact", maximumSignificantDigits: 3 });
export const exact = formatter({ maximumSignificantDigits: 12 });
export const share = formatter({ style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const roundShare = formatter({ style: "percent", maximumFractionDigits: 0 });
export const shareTick = formatter({ style: "percent", maximumSignificantDigits: 3 });

const significant = formatter({ maximumSignificantDigits: 3 });

/** In full, but with no decimals that a large amount does not need. */
export const full: Formatter = (value) => (Math.abs(value ?? 0) >= 100 ? whole(value) : significant(value));

/** No sample of draws shows that something is certain. */
export const chance: Formatter = (value) => {
  if (typeof value !== "number") return none;
  return value > 0.99 ? `over ${roundShare(0.99)}` : value < 0.01 ? `under ${roundShare(0.01)}` : roundShare(value);
};

export function signed(format: Formatter): Formatter {
  return (value) => (value && value > 0 ? `+${format(value)}` : format(value));
}

const signs: Record<string, string> = { USD: "$", EUR: "€", GBP: "£", JPY: "¥", INR: "₹" };

export function inCurrency(currency: string | undefined, format: Formatter = amount): Formatter {
  if (!currency) return format;
  const sign = signs[currency.toUpperCase()] ?? (/\p{L}$/u.test(currency) ? `${currency}\u00a0` : currency);
  return (value) => (typeof value === "number" ? `${value < 0 ? "−" : ""}${sign}${format(Math.abs(value))}` : none);
}

export interface Interval {
  mean: Figure;
  ci_lo: Figure;
  ci_hi: Figure;
}

export function range({ ci_lo, ci_hi }: Interval, format: Formatter): string {
  return `${format(ci_lo)} to ${format(ci_hi)}`;
}

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

export function day(date: string | number): string {
  const time = new Date(date);
  return Number.isNaN(time.getTime()) ? String(date) : dayFormat.format(time);
}

export function days({ start, end }: { start: string; end: string }): string {
  return dayFormat.formatRange(new Date(start), new Date(end));
}

export function moment(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function count(n: number, noun: string): string {
  return `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
}

export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names.map((name) => (/^[^“].*,/.test(name) ? `“${name}”` : name)));
}

const decimalMark = (1.5).toLocaleString().includes(",") ? "," : ".";
const multiples: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, bn: 1e9 };

/** Reads a form's field: nothing if it is empty, and NaN if it holds no number. Fields then show what was read. */
export function readNumber(text: string): number | undefined {
  const bare = text.replace(/[\s'’%\p{Sc}]/gu, "").replace("−", "-");
  if (bare === "") return undefined;
  const [, digits = "", suffix = ""] = /^([+-]?[\d.,]+)(k|m|bn?)?$/i.exec(bare) ?? [];
  const groupMark = decimalMark === "," ? "." : ",";
  const grouped = new RegExp(`^[+-]?[1-9]\\d{0,2}([${groupMark}]\\d{2,3})*[${groupMark}]\\d{3}([${decimalMark}]\\d*)?$`).test(digits);
  const number = (grouped ? digits.replaceAll(groupMark, "") : digits).replace(",", ".");
  return number === "" ? Number.NaN : Number((Number(number) * (multiples[suffix.toLowerCase()] ?? 1)).toPrecision(15));
}
