import { findMissing } from '../../gather/find-missing.js';
import { isComplete, type Missing } from '../../gather/gather-result.js';
import { isOutOfReach } from '../../github/github-error.js';
import { repoKey } from '../../model/repo-name.js';
import { loadFact } from '../../store/facts.js';
import { isImported, listedPeriods } from '../../store/listings.js';
import { allRepos, findRepo } from '../../store/repos.js';
import { readStore } from '../../store/store.js';
import type { Store } from '../../store/tables.js';
import { unique } from '../../util/collections.js';
import { ReviewgapError } from '../../util/errors.js';
import { latest } from '../../util/timestamps.js';
import type { Context } from '../../workspace/context.js';
import type { Period } from '../../workspace/period.js';
import { gatherChoice } from '../gather.js';
import { distinctRepos, isChosen, type Scope, storedNames } from '../scope.js';
import type { ReportRequest } from './request.js';

/** Repositories and a period, with what the store lacks of them. */
export interface GatheredScope extends Scope {
  missing: Missing;
}

const DAY = 86_400_000;

/**
 * Brings the requested repositories up to date for the period. Imported ones need no network, and
 * what cannot be gathered is told in `missing`.
 */
export async function gatherScope(
  context: Context,
  request: ReportRequest,
): Promise<GatheredScope> {
  const { database } = context.workspace.paths;
  const { local, remote, hasData } = await readStore(database, (store) =>
    sortByOrigin(context, store, request),
  );
  const needsGitHub = local.length === 0 || remote.length > 0;
  const { fetched, unread } = needsGitHub
    ? await fetchOrFallBack(context, request, remote, hasData)
    : { fetched: [], unread: [] };

  return readStore(database, async (store) => {
    const repos = await storedNames(store, distinctRepos([...local, ...fetched]));
    const period =
      request.endsAt === 'now' && !needsGitHub
        ? await untilLastListed(context, store, repos, request.period)
        : request.period;
    const found = await findMissing(store, repos, period, context.now);
    return { repos, period, missing: withUnread(found, unread, context) };
  });
}

/** Whether every PR that closed in the scope is stored. It needs no network. */
export function isGathered(context: Context, { repos, period }: Scope): Promise<boolean> {
  return readStore(context.workspace.paths.database, async (store) =>
    isComplete(await findMissing(store, repos, period, context.now)),
  );
}

/** `local` repositories are taken from the store as they are, and `remote` ones read from GitHub. */
async function sortByOrigin(context: Context, store: Store, { choice, endsAt }: ReportRequest) {
  const last = await loadFact(store, 'last_gather');
  // A report on the last import needs no network, even if its repositories are on GitHub too.
  const justImported = last?.import && endsAt === 'last-gather' ? last.repos : [];
  const stored = (await allRepos(store)).map(({ name }) => name);
  const chosen = [...choice.repos, ...stored.filter((name) => isChosen(choice, name))];
  const local: string[] = [];
  const remote: string[] = [];
  for (const name of await storedNames(store, chosen)) {
    const isLocal =
      context.offline || justImported.includes(name) || (await isImported(store, name));
    (isLocal ? local : remote).push(name);
  }
  if (context.offline && local.length === 0) {
    throw new ReviewgapError(`No repository of ${choice.org?.login} is stored.`, {
      hint: 'Gather it first, or leave out --offline.',
    });
  }
  if (!context.offline && local.some((name) => !justImported.includes(name))) {
    context.reporter.info(
      'What was imported is used as it is. To read it from GitHub, run gather.',
    );
  }
  return {
    local,
    remote,
    hasData: local.length > 0 || remote.some((name) => stored.includes(name)),
  };
}

/** When GitHub is out of reach, a report goes on with what is stored, if anything is. */
async function fetchOrFallBack(
  context: Context,
  { choice, period, options }: ReportRequest,
  remote: string[],
  hasData: boolean,
): Promise<{ fetched: string[]; unread: Missing['repos'] }> {
  const repos = remote.filter((name) => !choice.org?.includes(name));
  try {
    const result = await gatherChoice(context, { ...choice, repos }, period, {
      ...options,
      remember: false,
    });
    return { fetched: result.repos, unread: result.missing.repos };
  } catch (error) {
    if (!hasData || !isOutOfReach(error)) throw error;
    return { fetched: remote, unread: remote.map((repo) => ({ repo, reason: error.message })) };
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
