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

/** The first fault that a setting could settle, which the page then asks about. */
export function needing(faults: Fault[], ...settings: Fault["setting"][]): Fault | undefined {
  return faults.find(({ setting }) => setting && settings.includes(setting));
}
