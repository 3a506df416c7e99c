import picomatch from 'picomatch';
import { locateRepo, parseRepoName, repoKey } from '../model/repo-name.js';
import { findRepo } from '../store/repos.js';
import type { Store } from '../store/tables.js';
import { unique } from '../util/collections.js';
import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { checkoutRepo } from '../workspace/git-remote.js';
import type { Period } from '../workspace/period.js';
import type { ScopeOptions } from './options.js';

export interface Scope {
  repos: string[];
  period: Period;
}

/** Repositories as the user chose them, before GitHub or the store has named an organisation's. */
export interface RepoChoice {
  repos: string[];
  org: { login: string; includes(repo: string): boolean } | null;
  /** The host of a repository given by its address, or of the git remote. */
  host: string | null;
}

const LOGIN = /^(?:https?:\/\/[^/]+\/(?:orgs\/)?|@)?([a-z\d][\w.-]*)\/?$/i;

/** Undefined if the options name no repository. */
export function choiceInOptions(
  { workspace }: Context,
  options: ScopeOptions,
): RepoChoice | undefined {
  const { config } = workspace;
  const hasGlobs = Boolean(options.include?.length || options.exclude?.length);
  const org = options.org ?? (hasGlobs ? config.org : undefined);
  if (hasGlobs && org === undefined) {
    throw new UsageError("--include and --exclude pick among an organisation's repositories.", {
      hint: 'Add --org NAME.',
    });
  }
  const { repos = [] } = options;
  if (repos.length === 0 && org === undefined) return undefined;
  const globs =
    org?.toLowerCase() === config.org?.toLowerCase() ? config : { include: [], exclude: [] };
  return {
    repos: distinctRepos(repos.map(parseRepoName)),
    org:
      org === undefined
        ? null
        : orgChoice(org, options.include ?? globs.include, options.exclude ?? globs.exclude),
    host: repos.map((repo) => locateRepo(repo)?.host).find(Boolean) ?? null,
  };
}

/** The configuration's repositories, else that of the git remote. */
export function defaultChoice({ workspace, cwd }: Context): RepoChoice {
  const { repos, org, include, exclude } = workspace.config;
  if (repos.length > 0 || org) {
    return {
      repos: distinctRepos(repos),
      org: org ? orgChoice(org, include, exclude) : null,
      host: null,
    };
  }
  const remote = checkoutRepo(cwd);
  if (remote) return { repos: [remote.repo], org: null, host: remote.host };
  throw new UsageError('No repository was named, and this folder has no GitHub remote.', {
    hint: 'Pass --repo owner/name or --org NAME, or list "repos" in reviewgap.config.json.',
  });
}

export function isChosen({ repos, org }: RepoChoice, repo: string): boolean {
  return repos.some((name) => repoKey(name) === repoKey(repo)) || Boolean(org?.includes(repo));
}

export function distinctRepos(repos: string[]): string[] {
  return [...new Map(repos.map((repo) => [repoKey(repo), repo])).values()];
}

/** Each repository once and in order, under its present name if the store knows it. */
export async function storedNames(store: Store, names: string[]): Promise<string[]> {
  const present = names.map(async (name) => (await findRepo(store, name))?.name ?? name);
  return unique(await Promise.all(present)).sort();
}

function orgChoice(text: string, include: string[], exclude: string[]): RepoChoice['org'] {
  const login = LOGIN.exec(text.trim())?.[1];
  if (!login) {
    throw new UsageError(`"${text}" is not an organisation or user.`, {
      hint: 'Give --org its name alone. For one repository, use --repo owner/name.',
    });
  }
  if ([...include, ...exclude].includes('')) throw new UsageError('A glob is empty.');
  const [isIncluded, isExcluded] = [matcher(include), matcher(exclude)];
  return {
    login,
    includes: (repo) =>
      repoKey(repo).startsWith(`${login.toLowerCase()}/`) &&
      (include.length === 0 || isIncluded(repo)) &&
      !isExcluded(repo),
  };
}

function matcher(globs: string[]): (repo: string) => boolean {
  const whole = globs.map((glob) => (glob.includes('/') ? glob : `*/${glob}`));
  const isMatch = picomatch(whole, { nocase: true, dot: true });
  return (repo) => isMatch(repo);
}
