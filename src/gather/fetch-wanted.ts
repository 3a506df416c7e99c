import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { GitHubError } from '../github/github-error.js';
import type { Notice } from '../model/classified-pull.js';
import { failPending } from '../store/listings.js';
import { counted } from '../util/text.js';
import type { Period } from '../workspace/period.js';
import type { ListedRepo } from './list-repo.js';
import { isClosedIn, type WantedPull } from './plan.js';
import { createPullSaver } from './pull-saver.js';
import { type Session, warnIfTokenless } from './session.js';
import { workThrough } from './work-through.js';

export interface Fetched {
  /** How many of the period's PRs were new or had changed. */
  fetched: number;
  /** One of each kind that a PR met. */
  errors: GitHubError[];
  notices: Notice[];
  /** Why it ended early, if it did. */
  stop: GitHubError | undefined;
}

export async function fetchWanted(
  session: Session,
  listed: ListedRepo[],
  period: Period,
): Promise<Fetched> {
  const { context, store, github, source } = session;
  const items = listed
    .flatMap(({ repo, wanted }) => wanted.toSorted(byAge).map((each) => ({ repo, ...each })))
    // What failed before goes last, so that it cannot keep the rest from being read.
    .sort((a, b) => Number(a.lastFailure !== null) - Number(b.lastFailure !== null));
  if (items.length > 0) {
    warnIfTokenless(session);
    context.reporter.info(`Reading ${counted(items.length, 'PR')} from ${github.host.name}`);
  }

  const saver = createPullSaver(context, store);
  const oneAtATime = pLimit(1);
  const progress = context.reporter.progress('Fetching PRs', items.length);
  const errors = new Map<string, GitHubError>();
  let fetched = 0;
  const stop = await workThrough(github, {
    items,
    concurrency: source.concurrency,
    async work({ repo, pull, need }) {
      const record = await pull.fetch();
      const hasChanged = await oneAtATime(async () => {
        // Saving holds the thread, so the next query gets its turn to leave first.
        await nextTurn();
        return saver.save(repo, record, source.name);
      });
      if ((need === 'stale' || hasChanged) && isClosedIn(record, period)) fetched += 1;
      progress.advance();
    },
    async failed({ repo, pull }, error) {
      errors.set(error.code, error);
      await failPending(store, repo, pull.number, error.message);
      progress.advance();
    },
  }).finally(() => progress.finish());
  return { fetched, errors: [...errors.values()], notices: await saver.notices(), stop };
}

/**
 * The PRs opened first were open longest, and tend to have the longest discussions. Starting with
 * them lets their further pages and their classifying overlap with the other queries.
 */
function byAge(a: WantedPull, b: WantedPull): number {
  return a.pull.number - b.pull.number;
}
