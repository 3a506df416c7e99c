import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { makeFolder } from '../files/write-text.js';
import { unique } from '../util/collections.js';
import { messageOf, UsageError } from '../util/errors.js';
import { type Git, gitAt, linesOf, quotedPath } from '../util/git.js';
import type { Context, Environment } from '../workspace/context.js';
import { listRemotes, mainRemote, type Remote, remoteOfRepo } from '../workspace/git-remote.js';

/** The user's repository, which is only ever read. */
export interface Checkout {
  /** The top of the working tree, or the folder of a bare repository. */
  root: string;
  isBare: boolean;
  /** The commits at which a shallow clone's history is cut off. */
  shallowFile: string;
  remotes: Remote[];
  /** Where its objects are, and the fetched ones. */
  objectFolders: string[];
  /** Sees the checkout's objects and the fetched ones, and never uses the network. */
  git: Git;
  /** Fetches objects by id, as far as the remote still has them. Offline, it does nothing. */
  fetch(repo: string, ids: string[], kind: 'commits' | 'files'): Promise<void>;
}

const OBJECT_ID = /^[\da-f]{40}$/;
const NO_NETWORK = { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' };
/** How servers say that they lack an object, as opposed to being out of reach. */
const GONE =
  /not our ref|unadvertised object|couldn't find remote ref|necessary objects|bad object/;
// Each of these stops a write to the checkout. A pack is kept whole, so a kill leaves no half commit.
const FETCH = [
  ...['-c', 'fetch.unpackLimit=1', 'fetch', '--quiet', '--stdin', '--no-tags', '--no-prune'],
  ...['--no-write-fetch-head', '--no-write-commit-graph'],
  ...['--no-auto-gc', '--no-recurse-submodules'],
];

/** What is fetched goes into `objectFolder`, with the checkout's own remotes and credentials. */
export async function openCheckout(
  { cwd, env, offline, reporter }: Pick<Context, 'cwd' | 'env' | 'offline' | 'reporter'>,
  dir: string,
  objectFolder: string,
): Promise<Checkout> {
  const folder = resolve(cwd, dir);
  const plain = gitAt(folder, env);
  const [isBare, objects = '', shallow = ''] = await describeRepository(plain, folder);
  const root = isBare === 'true' ? folder : await plain.run(['rev-parse', '--show-toplevel']);
  const remotes = listRemotes(folder);

  makeFolder(join(objectFolder, 'pack'));
  const stores = writingObjectsTo(objectFolder, [resolve(folder, objects)]);
  const online = gitAt(root, env, stores);
  let isReachable = !offline;

  async function tryFetch(args: string[], ids: string[]): Promise<boolean> {
    if (!isReachable) return false;
    try {
      await online.run(args, { input: `${ids.join('\n')}\n` });
      return true;
    } catch (error) {
      isReachable = GONE.test(messageOf(error));
      if (!isReachable) reporter.warn(`Missing commits cannot be fetched. ${messageOf(error)}`);
      return false;
    }
  }

  return {
    root: realpathSync(root),
    isBare: isBare === 'true',
    shallowFile: resolve(folder, shallow),
    remotes,
    objectFolders: [objectFolder, resolve(folder, objects)],
    git: gitAt(root, env, { ...stores, ...NO_NETWORK }),
    async fetch(repo, wanted, kind) {
      const ids = unique(wanted).filter((id) => OBJECT_ID.test(id));
      const remote = remoteFor(remotes, repo);
      if (!remote || ids.length === 0) return;
      // Told which commits we have, a server would take it that we have their files too.
      const settings = kind === 'files' ? ['-c', 'fetch.negotiationAlgorithm=noop'] : [];
      const args = [...settings, ...FETCH, '--', remote.name];
      if ((await tryFetch(args, ids)) || kind === 'files' || ids.length === 1) return;
      // One commit that is gone fails the whole request.
      const progress = reporter.progress('Fetching commits', ids.length);
      for (const id of ids) {
        await tryFetch(args, [id]);
        progress.advance();
      }
      progress.finish();
    },
  };
}

/** The variables with which git writes its objects to one folder, and reads the others too. */
export function writingObjectsTo(folder: string, others: string[]): Environment {
  return {
    GIT_OBJECT_DIRECTORY: folder,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: others.map(quotedPath).join(delimiter),
  };
}

/** Those of the ids that name a commit here. */
export async function presentCommits({ git }: Checkout, ids: string[]): Promise<Set<string>> {
  const asked = unique(ids).filter((id) => OBJECT_ID.test(id));
  // Unlike `cat-file`, this does not try to fetch what a partial clone lacks.
  const args = ['rev-list', '--no-walk', '--ignore-missing', '--missing=allow-any', '--stdin'];
  return new Set(
    asked.length === 0 ? [] : linesOf(await git.run(args, { input: `${asked.join('\n')}\n` })),
  );
}

/** Where a repository's commits are fetched from. A mirror has another name, so it is taken on trust. */
export function remoteFor(remotes: Remote[], repo: string): Remote | undefined {
  return remoteOfRepo(remotes, repo) ?? mainRemote(remotes) ?? remotes[0];
}

async function describeRepository(git: Git, folder: string): Promise<string[]> {
  const args = [
    'rev-parse',
    '--is-bare-repository',
    '--git-path',
    'objects',
    '--git-path',
    'shallow',
  ];
  try {
    return linesOf(await git.run(args));
  } catch (cause) {
    const why = existsSync(folder) ? messageOf(cause) : 'There is no such folder.';
    throw new UsageError(`${folder} cannot be read as a git checkout. ${why}`, {
      hint: 'Run replay in a clone of the repository, or name one with --checkout.',
      cause,
    });
  }
}
