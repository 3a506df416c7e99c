import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, systemCodeOf } from '../util/errors.js';
import { proxyFetch, proxyVariable } from '../util/proxy-fetch.js';
import type { Context, Environment } from '../workspace/context.js';
import { toTimestamp } from '../workspace/period.js';
import { GitHubError, isFault } from './github-error.js';
import type { Host } from './host.js';
import { createLimitWaiter } from './limit-waiter.js';
import { createPacer } from './pacer.js';
import {
  type Caller,
  type GraphqlError,
  type HttpResponse,
  httpFailure,
  limitOf,
} from './refusals.js';

/** What is left of GitHub's hourly limit. */
export interface Budget {
  unit: 'points' | 'requests';
  remaining: number;
  limit: number;
  resets_at: string;
}

export interface Usage {
  requests: number;
  /** Null until GitHub has told it. */
  budget: Budget | null;
}

export interface SendOptions {
  /** Whether a failure is worth sending the same request again. */
  repeats(failure: GitHubError, retries: number): boolean;
  /** A write is never sent again here, since what it rests on may change during a wait. */
  isWrite?: boolean;
  /** GraphQL refuses with status 200, so its errors must be looked at too. */
  errorsIn?(answer: HttpResponse): GraphqlError[];
}

export interface Transport {
  /** Resolves to an answer below 400. Anything else becomes a `GitHubError`. */
  send(url: string, init: RequestInit, options: SendOptions): Promise<HttpResponse>;
  usage(): Usage;
  /** Whether GitHub has asked for a slower pace, by a secondary limit. */
  isThrottled(): boolean;
  close(): void;
}

const RETRY_DELAYS_MS = [100, 300, 1000, 2000, 5000];
// A host that has never answered is more likely mistyped than having a bad moment.
const RETRIES_OF_UNKNOWN_HOST = 2;
const NO_SUCH_SERVER =
  /ENOTFOUND|ECONNREFUSED|EAI_AGAIN|ENETUNREACH|CERT|SSL|bad port|Proxy response/;
const REQUEST_TIMEOUT_MS = 60_000;

/**
 * Retries and rate limits, in place of Octokit's plugins. Those miss some of GraphQL's refusals,
 * hold back only the request that was refused, and wait where nothing can show or cancel it.
 */
export function createTransport(
  caller: Caller,
  { env, reporter }: Pick<Context, 'env' | 'reporter'>,
  { maxWaitSeconds, minuteMs }: { maxWaitSeconds: number; minuteMs?: number },
): Transport {
  const closing = new AbortController();
  const waiter = createLimitWaiter(caller, reporter, maxWaitSeconds, closing.signal);
  const pace = createPacer(reporter, closing.signal, minuteMs);
  const send = proxyFetch(env);
  const usage: Usage = { requests: 0, budget: null };
  let hasAnswered = false;
  let isThrottled = false;

  function sendOnce(url: string, init: RequestInit): Promise<HttpResponse> {
    const attempt = (): Promise<HttpResponse> =>
      exchange(send, url, init, closing.signal).catch((error) => {
        closing.signal.throwIfAborted();
        throw unreachable(error, caller.host, env);
      });
    return url === caller.host.graphqlUrl ? pace(attempt) : attempt();
  }

  async function sendPastLimits(
    url: string,
    init: RequestInit,
    options: SendOptions,
  ): Promise<HttpResponse> {
    for (;;) {
      await waiter.ready();
      usage.requests += 1;
      const answer = await sendOnce(url, init);
      hasAnswered = true;
      usage.budget = budgetOf(answer.headers) ?? usage.budget;
      const limit = limitOf(answer, options.errorsIn?.(answer) ?? []);
      isThrottled ||= limit?.kind === 'secondary';
      if (limit) await waiter.waitOut(limit);
      else if (answer.status >= 400) throw httpFailure(answer, caller);
      else return answer;
      if (options.isWrite) throw new GitHubError('held-back', "GitHub's rate limit refused it.");
    }
  }

  function isWorthRepeating(error: unknown, retries: number, options: SendOptions): boolean {
    if (!isFault(error, 'unavailable') || !options.repeats(error, retries)) return false;
    const isUnknown = !hasAnswered && NO_SUCH_SERVER.test(error.message);
    return retries < (isUnknown ? RETRIES_OF_UNKNOWN_HOST : RETRY_DELAYS_MS.length);
  }

  return {
    usage: () => ({ ...usage }),
    isThrottled: () => isThrottled,
    close: () => closing.abort(),
    async send(url, init, options) {
      // A `Link` header can name any address, and the token would go with the request.
      if (new URL(url).origin !== new URL(caller.host.apiUrl).origin) {
        throw new GitHubError(
          'rejected',
          `${caller.host.name} pointed to another host, ${new URL(url).host}.`,
        );
      }
      for (let retries = 0; ; retries++) {
        try {
          const answer = await sendPastLimits(url, init, options);
          waiter.passed();
          return answer;
        } catch (error) {
          if (!isWorthRepeating(error, retries, options)) throw error;
          await sleep(RETRY_DELAYS_MS[retries], undefined, { signal: closing.signal });
        }
      }
    },
  };
}

/** Reads the whole body, so that a connection lost halfway counts as lost. */
async function exchange(
  send: typeof fetch,
  url: string,
  init: RequestInit,
  closed: AbortSignal,
): Promise<HttpResponse> {
  closed.throwIfAborted();
  const giveUp = new AbortController();
  const stop = (): void => giveUp.abort(new Error('no answer in time'));
  const timer = setTimeout(stop, REQUEST_TIMEOUT_MS);
  closed.addEventListener('abort', stop);
  try {
    const response = await send(url, { ...init, signal: giveUp.signal });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } finally {
    clearTimeout(timer);
    closed.removeEventListener('abort', stop);
  }
}

function unreachable(error: unknown, host: Host, env: Environment): GitHubError {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  // A proxy's refusal has a code that says nothing, and its status in the message.
  const code = systemCodeOf(cause);
  const reason = code && code !== 'UND_ERR_ABORTED' ? code : messageOf(cause);
  const proxy = proxyVariable(env, host.apiUrl);
  const advice = /CERT|UNABLE_TO_VERIFY/.test(reason)
    ? 'If your network has its own certificate authority, name its file in NODE_EXTRA_CA_CERTS.'
    : `Check the network and the address${proxy ? `, and also ${proxy} and NO_PROXY` : ''}.`;
  return new GitHubError('unavailable', `Cannot reach ${host.apiUrl} (${reason}).`, {
    hint: `${advice} With --offline, commands use what is stored.`,
  });
}

function budgetOf(headers: Headers): Budget | undefined {
  const read = (name: string): number =>
    Number.parseInt(headers.get(`x-ratelimit-${name}`) ?? '', 10);
  const [remaining, limit, reset] = [
    read('remaining'),
    read('limit'),
    new Date(read('reset') * 1000),
  ];
  if (Number.isNaN(remaining + limit + reset.getTime())) return undefined;
  const unit = headers.get('x-ratelimit-resource') === 'graphql' ? 'points' : 'requests';
  return { unit, remaining, limit, resets_at: toTimestamp(reset) };
}
