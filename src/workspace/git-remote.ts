import { locateRepo, type RepoLocation, repoKey } from '../model/repo-name.js';
import { git, linesOf } from '../util/git.js';

export interface Remote {
  name: string;
  url: string;
  /** Undefined for a folder on disk, however much its path looks like owner/name. */
  location: RepoLocation | undefined;
}

/** The remotes of the checkout at `cwd`, each with the address that it fetches from. */
export function listRemotes(cwd: string): Remote[] {
  return linesOf(git(cwd, 'config', '--get-regexp', '^remote\\..*\\.url$'))
    .map((line) => {
      const [, name = '', url = ''] = /^remote\.(\S+)\.url ?(.*)/.exec(line) ?? [];
      const location = locateRepo(url);
      return { name, url, location: location?.host ? location : undefined };
    })
    .filter(({ name }, at, all) => all.findIndex((other) => other.name === name) === at);
}

/** The remote that is this repository, which in a fork's checkout is often `upstream`. */
export function remoteOfRepo(remotes: Remote[], repo: string): Remote | undefined {
  return remotes.find(({ location }) => location && repoKey(location.repo) === repoKey(repo));
}

/** `origin`, else the only remote. */
export function mainRemote(remotes: Remote[]): Remote | undefined {
  return remotes.length === 1 ? remotes[0] : remotes.find(({ name }) => name === 'origin');
}

/** The repository of the checkout at `cwd`. */
export function checkoutRepo(cwd: string): RepoLocation | undefined {
  return mainRemote(listRemotes(cwd))?.location;
}
