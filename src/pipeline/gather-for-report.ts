import { findMissing } from '../gather/find-missing.js';
import { isComplete, type Missing } from '../gather/gather-result.js';
import { isOutOfReach } from '../github/github-error.js';
import { repoKey } from '../model/repo-name.js';
import { listedPeriods } from '../store/listings.js';
import { findRepo } from '../store/repos.js';
import { readStore } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { unique } from '../util/collections.js';
import { latest } from '../util/timestamps.js';
import type { Context } from '../workspace/context.js';
import type { Period } from '../workspace/period.js';
import { gatherChoice, type NetworkOptions } from './gather.js';
import { planReport, type ReportPlan, storedNames } from './report-scope.js';
import { distinctRepos, type Scope } from './scope.js';

interface GatheredScope {
  scope: Scope;
  missing: Missing;
}

interface Fetched {
  repos: string[];
  unread: Missing['repos'];
}

const DAY = 86_400_000;

/**
 * Settles a report's scope and brings it up to date. Imported repositories need no network, and
 * what cannot be gathered is told in `missing`.
 */
export async function gatherForReport(
  context: Context,
  options: NetworkOptions = {},
): Promise<GatheredScope> {
  const { database } = context.workspace.paths;
  const plan = await readStore(database, (store) => planReport(context, store, options));
  const fetched = await fetchOrFallBack(context, plan, options);
  return readStore(database, async (store) => {
    const repos = await storedNames(store, distinctRepos([...plan.local, ...fetched.repos]));
    const period =
      plan.endsNow && !plan.remote
        ? await untilLastListed(context, store, repos, plan.period)
        : plan.period;
    const found = await findMissing(store, repos, period, context.now);
    const missing = { ...withUnread(found, fetched.unread, context), files: plan.badFiles };
    return { scope: { repos, period }, missing };
  });
}

/** Whether every PR that closed in the scope is stored. It needs no network. */
export function isGathered(context: Context, { repos, period }: Scope): Promise<boolean> {
  return readStore(context.workspace.paths.database, async (store) =>
    isComplete(await findMissing(store, repos, period, context.now)),
  );
}

async function fetchOrFallBack(
  context: Context,
  plan: ReportPlan,
  options: NetworkOptions,
): Promise<Fetched> {
  if (!plan.remote) return { repos: [], unread: [] };
  const { choice, known } = plan.remote;
  try {
    const result = await gatherChoice(context, choice, plan.period, {
      ...options,
      remember: false,
    });
    return { repos: result.repos, unread: result.missing.repos };
  } catch (error) {
    const hasData = plan.remote.hasData || plan.local.length > 0;
    if (!hasData || !isOutOfReach(error)) throw error;
    return {
      repos: known,
      unread: known.map((repo) => ({ repo, reason: error.message })),
    };
  }
}

/** A repository that cannot be read now lacks nothing if its period was gathered before. */
function withUnread(missing: Missing, unread: Missing['repos'], { reporter }: Context): Missing {
  const lacking = new Set(missing.periods.map(({ repo }) => repoKey(repo)));
  const repos = unread.filter(({ repo }) => lacking.has(repoKey(repo)));
  for (const reason of unique(
    unread.filter((each) => !repos.includes(each)).map((each) => each.reason),
  )) {
    reporter.warn(`Using what is stored, without checking it for changes. ${reason}`);
  }
  const named = new Set(repos.map(({ repo }) => repoKey(repo)));
  return {
    ...missing,
    repos,
    periods: missing.periods.filter(({ repo }) => !named.has(repoKey(repo))),
  };
}

/** Without the network, "up to now" means up to a gather of the last day, if there was one. */
async function untilLastListed(
  context: Context,
  store: Store,
  names: string[],
  period: Period,
): Promise<Period> {
  let until = period.since;
  for (const name of names) {
    const repo = await findRepo(store, name);
    const last = repo && (await listedPeriods(store, repo)).at(-1);
    if (last) until = latest(until, last.until);
  }
  const isFresh = context.now.getTime() - Date.parse(until) < DAY;
  return isFresh && until > period.since && until < period.until ? { ...period, until } : period;
}
