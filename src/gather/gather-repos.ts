import { GitHubError } from '../github/github-error.js';
import { formatPullRef } from '../model/pull-ref.js';
import { repoKey } from '../model/repo-name.js';
import { saveFact } from '../store/facts.js';
import { closedPulls } from '../store/pulls.js';
import { findRepo } from '../store/repos.js';
import { unique } from '../util/collections.js';
import { counted } from '../util/text.js';
import { earliest } from '../util/timestamps.js';
import { type Period, presentMoment } from '../workspace/period.js';
import { fetchWanted } from './fetch-wanted.js';
import { findMissing } from './find-missing.js';
import type { GatherResult } from './gather-result.js';
import { type ListedRepo, listRepo } from './list-repo.js';
import { claimHost, explainNotFound, type Session } from './session.js';
import { workThrough } from './work-through.js';

interface GatherRequest {
  repos: string[];
  period: Period;
  refresh: boolean;
  /** Whether a later report that names no scope should take this one. */
  remember: boolean;
}

interface ListedRepos {
  listed: ListedRepo[];
  unread: Map<string, GitHubError>;
  stop: GitHubError | undefined;
}

/** Stores the period's closed PRs. It throws only if not one repository can be read. */
export async function gatherRepos(session: Session, request: GatherRequest): Promise<GatherResult> {
  const { context, store, github } = session;
  const period = {
    ...request.period,
    until: earliest(request.period.until, presentMoment(context.now)),
  };
  const { listed, unread, stop } = await listAll(session, { ...request, period });
  if (listed.length === 0) throw stop ?? oneError([...unread.values()]);

  const names = listed.map(({ repo }) => repo.name).sort();
  const repos = [...names, ...(await presentNames(session, [...unread.keys()]))].sort();
  if (request.remember) await saveFact(store, 'last_gather', { repos, period, import: null });
  const {
    fetched,
    errors,
    notices,
    stop: lateStop,
  } = await fetchWanted(session, stop ? [] : listed, period);

  const missing = await findMissing(store, names, period, context.now, (stop ?? lateStop)?.message);
  missing.repos = [...unread].map(([repo, { message }]) => ({ repo, reason: message }));
  const failed = new Set(missing.pulls.map(({ pr }) => pr));
  const whole = await countWhole(session, listed, period, failed);
  const causes = [stop, lateStop, ...unread.values(), ...errors];
  return {
    listed: whole + failed.size,
    fetched,
    unchanged: whole - fetched,
    failed: failed.size,
    ...github.usage(),
    repos,
    period,
    missing,
    hints: unique(causes.flatMap((error) => error?.hint ?? [])),
    notices,
  };
}

async function listAll(
  session: Session,
  { repos, period, refresh }: GatherRequest,
): Promise<ListedRepos> {
  const { context, store, github, source } = session;
  const progress = context.reporter.progress('Listing repositories', repos.length);
  const walked = (repo: string, pulls: number): void =>
    progress.status(`${counted(pulls, 'PR')} listed in ${repo}`);
  const listing = { store, source, period, refresh, now: context.now, walked };
  // By id, because two names may lead to one repository.
  const listed = new Map<number, ListedRepo>();
  const done = new Set<string>();
  const errors = new Map<string, GitHubError>();
  const stop = await workThrough(github, {
    items: repos,
    concurrency: source.concurrency,
    async work(name) {
      const found = await listRepo(listing, name);
      if (listed.size === 0) await claimHost(session);
      if (repoKey(found.repo.name) !== repoKey(name))
        context.reporter.info(`${name} is now called ${found.repo.name}.`);
      listed.set(found.repo.id, found);
      done.add(name);
      progress.advance();
    },
    failed(name, error) {
      errors.set(name, explainNotFound(session, `The repository ${name}`, error));
      progress.advance();
    },
  }).finally(() => progress.finish());
  const unread = repos
    .filter((name) => !done.has(name))
    .flatMap((name) => {
      const error = errors.get(name) ?? stop;
      return error ? [[name, error] as const] : [];
    });
  return { listed: [...listed.values()], unread: new Map(unread), stop };
}

async function presentNames({ store }: Session, names: string[]): Promise<string[]> {
  return Promise.all(names.map(async (name) => (await findRepo(store, name))?.name ?? name));
}

async function countWhole(
  { store }: Session,
  listed: ListedRepo[],
  period: Period,
  failed: Set<string>,
): Promise<number> {
  let count = 0;
  for (const { repo } of listed) {
    const stored = await closedPulls(store, repo, period);
    count += stored.filter(
      ({ number }) => !failed.has(formatPullRef({ repo: repo.name, number })),
    ).length;
  }
  return count;
}

function oneError(errors: GitHubError[]): GitHubError {
  const hint = unique(errors.flatMap((error) => error.hint ?? [])).join('\n');
  const message = unique(errors.map((error) => error.message)).join('\n');
  return new GitHubError(errors[0]?.code ?? 'not-found', message, { hint });
}
