import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ReviewgapError, systemCodeOf, UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { locateRepo, repoKey } from '../../workspace/repo-name.js';
import { type Git, gitIn } from './git.js';
import { removeLeftWorktrees } from './worktree.js';

/** The user's clone, borrowed for its objects, remotes and credentials. */
export interface Clone {
  git: Git;
  remote: Remote;
  release(): void;
}

interface Remote {
  name: string;
  url: string;
}

export async function openClone({ cwd, env }: Context, repo: string): Promise<Clone> {
  const git = gitIn(cwd, env);
  const gitDir = await git(['rev-parse', '--git-common-dir']).catch((cause) => {
    throw new UsageError('This folder is not a git clone, and the agent works in one.', {
      hint: `Run it in a clone of ${repo}.`,
      cause,
    });
  });
  const remote = await remoteFor(git, repo);
  const release = lock(join(resolve(cwd, gitDir), 'reviewgap-watch.lock'));
  await removeLeftWorktrees(git);
  return { git, remote, release };
}

/** An `origin` that names no repository, such as a mirror on disk, is taken on trust. */
async function remoteFor(git: Git, repo: string): Promise<Remote> {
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

function lock(path: string): () => void {
  try {
    writeFileSync(path, `${process.pid}\n`, { flag: 'wx' });
  } catch (error) {
    if (systemCodeOf(error) !== 'EEXIST') throw error;
    const holder = Number(readFileSync(path, 'utf8'));
    if (isRunning(holder)) {
      throw new ReviewgapError(`Process ${holder} is already watching from this clone.`, {
        hint: `Stop it first. If that process is no watcher, delete ${path}.`,
        code: 'already-watching',
      });
    }
    rmSync(path, { force: true });
    return lock(path);
  }
  return () => rmSync(path, { force: true });
}

/** In a container, a restart has the same process id as the run that died. */
function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === 'EPERM';
  }
}
