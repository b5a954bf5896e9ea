import { group } from "d3-array";
import type { ComponentChildren, VNode } from "preact";
import type { Answer } from "../api/answer";
import type { Fault, Refusal } from "../api/refusal";
import type { ReplyOf, Route, Schemas } from "../api/types";
import { advised } from "../words/plain";
import { Downloads } from "./Downloads";
import { marked } from "./fields";
import { Callout, More } from "./layout";

const linesShown = 3;

function Lines({ details }: { details: string[] }): VNode {
  const lines = [...new Set(details)];
  const list = (some: string[]): VNode => (
    <ul>
      {some.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
  if (lines.length === 1) return <p>{lines[0]}</p>;
  if (lines.length <= linesShown + 1) return list(lines);
  return (
    <>
      {list(lines.slice(0, linesShown))}
      <More title={`${lines.length - linesShown} more`}>{list(lines.slice(linesShown))}</More>
    </>
  );
}

/** A column's first faulty cell stands for the rest. */
function onePerColumn(faults: Fault[]): string[] {
  const columns = group(faults, ({ cell, pointer, detail }) => (cell?.row && cell.column ? `${pointer} ${cell.column}` : detail));
  return [...columns.values()].map(([first, ...more]) => {
    const rows = more.flatMap(({ cell }) => cell?.row ?? []);
    const others = rows.length > 0 ? ` See also row${rows.length > 1 ? "s" : ""} ${rows.join(", ")}.` : "";
    const alone = faults.filter(({ pointer }) => pointer === first?.pointer).length === 1;
    return ((alone && marked.value[first?.pointer ?? ""]) || advised(first?.detail ?? "", first?.setting)) + others;
  });
}

interface RefusedProps {
  refusal: Refusal;
  retry: () => void;
  title?: string;
  children?: ComponentChildren;
}

export function Refused({ refusal, retry, title, children }: RefusedProps): VNode {
  const details = refusal.needs ? ["This is more work than the service does unasked."] : onePerColumn(refusal.faults);
  return (
    <Callout tone="bad" title={title ?? (refusal.mayPass ? "No answer came" : "Something needs mending first")}>
      <Lines details={details} />
      <div class="actions">
        {(refusal.mayPass || refusal.needs) && (
          <button type="button" onClick={retry}>
            {refusal.needs ? "Do it anyway" : "Try again"}
          </button>
        )}
        {children}
      </div>
    </Callout>
  );
}

/** `known` are those of the model itself, which its own step shows. */
export function Warnings({ warnings: all, known = [] }: { warnings: Schemas["Warnings"]; known?: Schemas["Warnings"] }): VNode | null {
  const warnings = all.filter(({ detail }) => !known.some((shown) => shown.detail === detail));
  if (warnings.length === 0) return null;
  return (
    <Callout tone="doubt" title="Bear in mind">
      <Lines details={warnings.map(({ detail, code }) => advised(detail, code))} />
    </Callout>
  );
}

export function Working({ progress, label = "Working" }: { progress?: Schemas["Progress"]; label?: string }): VNode {
  const known = progress && progress.total > 1;
  return (
    <div class="working" role="status">
      <span>{label}…</span>
      {known ? <progress aria-label={label} value={progress.done} max={progress.total} /> : <progress aria-label={label} />}
    </div>
  );
}

interface Props<R extends Route> {
  of: Answer<R>;
  /** What its downloads are called. Without a name it has none. */
  name?: string;
  /** The page asks about the refusal itself. */
  asked?: boolean;
  /** Goes with a refusal of what was entered. */
  remedy?: ComponentChildren;
  children: (reply: ReplyOf<R>) => ComponentChildren;
}

/** An answer in whatever state it is. A reply to an earlier question is marked, and cannot be downloaded. */
export function Result<R extends Route>({ of, name, asked, remedy, children }: Props<R>): VNode {
  const { job, reply, current, pending, refusal } = of;
  const stale = !current && (!pending || refusal !== undefined);
  return (
    <div class="result stack" aria-busy={pending}>
      {refusal && !asked && (
        <Refused refusal={refusal} retry={of.retry}>
          {!refusal.mayPass && remedy}
        </Refused>
      )}
      {!reply && pending && !refusal && <Working progress={of.progress} />}
      {reply && stale && <p class="stale-mark">Out of date: this is the answer from before your last change.</p>}
      {reply && (
        <div class={stale ? "reply stack stale" : "reply stack"}>
          {children(reply)}
          {name && <Downloads job={stale ? undefined : job} name={name} />}
        </div>
      )}
    </div>
  );
}
