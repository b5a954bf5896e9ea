import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface Parent {
  children?: ComponentChildren;
}

export function Page({ title, lead, actions, children }: Parent & { title: string; lead?: string; actions?: ComponentChildren }): VNode {
  useEffect(() => {
    document.title = `${title} · reachmix`;
  }, [title]);
  return (
    <>
      <header class="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({ title, note, actions, children }: Parent & { title: string; note?: string; actions?: ComponentChildren }): VNode {
  return (
    <section class="card">
      <header>
        <div>
          <h2>{title}</h2>
          {note && <p>{note}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export type Tone = "good" | "doubt" | "bad" | "question" | "plain";

export function Callout({ tone, title, children }: Parent & { tone: Tone; title?: string }): VNode {
  return (
    <div class={`callout ${tone}`} role={tone === "bad" || tone === "question" ? "alert" : undefined}>
      {title && <strong>{title}</strong>}
      {children}
    </div>
  );
}

export function Badge({ tone, title, children }: Parent & { tone: Tone; title?: string }): VNode {
  return (
    <span class={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Stats({ children }: Parent): VNode {
  return <dl class="stats">{children}</dl>;
}

export function Stat({ label, value, note }: { label: string; value: string; note?: string | false }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="figure">{value}</dd>
      {note && <dd>{note}</dd>}
    </div>
  );
}

/** Folded detail. It unfolds when `open` turns true, and only the user folds it again. */
export function More({ title, open, children }: Parent & { title: string; open?: boolean }): VNode {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (open && details.current) details.current.open = true;
  }, [open]);
  return (
    <details class="more" ref={details}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Empty({ title, children }: Parent & { title: string }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export interface Tab {
  href: string;
  label: string;
  current: boolean;
}

export function Tabs({ label, tabs, kind = "tabs" }: { label: string; tabs: Tab[]; kind?: "tabs" | "steps" }): VNode {
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    const shown = nav.current?.querySelector<HTMLElement>("[aria-current]");
    if (shown) nav.current?.scrollTo({ left: shown.offsetLeft - 48 });
  });
  return (
    <nav class={kind} aria-label={label} ref={nav}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.current ? "page" : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

export function Dialog({ title, onClose, children }: Parent & { title: string; onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }): VNode {
  return (
    <button type="button" class="remove" aria-label={`Remove ${what}`} title={`Remove ${what}`} onClick={onClick}>
      ×
    </button>
  );
}
