import { resolve } from 'node:path';
import { acquireLock, type Release } from '../../files/lock.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import { type Git, gitAt } from '../../util/git.js';
import type { Context } from '../../workspace/context.js';
import { listRemotes, type Remote, remoteOfRepo } from '../../workspace/git-remote.js';
import { removeLeftWorktrees } from './worktree.js';

/** The user's clone, borrowed for its objects, remotes and credentials. */
export interface Clone {
  git: Git;
  remote: Remote;
  release: Release;
}

// A watcher waits long enough for the lock of a killed one to lapse, so a restart needs no help.
const LOCK_LAPSES_MS = 2500;
const LOCK_PATIENCE_MS = 4000;

export async function openClone({ cwd, env }: Context, repo: string): Promise<Clone> {
  const git = gitAt(cwd, env);
  const gitDir = await git.run(['rev-parse', '--git-common-dir']).catch((cause) => {
    throw new UsageError('This folder is not a git clone, and the agent works in one.', {
      hint: `Run it in a clone of ${repo}.`,
      cause,
    });
  });
  const remote = remoteFor(listRemotes(cwd), repo);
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
function remoteFor(remotes: Remote[], repo: string): Remote {
  const found =
    remoteOfRepo(remotes, repo) ??
    remotes.find(({ name, location }) => name === 'origin' && !location);
  if (found) return found;
  throw new UsageError(`No remote of this clone is ${repo}.`, {
    hint: `Run it in a clone of ${repo}, or add that as a remote.`,
  });
}
