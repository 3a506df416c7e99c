import { resolve } from 'node:path';
import { acquireLock, type Release } from '../../files/lock.js';
import { locateRepo, repoKey } from '../../model/repo-name.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { gitIn, type RunGit } from './git.js';
import { removeLeftWorktrees } from './worktree.js';

/** The user's clone, borrowed for its objects, remotes and credentials. */
export interface Clone {
  git: RunGit;
  remote: CloneRemote;
  release: Release;
}

interface CloneRemote {
  name: string;
  url: string;
}

// A watcher waits long enough for the lock of a killed one to lapse, so a restart needs no help.
const LOCK_LAPSES_MS = 2500;
const LOCK_PATIENCE_MS = 4000;

export async function openClone({ cwd, env }: Context, repo: string): Promise<Clone> {
  const git = gitIn(cwd, env);
  const gitDir = await git(['rev-parse', '--git-common-dir']).catch((cause) => {
    throw new UsageError('This folder is not a git clone, and the agent works in one.', {
      hint: `Run it in a clone of ${repo}.`,
      cause,
    });
  });
  const remote = await remoteFor(git, repo);
  const path = resolve(cwd, gitDir, 'reviewgap-watcher');
  const release = await acquireLock(path, LOCK_PATIENCE_MS, LOCK_LAPSES_MS);
  if (!release) {
    throw new ReviewgapError('Another watcher is running in this clone.', {
      hint: 'Stop it first.',
      code: 'already-watching',
    });
  }
  await removeLeftWorktrees(git);
  return { git, remote, release };
}

/** An `origin` that names no repository, such as a mirror on disk, is taken on trust. */
async function remoteFor(git: RunGit, repo: string): Promise<CloneRemote> {
  const remotes = [];
  for (const name of (await git(['remote'])).split('\n').filter(Boolean)) {
    const url = await git(['config', '--default', '', '--get', `remote.${name}.url`]);
    const location = locateRepo(url);
    remotes.push({ name, url, repo: location?.host ? repoKey(location.repo) : null });
  }
  const found =
    remotes.find((remote) => remote.repo === repoKey(repo)) ??
    remotes.find((remote) => remote.name === 'origin' && remote.repo === null);
  if (found) return found;
  throw new UsageError(`No remote of this clone is ${repo}.`, {
    hint: `Run it in a clone of ${repo}, or add that as a remote.`,
  });
}
