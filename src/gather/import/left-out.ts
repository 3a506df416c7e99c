import { dirname } from 'node:path';
import { repoKey } from '../../model/repo-name.js';
import { type BadFile, type IncompleteImport, loadFact, saveFact } from '../../store/facts.js';
import { listedPeriods } from '../../store/listings.js';
import { findRepo } from '../../store/repos.js';
import type { Store } from '../../store/tables.js';
import { unique } from '../../util/collections.js';
import { earliest, latest } from '../../util/timestamps.js';
import type { Period } from '../../workspace/period.js';
import { unlistedParts } from '../listed-periods.js';

// What imports left out. It is remembered until a later import makes up for it, since an import of
// other files says nothing about these.

export const ALL_TIME: Period = { since: '1970-01-01T00:00:00Z', until: '9999-12-31T00:00:00Z' };

/** An import that has run to its end. */
export interface FinishedImport extends IncompleteImport {
  files: Set<string>;
  /** The user says that the files are all there is of their repositories. */
  replacesEarlier: boolean;
}

/** Call it in a transaction, before anything is stored. The note stays if the import is killed. */
export async function noteImportStart(store: Store, started: IncompleteImport): Promise<void> {
  const others = (await incompleteImports(store)).filter(
    (earlier) => JSON.stringify(earlier) !== JSON.stringify(started),
  );
  await saveFact(store, 'incomplete_imports', [...others, started]);
}

/** Call it in a transaction. */
export async function noteImportEnd(store: Store, finished: FinishedImport): Promise<void> {
  const { files: _files, replacesEarlier: _replaces, ...own } = finished;
  const earlier = (await incompleteImports(store)).map((each) => remainder(each, finished));
  const kept = [...earlier, own].filter((each) => each && each.bad_files?.length !== 0);
  await saveFact(store, 'incomplete_imports', kept as IncompleteImport[]);
}

/** Why the imported PRs of a scope may not be all. A period that was read from GitHub is whole. */
export async function leftOutOf(store: Store, names: string[], period: Period): Promise<string[]> {
  const problems: string[] = [];
  for (const { from, period: asked, repos, bad_files } of await incompleteImports(store)) {
    const shared = {
      since: latest(period.since, asked.since),
      until: earliest(period.until, asked.until),
    };
    if (!(await restsOnImports(store, names, repos, shared))) continue;
    const unfinished = `The import of ${from} did not finish. Run it again.`;
    problems.push(...(bad_files?.map(({ problem }) => problem) ?? [unfinished]));
  }
  return unique(problems);
}

async function restsOnImports(
  store: Store,
  names: string[],
  affected: string[] | null,
  period: Period,
): Promise<boolean> {
  // By id, since a repository may have been renamed.
  const stored = await Promise.all((affected ?? []).map((name) => findRepo(store, name)));
  for (const name of names) {
    const repo = await findRepo(store, name);
    if (!repo || (affected && !stored.some((each) => each?.id === repo.id))) continue;
    const listed = await listedPeriods(store, repo);
    const fromGitHub = listed.filter(({ watermark }) => watermark !== null);
    if (unlistedParts(period, fromGitHub).length > 0) return true;
  }
  return false;
}

/** What an earlier import still lacks after a later one, or null if nothing. */
function remainder(earlier: IncompleteImport, later: FinishedImport): IncompleteImport | null {
  const isAsWide =
    (later.filter === null || later.filter === earlier.filter) &&
    later.period.since <= earlier.period.since &&
    later.period.until >= earlier.period.until;
  const isSameSource =
    later.from === earlier.from ||
    later.listing === earlier.listing ||
    later.files.has(earlier.from);
  const repos = new Set(later.repos?.map(repoKey));
  const isReplaced =
    later.replacesEarlier && (earlier.repos ?? []).every((r) => repos.has(repoKey(r)));
  if (isAsWide && isReplaced) return null;
  if (earlier.bad_files === null) return isAsWide && isSameSource ? null : earlier;

  const pulls = new Set(later.pulls);
  const hasAll = (wanted: string[]): boolean =>
    wanted.length > 0 && wanted.every((pull) => pulls.has(repoKey(pull)));
  // The same export again, from which the bad files were mended or removed.
  const isFolder = !later.files.has(later.from);
  const isRepeat = earlier.pulls.length > 0 ? isFolder && hasAll(earlier.pulls) : isSameSource;
  if (isAsWide && isRepeat) return null;
  const isMadeUp = (file: BadFile): boolean =>
    (isAsWide && later.files.has(file.path)) || hasAll(file.pulls);
  return { ...earlier, bad_files: earlier.bad_files.filter((file) => !isMadeUp(file)) };
}

async function incompleteImports(store: Store): Promise<IncompleteImport[]> {
  const imports = await loadFact(store, 'incomplete_imports');
  if (imports) return imports;
  // The first release kept the problems of its last import only, each starting with the file's path.
  const last = await loadFact(store, 'last_gather');
  return (last?.import?.bad_files ?? []).map((problem) => {
    const path = /^(?:Cannot read )?(.*?\.json)/i.exec(problem)?.[1] ?? problem;
    return {
      from: dirname(path),
      listing: '',
      filter: null,
      period: ALL_TIME,
      repos: last?.repos ?? null,
      pulls: [],
      bad_files: [{ path, problem, repos: [], pulls: [] }],
    };
  });
}
