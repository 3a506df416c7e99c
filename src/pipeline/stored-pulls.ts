import { existsSync } from 'node:fs';
import { classifierStamp, classifyPull } from '../classify/classify-pull.js';
import type { ClassifiedPull } from '../model/classified-pull.js';
import type { PullRecord } from '../model/pull-record.js';
import type { PullRef } from '../model/pull-ref.js';
import {
  closedPulls,
  findPull,
  loadClasses,
  loadRecord,
  type PullRow,
  saveClasses,
} from '../store/pulls.js';
import { allRepos, findRepo, type StoredRepo } from '../store/repos.js';
import { openStore, transaction } from '../store/store.js';
import type { Store } from '../store/tables.js';
import type { Config } from '../workspace/config.js';
import type { Context } from '../workspace/context.js';
import type { Scope } from './scope.js';

/** A closed PR in one state. Any change to its head or its activity changes the key. */
export interface PullKey extends PullRef {
  closed_at: string;
  head_sha: string;
  fingerprint: string;
}

/** A PR may be asked for by any name that its repository has had, in any letter case. */
export interface StoredPulls {
  /** Closed PRs, by repository and number. With no scope, all of them. */
  list(scope?: Scope): Promise<PullKey[]>;
  /** Undefined unless the PR is stored and closed. */
  key(ref: PullRef): Promise<PullKey | undefined>;
  record(ref: PullRef): Promise<PullRecord | undefined>;
  /** Classified again from the stored text if the classifier or its settings have changed. */
  classified(ref: PullRef): Promise<ClassifiedPull | undefined>;
  close(): Promise<void>;
}

/** Reads the workspace's PRs. It needs no network, and creates no database. */
export async function openPulls({ workspace }: Context): Promise<StoredPulls> {
  const stamp = classifierStamp(workspace.config);
  let opened: Promise<Store> | undefined;

  // Looked for at each use, because a gather may create the database in the meantime.
  function currentStore(): Promise<Store> | undefined {
    if (!opened && existsSync(workspace.paths.database))
      opened = openStore(workspace.paths.database);
    return opened;
  }

  async function locate(ref: PullRef): Promise<LocatedPull | undefined> {
    const store = await currentStore();
    const repo = store && (await findRepo(store, ref.repo));
    const pull = store && repo && (await findPull(store, repo, ref.number));
    return store && repo && pull && { store, repo, pull };
  }

  await currentStore();
  return {
    async list(scope) {
      const store = await currentStore();
      return store ? listKeys(store, scope) : [];
    },
    async key(ref) {
      const found = await locate(ref);
      return found && keysOf(found.repo, [found.pull])[0];
    },
    async record(ref) {
      const found = await locate(ref);
      return found && loadRecord(found.store, found.repo, found.pull);
    },
    async classified(ref) {
      const found = await locate(ref);
      if (!found) return undefined;
      const stored = await loadClasses(found.store, found.pull, stamp);
      return (stored as ClassifiedPull | undefined) ?? reclassify(found, workspace.config, stamp);
    },
    close: async () => (await opened)?.destroy(),
  };
}

/** Opens the workspace's PRs for the length of one piece of work. */
export async function withPulls<T>(
  context: Context,
  work: (pulls: StoredPulls) => Promise<T>,
): Promise<T> {
  const pulls = await openPulls(context);
  try {
    return await work(pulls);
  } finally {
    await pulls.close();
  }
}

interface LocatedPull {
  store: Store;
  repo: StoredRepo;
  pull: PullRow;
}

async function listKeys(store: Store, scope: Scope | undefined): Promise<PullKey[]> {
  const named = scope && (await Promise.all(scope.repos.map((name) => findRepo(store, name))));
  const ids = named && new Set(named.map((repo) => repo?.id));
  const lists: PullKey[][] = [];
  for (const repo of await allRepos(store)) {
    if (ids?.has(repo.id) === false) continue;
    lists.push(keysOf(repo, await closedPulls(store, repo, scope?.period)));
  }
  return lists.flat();
}

function keysOf(repo: StoredRepo, pulls: PullRow[]): PullKey[] {
  return pulls.flatMap(({ number, closed_at, head_sha, fingerprint }) =>
    closed_at === null ? [] : [{ repo: repo.name, number, closed_at, head_sha, fingerprint }],
  );
}

function reclassify(
  { store, repo, pull }: LocatedPull,
  config: Config,
  stamp: string,
): Promise<ClassifiedPull> {
  return transaction(store, async (locked) => {
    const classified = classifyPull(await loadRecord(locked, repo, pull), config);
    await saveClasses(locked, pull, { stamp, classified });
    return classified;
  });
}
