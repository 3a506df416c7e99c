import { locateRepo, type RepoLocation } from '../model/repo-name.js';
import { outputOf } from '../util/run-program.js';

/** The repository of the checkout at `cwd`: that of `origin`, else of its only remote. */
export function checkoutRepo(cwd: string): RepoLocation | undefined {
  const remotes = git(cwd, 'remote').split('\n').filter(Boolean);
  const remote = remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin');
  const location = remote && locateRepo(git(cwd, 'config', '--get', `remote.${remote}.url`));
  // A remote with no host is a folder on disk, however much its path looks like owner/name.
  return location && location.host !== null ? location : undefined;
}

/** What a git command prints, which is nothing if it fails or git is missing. */
export function git(cwd: string, ...args: string[]): string {
  return outputOf('git', args, { cwd })?.trim() ?? '';
}
