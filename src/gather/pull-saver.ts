import type { Notice } from '../model/classified-pull.js';
import { POST_LISTS, type PullRecord } from '../model/pull-record.js';
import { formatPullRef } from '../model/pull-ref.js';
import { dropPending } from '../store/listings.js';
import { findPull, loadRecord, type PullRow, saveClasses, saveRecord } from '../store/pulls.js';
import type { StoredRepo } from '../store/repos.js';
import { transaction } from '../store/store.js';
import type { PullOrigin, Store } from '../store/tables.js';
import { saveWriting } from '../store/writing.js';
import { messageOf } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { mergeRecords } from './merge-record.js';

const SETTLING_MS = 3 * 86_400_000;

export interface PullSaver {
  /** Stores a PR and its classes in one transaction. Tells whether anything in it is new. */
  save(repo: StoredRepo, record: PullRecord, source: PullOrigin): Promise<boolean>;
  /** The classifier's notices about what was saved, one for each subject. */
  notices(): Promise<Notice[]>;
}

export function createPullSaver(context: Context, store: Store): PullSaver {
  const { config } = context.workspace;
  // It is slow to load, so that happens while the first queries are under way.
  const classifier = import('../classify/classify-pull.js').then((loaded) => ({
    ...loaded,
    stamp: loaded.classifierStamp(config),
    guessMachines: loaded.machineGuesser(),
  }));
  const notices = new Map<string, Notice>();
  /** For each account that wrote what may be a program's report, one PR on which it did. */
  const reporters = new Map<string, { repo: StoredRepo; pull: PullRow }>();

  // The raw text is the part that costs requests, so it is kept even if it cannot be classified.
  function classify(loaded: Awaited<typeof classifier>, record: PullRecord) {
    try {
      const writing = loaded.writingOn(record);
      // If the other PRs show this guess to be wrong, the stamp has the PR classified again.
      const machines = loaded.guessMachines(writing);
      const classified = loaded.classifyPosts(record, { ...config, machines });
      return { writing, classified, stamp: loaded.withMachines(loaded.stamp, machines) };
    } catch (error) {
      context.reporter.warn(
        `${formatPullRef(record)} is stored, but cannot be classified: ${messageOf(error)}`,
      );
      return undefined;
    }
  }

  async function saveClassified(
    locked: Store,
    repo: StoredRepo,
    pull: PullRow,
    record: PullRecord,
  ): Promise<void> {
    const loaded = await classifier;
    const result = classify(loaded, record);
    if (!result) return;
    await saveClasses(locked, pull, result);
    await saveWriting(locked, { pull, writing: result.writing }, loaded.classifierVersion());
    for (const { login, reports } of result.writing) {
      if (reports.length > 0) reporters.set(login, { repo, pull });
    }
    keep(result.classified.notices.filter(({ type }) => type !== 'machine-account'));
  }

  function keep(found: Notice[]): void {
    for (const notice of found) notices.set(`${notice.type} ${notice.subject}`, notice);
  }

  /** Only now that all PRs are stored is it known which accounts are machines. */
  async function nameMachines(): Promise<void> {
    if (reporters.size === 0) return;
    const { classifyPosts } = await classifier;
    const { logins: machines } = await (await import('./stored-machines.js')).findMachines(store);
    for (const { repo, pull } of [...machines].flatMap((login) => reporters.get(login) ?? [])) {
      const classified = classifyPosts(await loadRecord(store, repo, pull), {
        ...config,
        machines,
      });
      keep(classified.notices.filter(({ type }) => type === 'machine-account'));
    }
  }

  async function save(
    locked: Store,
    repo: StoredRepo,
    fresh: PullRecord,
    source: PullOrigin,
  ): Promise<boolean> {
    const before = await findPull(locked, repo, fresh.number);
    if (source !== 'import') await dropPending(locked, repo, fresh.number);
    const stored = before && (await loadRecord(locked, repo, before));
    if (stored && (outranks(before, fresh, source) || isShorterCopy(fresh, stored))) return false;

    const named = { ...fresh, repo: repo.name };
    const record = stored ? mergeRecords(stored, named) : named;
    const unsettled = source === 'graphql' && isUnsettled(fresh, context.now) ? 1 : 0;
    const pull = await saveRecord(locked, repo, record, { source, unsettled });
    await saveClassified(locked, repo, pull, record);
    return pull.fingerprint !== before?.fingerprint;
  }

  return {
    save: (...pull) => transaction(store, (locked) => save(locked, ...pull)),
    async notices() {
      await nameMachines();
      return [...notices.keys()].sort().flatMap((key) => notices.get(key) ?? []);
    },
  };
}

/** An old file, or a slower run beside this one, must not mark newer comments as deleted. */
function outranks(stored: PullRow, fresh: PullRecord, source: PullOrigin): boolean {
  if (stored.source === 'import' && source !== 'import') return false;
  if (stored.source !== 'import' && source === 'import')
    return stored.updated_at >= fresh.updated_at;
  return stored.updated_at > fresh.updated_at;
}

/** A short export of a PR that is stored whole, and has not changed since, adds nothing. */
function isShorterCopy(fresh: PullRecord, stored: PullRecord): boolean {
  const isShorter = Object.values(POST_LISTS).some(
    (list) => fresh[list].length < stored[list].length,
  );
  return fresh.partial && !stored.partial && fresh.updated_at === stored.updated_at && isShorter;
}

/**
 * `updated_at` misses two kinds of change: resolving a thread, which mostly happens soon after
 * the close, and a second change within the same second.
 */
function isUnsettled({ closed_at, updated_at, threads }: PullRecord, now: Date): boolean {
  const isRecent = closed_at !== null && now.getTime() < Date.parse(closed_at) + SETTLING_MS;
  return (isRecent && Boolean(threads?.length)) || now.getTime() < Date.parse(updated_at) + 1000;
}
