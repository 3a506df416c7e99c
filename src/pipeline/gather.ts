import { resolve } from 'node:path';
import { gatherPull } from '../gather/gather-pull.js';
import { gatherRepos } from '../gather/gather-repos.js';
import type { GatherResult } from '../gather/gather-result.js';
import { importFiles } from '../gather/import/import-files.js';
import { listPullFiles } from '../gather/pull-files.js';
import { explainNotFound, type Session, startSession } from '../gather/session.js';
import type { ConnectOptions } from '../github/client.js';
import { isOutOfReach } from '../github/github-error.js';
import { formatPullRef, type PullRef } from '../model/pull-ref.js';
import { repoKey } from '../model/repo-name.js';
import { closedPulls, findPull } from '../store/pulls.js';
import { allRepos, findRepo } from '../store/repos.js';
import { readStore, withStore } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { parseSeconds } from '../util/duration.js';
import { ReviewgapError, UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { type Period, type PeriodText, parsePeriod } from '../workspace/period.js';
import { refuseInDemo } from '../workspace/workspace.js';
import { connectWorkspace } from './connect.js';
import type { GatherTaskOptions } from './options.js';
import {
  choiceInOptions,
  defaultChoice,
  distinctRepos,
  isChosen,
  type RepoChoice,
} from './scope.js';

/** Stores every PR that closed in the period. What could not be stored is in `missing`. */
export async function gather(
  context: Context,
  options: GatherTaskOptions = {},
): Promise<GatherResult> {
  if (options.from !== undefined) return importFolder(context, options.from, options);
  const period = parsePeriod(options, context.now);
  const choice = choiceInOptions(context, options) ?? defaultChoice(context);
  if (context.offline) {
    throw new UsageError('Gathering needs GitHub, and --offline forbids the network.', {
      hint: 'Leave out --offline, or import files with --from DIR.',
    });
  }
  return gatherChoice(context, choice, period, { ...options, remember: true });
}

/**
 * Makes sure that one PR is stored, and current if GitHub can be asked. Resolves to it under its
 * repository's present name. `host` is that of a pasted URL.
 */
export async function ensurePull(
  context: Context,
  ref: PullRef & { host?: string | null },
): Promise<PullRef> {
  const stored = await readStore(context.workspace.paths.database, (store) =>
    findStored(store, ref),
  );
  if (stored && (context.offline || stored.isImported)) return stored.ref;
  if (context.offline) {
    throw new ReviewgapError(
      `${formatPullRef(ref)} is not stored, and --offline forbids fetching it.`,
      {
        hint: 'Run the command without --offline, or import the PR with `reviewgap gather --from DIR`.',
        code: 'offline',
      },
    );
  }
  try {
    return await inSession(context, { host: ref.host }, (session) => gatherPull(session, ref));
  } catch (error) {
    if (!stored || !isOutOfReach(error)) throw error;
    context.reporter.warn(
      `Using the stored copy of ${formatPullRef(stored.ref)}. ${error.message}`,
    );
    return stored.ref;
  }
}

export function gatherChoice(
  context: Context,
  choice: RepoChoice,
  period: Period,
  { refresh = false, maxWait, remember }: GatherTaskOptions & { remember: boolean },
): Promise<GatherResult> {
  const maxWaitSeconds = maxWait === undefined ? undefined : parseSeconds(maxWait, '--max-wait');
  return inSession(context, { host: choice.host, maxWaitSeconds }, async (session) => {
    const repos = distinctRepos([...choice.repos, ...(await reposOfOrg(session, choice))]);
    const result = await gatherRepos(session, { repos, period, refresh, remember });
    await warnOfVanished(session, choice, result);
    return result;
  });
}

function inSession<T>(
  context: Context,
  options: ConnectOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  refuseInDemo(context.workspace);
  return withStore(context.workspace.paths.database, async (store) => {
    const github = await connectWorkspace(context, store, options);
    return work(startSession(context, store, github)).finally(github.close);
  });
}

async function reposOfOrg(session: Session, { org }: RepoChoice): Promise<string[]> {
  if (!org) return [];
  const all = await session.source.reposOf(org.login).catch((error) => {
    throw explainNotFound(session, `The organisation or user ${org.login}`, error);
  });
  const chosen = all.filter(org.includes);
  if (chosen.length > 0) return chosen;
  throw all.length === 0
    ? new ReviewgapError(`${org.login} has no repository that can be read.`, {
        hint: 'Private ones take a token with access to them.',
      })
    : new UsageError(`The globs leave none of the repositories of ${org.login}.`, {
        hint: `They are matched against names such as "${all[0]?.split('/')[1]}" and "${all[0]}".`,
      });
}

/** GitHub leaves out of an organisation's list, without a word, what the token can no longer see. */
async function warnOfVanished(
  { context, store, github }: Session,
  { org }: RepoChoice,
  { repos, period }: GatherResult,
): Promise<void> {
  const listed = new Set(repos.map(repoKey));
  for (const repo of await allRepos(store)) {
    if (repo.github_id === null || !org?.includes(repo.name) || listed.has(repoKey(repo.name)))
      continue;
    if ((await closedPulls(store, repo, period)).length === 0) continue;
    context.reporter.warn(
      `${repo.name} is left out: it has PRs in the period, but ${github.host.name} no longer lists it. ` +
        'It was deleted or moved, or the token cannot see it.',
    );
  }
}

function importFolder(
  context: Context,
  from: string,
  options: GatherTaskOptions,
): Promise<GatherResult> {
  refuseInDemo(context.workspace);
  const period = givenEnds(options, context.now);
  const choice = choiceInOptions(context, options);
  const path = resolve(context.cwd, from);
  const files = listPullFiles(path);
  const { repos, org, include, exclude, refresh = false } = options;
  const text = JSON.stringify({ repos, org, include, exclude });
  const filter = choice ? { isWanted: (repo: string) => isChosen(choice, repo), text } : null;
  return withStore(context.workspace.paths.database, (store) =>
    importFiles(context, store, { from: path, files, period, filter, replacesEarlier: refresh }),
  );
}

/** An import has no default period: an end that is not given stays open. */
function givenEnds({ since, until }: PeriodText, now: Date): Partial<Period> {
  const period = parsePeriod({ since: since ?? '1970-01-01', until }, now);
  return {
    ...(since !== undefined && { since: period.since }),
    ...(until !== undefined && { until: period.until }),
  };
}

async function findStored(store: Store, { repo: name, number }: PullRef) {
  const repo = await findRepo(store, name);
  const pull = repo && (await findPull(store, repo, number));
  return repo && pull && { ref: { repo: repo.name, number }, isImported: pull.source === 'import' };
}
