import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PullRecord } from '../model/pull-record.js';
import { saveFact } from '../store/facts.js';
import { addListedPeriod, listedPeriods } from '../store/listings.js';
import { findPull } from '../store/pulls.js';
import { ensureRepo, findRepo, type StoredRepo } from '../store/repos.js';
import { transaction } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { ReviewgapError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { isInPeriod, type Period, toTimestamp } from '../workspace/period.js';
import { type GatherResult, nothingMissing } from './gather-result.js';
import { unlistedParts } from './listed-periods.js';
import { readPullFile } from './pull-files.js';
import { createPullSaver, type PullSaver } from './pull-saver.js';

interface ImportRequest {
  files: string[];
  /** An end that is left out is open. */
  period: Partial<Period>;
  isWanted(repo: string): boolean;
}

const ALL_TIME: Period = { since: '1970-01-01T00:00:00Z', until: '9999-12-31T00:00:00Z' };
const DAY = 86_400_000;

/** Stores the closed PRs of some files. A file that cannot be read is named, and the rest go on. */
export async function importFiles(
  context: Context,
  store: Store,
  request: ImportRequest,
): Promise<GatherResult> {
  const period = { ...ALL_TIME, ...request.period };
  const saver = createPullSaver(context, store);
  const repos = new Map<number, StoredRepo>();
  const pulls = new Map<string, { closed_at: string; isNew: boolean }>();
  const badFiles: string[] = [];

  for await (const record of readFiles(context, request.files, badFiles)) {
    const { closed_at, number } = record;
    if (!request.isWanted(record.repo)) continue;
    if (closed_at === null || !isInPeriod(closed_at, period)) {
      await followIfStored(store, saver, record);
      continue;
    }
    const repo = await ensureRepo(store, record.repo);
    const key = `${repo.id}#${number}`;
    const isNew = (await saver.save(repo, record, 'import')) || Boolean(pulls.get(key)?.isNew);
    repos.set(repo.id, repo);
    pulls.set(key, { closed_at, isNew });
  }

  const closings = [...pulls.values()].map((pull) => pull.closed_at);
  const scope = {
    repos: [...repos.values()].map(({ name }) => name).sort(),
    period: { ...daysSpanning(closings, context.now), ...request.period },
  };
  if (repos.size > 0) {
    await transaction(store, async (locked) => {
      for (const repo of repos.values()) await markImported(locked, repo, period, scope.period);
      await saveFact(locked, 'last_gather', { ...scope, import: { bad_files: badFiles } });
    });
  }
  const fetched = [...pulls.values()].filter(({ isNew }) => isNew).length;
  return {
    listed: pulls.size + badFiles.length,
    fetched,
    unchanged: pulls.size - fetched,
    failed: badFiles.length,
    requests: 0,
    ...scope,
    budget: null,
    missing: { ...nothingMissing(), files: badFiles },
    hints: [],
    notices: saver.notices(),
  };
}

async function* readFiles(
  context: Context,
  files: string[],
  badFiles: string[],
): AsyncGenerator<PullRecord> {
  const progress = context.reporter.progress('Importing', files.length);
  try {
    for (const file of files) {
      const record = tryReading(file, badFiles);
      if (record) yield record;
      progress.advance();
      // Lets the progress bar draw.
      await nextTurn();
    }
  } finally {
    progress.finish();
  }
}

function tryReading(file: string, badFiles: string[]): PullRecord | undefined {
  try {
    return readPullFile(file);
  } catch (error) {
    if (!(error instanceof ReviewgapError)) throw error;
    badFiles.push(error.message);
    return undefined;
  }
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
