import { existsSync } from 'node:fs';
import {
  type ClassifySettings,
  classifierStamp,
  classifyPosts,
  withMachines,
} from '../classify/classify-pull.js';
import { findMachines, type StoredMachines } from '../gather/stored-machines.js';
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
import type { Context } from '../workspace/context.js';
import type { Scope } from './scope.js';

/** A closed PR in one state. The key changes with its head, its activity and the machines on it. */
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
  /**
   * Classified again from the stored text if the classifier, its settings or the machines changed.
   * People's items hold no findings: `withHumanFindings` adds them.
   */
  classified(ref: PullRef): Promise<ClassifiedPull | undefined>;
  close(): Promise<void>;
}

/** Reads the workspace's PRs. It needs no network, and creates no database. */
export async function openPulls({ workspace }: Context): Promise<StoredPulls> {
  const stamp = classifierStamp(workspace.config);
  let opened: Promise<Store> | undefined;
  let machines: StoredMachines | undefined;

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

  async function machinesOn(store: Store, pull: PullRow): Promise<string[]> {
    if (!machines?.on(pull)) machines = await findMachines(store);
    return machines.on(pull) ?? [];
  }

  async function keysOf(store: Store, repo: StoredRepo, pulls: PullRow[]): Promise<PullKey[]> {
    const keys: PullKey[] = [];
    for (const pull of pulls) {
      const { number, closed_at, head_sha } = pull;
      if (closed_at === null) continue;
      const fingerprint = withMachines(pull.fingerprint, await machinesOn(store, pull));
      keys.push({ repo: repo.name, number, closed_at, head_sha, fingerprint });
    }
    return keys;
  }

  await currentStore();
  return {
    async list(scope) {
      const store = await currentStore();
      if (!store) return [];
      machines = await findMachines(store);
      const lists: PullKey[][] = [];
      for (const repo of await reposIn(store, scope)) {
        lists.push(await keysOf(store, repo, await closedPulls(store, repo, scope?.period)));
      }
      return lists.flat();
    },
    async key(ref) {
      const found = await locate(ref);
      return found && (await keysOf(found.store, found.repo, [found.pull]))[0];
    },
    async record(ref) {
      const found = await locate(ref);
      return found && loadRecord(found.store, found.repo, found.pull);
    },
    async classified(ref) {
      const found = await locate(ref);
      if (!found) return undefined;
      const logins = await machinesOn(found.store, found.pull);
      const ownStamp = withMachines(stamp, logins);
      const stored = await loadClasses(found.store, found.pull, ownStamp);
      const settings = { ...workspace.config, machines: new Set(logins) };
      return (stored as ClassifiedPull | undefined) ?? reclassify(found, settings, ownStamp);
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

async function reposIn(store: Store, scope: Scope | undefined): Promise<StoredRepo[]> {
  const all = await allRepos(store);
  if (!scope) return all;
  const named = await Promise.all(scope.repos.map((name) => findRepo(store, name)));
  return all.filter(({ id }) => named.some((repo) => repo?.id === id));
}

function reclassify(
  { store, repo, pull }: LocatedPull,
  settings: ClassifySettings,
  stamp: string,
): Promise<ClassifiedPull> {
  return transaction(store, async (locked) => {
    const classified = classifyPosts(await loadRecord(locked, repo, pull), settings);
    await saveClasses(locked, pull, { stamp, classified });
    return classified;
  });
}
