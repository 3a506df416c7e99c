import { unique } from '../../util/collections.js';
import { GitHubError, isFault } from '../github-error.js';
import type { Graphql, PartialAnswer } from '../graphql.js';
import { createBatchSize } from './batch-size.js';

/** One top-level field of a query, and the fragment that it spreads. */
export interface Selection {
  field: string;
  fragment?: string;
}

/** One question for GitHub. `light` asks for shorter pages, once it has proved too heavy. */
export type FieldRequest = (load: { light: boolean; batchLength: number }) => Selection;

/**
 * Resolves to the value of the question's field, only if no error touched any part of it.
 * A follow-up goes first: until it is answered, the rest of its PR cannot be stored.
 */
export type Ask = (question: FieldRequest, options?: { isFollowUp: boolean }) => Promise<unknown>;

interface QueuedField {
  question: FieldRequest;
  failures: number;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export const LARGEST_BATCH = 25;
// GitHub advises against parallel requests, and two already use up its limit on query time.
export const QUERIES_IN_FLIGHT = 2;
const LINGER_MS = 3;
const FAILURES_BEFORE_LIGHT = 2;
const MOST_FAILURES = 8;

/** Packs questions from many callers into few queries, and asks again what a query left out. */
export function createBatcher(github: Graphql): Ask {
  const queue: QueuedField[] = [];
  const size = createBatchSize(LARGEST_BATCH);
  let inFlight = 0;
  let linger: NodeJS.Timeout | undefined;

  /** Sends the full batches now, and the rest once questions stop coming. */
  function dispatch(): void {
    clearTimeout(linger);
    launch(size.current());
    if (queue.length > 0) linger = setTimeout(launch, LINGER_MS, 1);
  }

  function launch(smallest: number): void {
    // The pace that met a secondary limit would meet it again, and pressing on risks a ban.
    const most = github.isThrottled() ? 1 : QUERIES_IN_FLIGHT;
    while (inFlight < most && queue.length >= smallest) {
      inFlight += 1;
      void send(queue.splice(0, size.current())).finally(() => {
        inFlight -= 1;
        dispatch();
      });
    }
  }

  async function send(batch: QueuedField[]): Promise<void> {
    const canShrink = batch.length > 1 || batch.some((waiting) => !isLight(waiting));
    const start = Date.now();
    try {
      const answer = await github.tryQuery(queryOf(batch), { canShrink });
      const spoiled = batch.filter((waiting, index) => !settle(waiting, outcomeOf(answer, index)));
      queue.unshift(...spoiled);
      if (spoiled.length > 1) size.failed(batch.length);
      else size.passed(Date.now() - start);
    } catch (error) {
      if (canShrink && isFault(error, 'unavailable')) retrySmaller(batch);
      else for (const { reject } of batch) reject(error);
    }
  }

  function retrySmaller(batch: QueuedField[]): void {
    const [first, second] = batch;
    if (first && !second) first.failures += 1;
    size.failed(batch.length);
    queue.unshift(...batch);
  }

  return (question, options) =>
    new Promise((resolve, reject) => {
      const waiting = { question, failures: 0, resolve, reject };
      if (options?.isFollowUp) queue.unshift(waiting);
      else queue.push(waiting);
      dispatch();
    });
}

function isLight({ failures }: QueuedField): boolean {
  return failures >= FAILURES_BEFORE_LIGHT;
}

function queryOf(batch: QueuedField[]): string {
  const selections = batch.map((waiting) =>
    waiting.question({ light: isLight(waiting), batchLength: batch.length }),
  );
  const fields = selections.map(({ field }, index) => `q${index}: ${field}`);
  const fragments = unique(selections.flatMap(({ fragment }) => fragment ?? []));
  return ['query {', ...fields, '}', ...fragments].join('\n');
}

/** The answer to one question, or why there is none. An error with no place spoils them all. */
function outcomeOf({ data, errors }: PartialAnswer, index: number): unknown {
  const alias = `q${index}`;
  const own = errors.find(({ field }) => field === alias || !/^q\d+$/.test(field ?? ''));
  return (
    own?.error ?? data?.[alias] ?? new GitHubError('too-heavy', 'GitHub left it out of its answer.')
  );
}

/** False if the question should be asked again. */
function settle(waiting: QueuedField, outcome: unknown): boolean {
  if (isFault(outcome, 'too-heavy') && ++waiting.failures < MOST_FAILURES) return false;
  if (outcome instanceof GitHubError) waiting.reject(outcome);
  // A moment later, so that the next query has left before this answer is worked on.
  else setTimeout(waiting.resolve, 1, outcome);
  return true;
}
