import { setTimeout as sleep } from 'node:timers/promises';
import { describeSeconds } from '../util/duration.js';
import type { Reporter } from '../util/reporter.js';
import { GitHubError } from './github-error.js';
import type { Caller, RateLimit } from './refusals.js';
import { tokenHint } from './token.js';

const UNSTATED_WAIT_SECONDS = 60;

interface LimitWaiter {
  /** Resolves once no limit is being waited out. */
  ready(): Promise<void>;
  /** Holds back every request until the limit lifts. Throws if that would take too long. */
  waitOut(limit: RateLimit): Promise<void>;
  /** A request got through, so the allowance for waiting starts afresh. */
  passed(): void;
}

export function createLimitWaiter(
  { host, token }: Caller,
  reporter: Reporter,
  maxWaitSeconds: number,
  signal: AbortSignal,
): LimitWaiter {
  let waiting: Promise<void> | undefined;
  let waited = 0;

  async function countDown(name: string, seconds: number): Promise<void> {
    const end = Date.now() + seconds * 1000;
    const countdown = reporter.progress('Waiting', 0);
    try {
      for (let left = end - Date.now(); left > 0; left = end - Date.now()) {
        countdown.status(`Waiting ${describeSeconds(left / 1000)} for ${name} to lift`);
        await sleep(Math.min(left, 1000), undefined, { signal });
      }
    } finally {
      countdown.finish();
      waiting = undefined;
    }
  }

  return {
    ready: async () => waiting,
    passed() {
      waited = 0;
    },
    async waitOut(limit) {
      if (waiting) return waiting;
      // GitHub asks for a minute, and longer each time, when it names no wait.
      const seconds = Math.max(1, limit.seconds ?? Math.max(UNSTATED_WAIT_SECONDS, waited));
      const name = `GitHub's ${limit.kind} rate limit`;
      if (waited + seconds > maxWaitSeconds) {
        const needed = `${Math.ceil((waited + seconds) / 60) + 1}m`;
        const advice = token ? '' : ` A token raises the limit. ${tokenHint(host)}`;
        throw new GitHubError(
          'rate-limited',
          `${name} lasts another ${describeSeconds(seconds)}.`,
          {
            hint: `Run the command again then, or let it wait with --max-wait ${needed}.${advice}`,
          },
        );
      }
      waited += seconds;
      waiting = countDown(name, seconds);
      return waiting;
    },
  };
}
