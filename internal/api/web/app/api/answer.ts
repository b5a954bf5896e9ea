import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { apiKey } from "../state/key";
import { follow } from "./client";
import { keyOf } from "./job";
import { type Fault, Refusal } from "./refusal";
import type { Job, ReplyOf, Route, Schemas } from "./types";

/** The state of a question that follows what the user enters. */
export interface Answer<R extends Route = Route> {
  job?: Job<R>;
  /** The latest reply, which is to an earlier job unless `current`. */
  reply?: ReplyOf<R>;
  current: boolean;
  pending: boolean;
  progress?: Schemas["Progress"];
  refusal?: Refusal;
  faults: Fault[];
  /** Asks again, with any larger budgets that the refusal named. */
  retry: () => void;
}

/** A job in flight for less than this is let finish, so that a slider redraws while it moves. */
const patienceMs = 400;
const restMs = 60;
const repliesKept = 40;

/** Recent replies, so that going back a step is instant. */
const replies = new Map<string, unknown>();

function remember(key: string, reply: unknown): void {
  replies.set(key, reply);
  for (const oldest of [...replies.keys()].slice(0, -repliesKept)) replies.delete(oldest);
}

interface Flight {
  started: number;
  control: AbortController;
  landed: Promise<void>;
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function useAnswer<R extends Route>(asked: Job<R> | undefined): Answer<R> {
  const [budgets, setBudgets] = useState<Schemas["Options"]>();
  const [attempt, setAttempt] = useState(0);
  const [failure, setFailure] = useState<{ key: string; refusal: Refusal }>();
  const [progress, setProgress] = useState<Schemas["Progress"]>();
  const [, redraw] = useState({});
  const latest = useRef<{ key: string; reply: ReplyOf<R> } | undefined>(undefined);
  const flight = useRef<Flight | undefined>(undefined);

  const job = asked && budgets ? { ...asked, request: { ...asked.request, options: budgets } } : asked;
  const key = job ? keyOf(job) : "";
  if (replies.has(key)) latest.current = { key, reply: replies.get(key) as ReplyOf<R> };
  const current = latest.current?.key === key;

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the job, and the others ask again
  useEffect(() => {
    if (!job || current) {
      flight.current?.control.abort();
      return setFailure(undefined);
    }
    let wanted = true;
    const run = async (signal: AbortSignal): Promise<void> => {
      try {
        const reply = await follow(job, signal, setProgress);
        remember(key, reply);
        latest.current = { key, reply };
        setFailure(undefined);
        redraw({});
      } catch (error) {
        if (wanted) setFailure({ key, refusal: Refusal.from(error) });
      }
    };
    const takeOff = async (before: Flight | undefined): Promise<void> => {
      if (before) {
        const age = performance.now() - before.started;
        await Promise.all([Promise.race([before.landed, pause(patienceMs - age)]), pause(restMs - age)]);
      }
      if (!wanted) return;
      before?.control.abort();
      setProgress(undefined);
      const control = new AbortController();
      flight.current = { started: performance.now(), control, landed: run(control.signal) };
    };
    void takeOff(flight.current);
    return () => {
      wanted = false;
    };
  }, [key, current, attempt, apiKey.value]);
  useEffect(() => () => flight.current?.control.abort(), []);

  // The last refusal stays until the next answer, so that its marks do not flicker while a field is mended.
  const refusal = job && !current ? failure?.refusal : undefined;
  const retry = useMemo(
    () => (): void => {
      if (refusal?.needs) setBudgets((before) => ({ ...before, ...refusal.needs }));
      setFailure(undefined);
      setAttempt((count) => count + 1);
    },
    [refusal],
  );
  useLayoutEffect(() => {
    if (refusal?.code !== "unreachable") return;
    addEventListener("online", retry);
    return () => removeEventListener("online", retry);
  }, [refusal, retry]);

  const pending = job !== undefined && !current && failure?.key !== key;
  return { job, reply: latest.current?.reply, current, pending, progress, refusal, faults: refusal?.faults ?? [], retry };
}
