import { statSync } from 'node:fs';
import { relative } from 'node:path';
import type { PullRecord } from '../../model/pull-record.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { type BadFile, type IncompleteImport, saveFact } from '../../store/facts.js';
import { addListedPeriod, listedPeriods } from '../../store/listings.js';
import { findPull } from '../../store/pulls.js';
import { allRepos, ensureRepo, findRepo, type StoredRepo } from '../../store/repos.js';
import { transaction } from '../../store/store.js';
import type { Store } from '../../store/tables.js';
import { groupBy, unique } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { isInPeriod, type Period, toTimestamp } from '../../workspace/period.js';
import { type GatherResult, nothingMissing } from '../gather-result.js';
import { unlistedParts } from '../listed-periods.js';
import { passedOver } from '../pull-files.js';
import { createPullSaver, type PullSaver } from '../pull-saver.js';
import { ALL_TIME, noteImportEnd, noteImportStart } from './left-out.js';
import { readFiles } from './read-files.js';

interface ImportRequest {
  /** The folder or file that was named, and the files that it stands for. */
  from: string;
  files: string[];
  /** An end that is left out is open. */
  period: Partial<Period>;
  /** The choice among the files' repositories, and the options that made it, as text. */
  filter: { isWanted(repo: string): boolean; text: string } | null;
  /** Forget what earlier imports of these repositories left out. */
  replacesEarlier: boolean;
}

interface SavedPull {
  repo: StoredRepo;
  pr: string;
  closed_at: string;
  isNew: boolean;
  shortfall: string | null;
}

const DAY = 86_400_000;

/** Stores the closed PRs of some files. A file that cannot be read is named, and the rest go on. */
export async function importFiles(
  context: Context,
  store: Store,
  request: ImportRequest,
): Promise<GatherResult> {
  const started = describeImport(request);
  await transaction(store, (locked) => noteImportStart(locked, started));
  const { pulls, seen, badFiles, notices } = await saveAll(context, store, request, started.period);

  const repos = [...new Map(pulls.map(({ repo }) => [repo.id, repo])).values()];
  const closings = pulls.map(({ closed_at }) => closed_at);
  const scope = {
    repos: repos.map(({ name }) => name).sort(),
    period: { ...daysSpanning(closings, context.now), ...request.period },
  };
  await transaction(store, async (locked) => {
    const named = unique([...scope.repos, ...badFiles.flatMap((file) => file.repos)]);
    await noteImportEnd(locked, {
      ...started,
      // Files that tell nothing at all may have been meant for any repository so far.
      repos: named.length > 0 ? named : (await allRepos(locked)).map(({ name }) => name),
      pulls: seen,
      bad_files: badFiles,
      files: new Set(request.files),
      replacesEarlier: request.replacesEarlier && repos.length > 0,
    });
    for (const repo of repos) await markImported(locked, repo, started.period, scope.period);
    if (repos.length > 0) await saveFact(locked, 'last_gather', { ...scope, import: {} });
  });
  warnOfShortfalls(context, pulls);
  warnOfUnread(context, request);

  const fetched = pulls.filter(({ isNew }) => isNew).length;
  return {
    listed: pulls.length + badFiles.length,
    fetched,
    unchanged: pulls.length - fetched,
    failed: badFiles.length,
    requests: 0,
    ...scope,
    budget: null,
    missing: { ...nothingMissing(), files: badFiles.map(({ problem }) => problem) },
    hints: [],
    notices,
  };
}

function describeImport({ from, files, period, filter }: ImportRequest): IncompleteImport {
  const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size;
  return {
    from,
    listing: digest(files.map((file) => [relative(from, file), sizeOf(file)])),
    filter: filter?.text ?? null,
    period: { ...ALL_TIME, ...period },
    repos: null,
    pulls: [],
    bad_files: null,
  };
}

async function saveAll(context: Context, store: Store, request: ImportRequest, period: Period) {
  const saver = createPullSaver(context, store);
  const pulls = new Map<string, SavedPull>();
  const seen = new Set<string>();
  const problems: BadFile[] = [];
  const leaveOut = (file: BadFile): void => void problems.push(file);

  for await (const { record, shortfall } of readFiles(request.files, context.reporter, leaveOut)) {
    const { closed_at, number } = record;
    if (request.filter && !request.filter.isWanted(record.repo)) continue;
    const pr = formatPullRef(record);
    if (closed_at === null || isInPeriod(closed_at, period)) seen.add(repoKey(pr));
    if (closed_at === null || !isInPeriod(closed_at, period)) {
      await followIfStored(store, saver, record);
      continue;
    }
    const repo = await ensureRepo(store, record.repo);
    const key = `${repo.id}#${number}`;
    const isNew = (await saver.save(repo, record, 'import')) || Boolean(pulls.get(key)?.isNew);
    pulls.set(key, { repo, pr, closed_at, isNew, shortfall });
  }
  const badFiles = [...groupBy(problems, ({ path }) => path).values()].flatMap(oneForFile);
  return { pulls: [...pulls.values()], seen: [...seen], badFiles, notices: await saver.notices() };
}

/** A file of many PRs may have a problem with each. The first stands for all. */
function oneForFile(problems: BadFile[]): BadFile[] {
  const all = (list: 'repos' | 'pulls'): string[] => unique(problems.flatMap((each) => each[list]));
  return problems
    .slice(0, 1)
    .map((first) => ({ ...first, repos: all('repos'), pulls: all('pulls') }));
}

function warnOfShortfalls({ reporter }: Context, pulls: SavedPull[]): void {
  for (const [shortfall, group] of groupBy(pulls, (pull) => pull.shortfall)) {
    if (shortfall === null) continue;
    const which = `${group.length > 1 ? 'such as ' : ''}${group[0]?.pr}`;
    reporter.warn(`Marked ${counted(group.length, 'PR')} as partial (${which}). ${shortfall}`);
  }
}

function warnOfUnread({ reporter }: Context, { from, files }: ImportRequest): void {
  const [first, ...others] = passedOver(from, files);
  if (first === undefined) return;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  reporter.warn(
    `Did not read ${first}${more}. An import reads only the .json files directly in its folder.`,
  );
}

/** A stored PR that was reopened, or closed again later, must leave the period it was in. */
async function followIfStored(store: Store, saver: PullSaver, record: PullRecord): Promise<void> {
  const repo = await findRepo(store, record.repo);
  const stored = repo && (await findPull(store, repo, record.number));
  if (repo && stored && stored.closed_at !== record.closed_at)
    await saver.save(repo, record, 'import');
}

/** Files are all that is known of a repository, unless it is also gathered from GitHub. */
async function markImported(
  store: Store,
  repo: StoredRepo,
  asked: Period,
  found: Period,
): Promise<void> {
  const period = repo.github_id === null ? asked : found;
  for (const part of unlistedParts(period, await listedPeriods(store, repo))) {
    await addListedPeriod(store, repo, { ...part, watermark: null });
  }
}

function daysSpanning(times: string[], now: Date): Period {
  const sorted = times.toSorted();
  const startOfDay = (time = toTimestamp(now)): number => Date.parse(time.slice(0, 10));
  return {
    since: toTimestamp(new Date(startOfDay(sorted[0]))),
    until: toTimestamp(new Date(startOfDay(sorted.at(-1)) + DAY)),
  };
}
