import type { Schemas } from "./types";

export type Fault = Schemas["FieldError"];

type Code = Schemas["Problem"]["code"] | "unreachable";

/** Why there is no answer: the service's own refusal, or the failure to reach it. */
export class Refusal extends Error {
  constructor(
    readonly code: Code,
    readonly faults: Fault[],
    /** The budgets with which the request would be taken. */
    readonly needs?: Schemas["Options"],
  ) {
    super(faults[0]?.detail);
  }

  static of({ code, detail, errors, budget, required }: Schemas["Problem"]): Refusal {
    return new Refusal(code, errors?.length ? errors : [{ pointer: "", detail }], budget && required ? { [budget]: required } : undefined);
  }

  static saying(code: Code, detail: string): Refusal {
    return new Refusal(code, [{ pointer: "", detail }]);
  }

  /** Anything that the service did not say itself is a connection that failed. */
  static from(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    return Refusal.saying("unreachable", "The service could not be reached. Your work is kept; check the connection and try again.");
  }

  get mayPass(): boolean {
    return ["unreachable", "overloaded", "request_timeout", "internal", "unauthorized"].includes(this.code);
  }
}

/** The faults of the field at that pointer, or of anything inside it. */
export function faultsAt(faults: Fault[], at: string): Fault[] {
  return faults.filter((fault) => fault.pointer === at || fault.pointer.startsWith(`${at}/`));
}

export interface CellFault {
  table: string;
  column?: string;
  /** As a spreadsheet numbers it. */
  row?: number;
  detail: string;
}

const columnAndRow = /^(.*?): (?:column "((?:[^"\\]|\\.)*)",? ?|(?=row \d))(?:row (\d+)(?: \(.*?\)| holds ".*?"| is empty)?)?:? ?(.*)$/s;

/** A refusal about a table starts with the table, and then its column, its row or both. */
export function cellOf(detail: string): CellFault | undefined {
  const found = columnAndRow.exec(detail);
  if (!found) return undefined;
  const [, table = "", column, row, rest = ""] = found;
  return { table, column: column?.replace(/\\(.)/g, "$1"), row: row ? Number(row) : undefined, detail: rest };
}
