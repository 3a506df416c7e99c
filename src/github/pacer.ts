import { sum } from '../util/collections.js';
import type { Reporter } from '../util/reporter.js';

// GitHub allows 60 seconds of GraphQL server time a minute, and says to estimate that by response
// time. Two queries in flight would use 120, so they may run only until the minute's time is spent.

/** Runs a query once the last minute leaves time for it. */
export type Pace = <T>(query: () => Promise<T>) => Promise<T>;

interface Timing {
  start: number;
  /** Undefined while it is in flight. */
  end?: number;
}

/** The rest is kept for a query that takes longer than any before it. */
const SHARE_USED = 0.95;
/** GitHub stops a query after ten seconds. */
const LONGEST_QUERY_SHARE = 1 / 6;
const CHECKS_A_MINUTE = 240;

/** Tests shorten `minuteMs`. */
export function createPacer(reporter: Reporter, closed: AbortSignal, minuteMs = 60_000): Pace {
  let recent: Timing[] = [];
  let waiters = 0;
  let status: ReturnType<Reporter['progress']> | undefined;

  /** A query counts in full until a minute after its end, wherever GitHub starts its minutes. */
  function hasTime(): boolean {
    const now = performance.now();
    recent = recent.filter(({ end }) => end === undefined || end > now - minuteMs);
    const spent = ({ start, end = now }: Timing): number => end - start;
    const expected = Math.min(Math.max(0, ...recent.map(spent)), minuteMs * LONGEST_QUERY_SHARE);
    const charges = recent.map((query) =>
      query.end === undefined ? Math.max(expected, spent(query)) : spent(query),
    );
    return sum(charges) + expected <= minuteMs * SHARE_USED;
  }

  async function pause(): Promise<void> {
    status ??= reporter.progress('Waiting', 0);
    status.status("Pausing to stay within GitHub's limit on query time");
    await new Promise((resolve) => setTimeout(resolve, minuteMs / CHECKS_A_MINUTE));
  }

  return async (query) => {
    waiters += 1;
    while (!closed.aborted && !hasTime()) await pause();
    if (--waiters === 0) {
      status?.finish();
      status = undefined;
    }
    const timing: Timing = { start: performance.now() };
    recent.push(timing);
    try {
      return await query();
    } finally {
      timing.end = performance.now();
    }
  };
}
