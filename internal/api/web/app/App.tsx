import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { Experiments } from "./experiments/Experiments";
import { Opening } from "./files/Opening";
import { failure } from "./files/open";
import { Home } from "./Home";
import { running } from "./measure/fit/state";
import { Measure } from "./measure/Measure";
import { Models } from "./measure/models/Models";
import { Reach } from "./reach/Reach";
import { leaveNotice } from "./state/notices";
import { go, link, place } from "./state/place";
import { forgetEverything } from "./state/stored";
import { KeyDialog } from "./ui/KeyDialog";
import { Callout } from "./ui/layout";
import { Toast } from "./ui/Toast";

const workspaces: [name: string, label: string, Workspace: () => VNode][] = [
  ["reach", "Plan reach", Reach],
  ["measure", "Measure and budget", Measure],
  ["experiments", "Experiments", Experiments],
  ["models", "Saved models", Models],
];

async function forget(): Promise<void> {
  running.value?.control.abort();
  await forgetEverything();
  go();
  location.reload(); // which also drops the replies in memory
}

function Screen({ name }: { name: string | undefined }): VNode {
  const [error] = useErrorBoundary((cause) => console.error(cause));
  const Workspace = workspaces.find(([own]) => own === name)?.[2] ?? Home;
  if (!error) return <Workspace />;
  return (
    <Callout tone="bad" title="This screen could not be drawn">
      <p>Your work is kept. Reload the page; if that does not help, download your saved models and use “Forget everything”.</p>
    </Callout>
  );
}

export function App(): VNode {
  const main = useRef<HTMLElement>(null);
  const [name, step] = place.value;
  // The tabs of a plan change only what is below them.
  const screen = name === "measure" ? `${name} ${step}` : name;
  const shown = useRef(screen);
  useEffect(() => {
    if (shown.current === screen) return;
    shown.current = screen;
    failure.value = undefined;
    leaveNotice();
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [screen]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={link()}>
          <img src="assets/icon.svg" alt="" width="24" height="24" />
          reachmix
        </a>
        <nav aria-label="Workspaces">
          {workspaces.map(([own, label]) => (
            <a key={own} href={link(own)} aria-current={own === name ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class="stack">
        <Opening />
        <Screen key={screen} name={name} />
      </main>
      <footer>
        <span>Your files, choices and models are kept in this browser only.</span>
        <button type="button" class="quiet" onClick={forget}>
          Forget everything
        </button>
        <a href="docs">API explorer</a>
      </footer>
      <KeyDialog />
      <Toast />
    </>
  );
}
