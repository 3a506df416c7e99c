import { UsageError } from '../util/errors.js';

const REPO_NAME = /^[a-z\d][\w.-]*\/(?!\.{1,2}$)[\w.-]+$/i;
const REMOTE_URL = /^(?:[a-z+]+:\/\/(?:[^@/]+@)?([^/]+)\/|[^@/:]+@([^/:]+):)([^/]+\/[^/?#]+)/i;
// As a browser's address bar shows it, without the scheme.
const BARE_ADDRESS = /^[\w-]+(?:\.[\w-]+)+\/[^/]+\/[^/]/;

export interface RepoLocation {
  repo: string;
  /** Null where the text named no host. */
  host: string | null;
}

/** Whether text is `owner/name`. Such a name is also safe as a relative path. */
export function isRepoName(text: string): boolean {
  return REPO_NAME.test(text);
}

/** Reads `owner/name`, a repository's web address or a git remote. */
export function locateRepo(text: string): RepoLocation | undefined {
  const trimmed = text.trim().replace(BARE_ADDRESS, 'https://$&');
  const [, webHost, sshHost, path] = REMOTE_URL.exec(trimmed) ?? [];
  const repo = (path ?? trimmed).replace(/\/$/, '').replace(/\.git$/, '');
  if (!isRepoName(repo)) return undefined;
  return { repo, host: (webHost ?? sshHost)?.toLowerCase() ?? null };
}

export function parseRepoName(text: string): string {
  const location = locateRepo(text);
  if (location) return location.repo;
  throw new UsageError(`"${text}" is not a repository.`, { hint: 'Write it as owner/name.' });
}

/** GitHub ignores letter case in names, so compare and file them by this key. */
export function repoKey(repo: string): string {
  return repo.toLowerCase();
}
