import { distinctIssues, gatherTracking } from '../gather/tracking.js';
import { connectGitHub } from '../github/client.js';
import { GitHubError } from '../github/github-error.js';
import { type IssueRef, splitIssueRef } from '../github/issue-ref.js';
import type { TrackingSearch } from '../github/tracking-issue.js';
import type { Taxonomy } from '../mine/taxonomy/taxonomy.js';
import { loadFact } from '../store/facts.js';
import { listedPeriods } from '../store/listings.js';
import { findRepo } from '../store/repos.js';
import { readStore } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { loadTracking, saveTracking } from '../store/tracking.js';
import { unique } from '../util/collections.js';
import type { Context } from '../workspace/context.js';
import { repoKey } from '../workspace/repo-name.js';
import { distinctRepos } from './scope.js';

/** A report does without its tracking issues sooner than wait an hour for them. */
const LONGEST_WAIT_SECONDS = 90;

/**
 * The tracking issues of some repositories, and those that the topics link: read from GitHub,
 * or as last stored under `--offline` and for what was imported. Null if nothing was ever searched.
 * A fault of GitHub's is a warning, and leaves its repositories unsearched.
 */
export function trackingFor(
  context: Context,
  repos: string[],
  taxonomy: Taxonomy,
): Promise<TrackingSearch | null> {
  const label = context.workspace.config.trackingLabel;
  const linked = unique(taxonomy.topics.flatMap(({ issues }) => issues)).map(splitIssueRef);
  const all = distinctRepos([...linked.map(({ repo }) => repo), ...repos]);
  return readStore(context.workspace.paths.database, async (store) => {
    const imported = await importedAmong(store, all);
    const isOnline = !context.offline && repos.some((repo) => !imported.has(repoKey(repo)));
    const asked = isOnline ? all.filter((repo) => !imported.has(repoKey(repo))) : [];
    const read = asked.length > 0 ? await refresh(context, store, asked, linked) : [];
    const searches = await storedSearches(store, all, label);
    const isSearched = (repo: string): boolean =>
      asked.includes(repo) ? read.includes(repo) : searches.has(repo);
    if (searches.size === 0) return null;
    return {
      label,
      searched: distinctRepos(repos).filter(isSearched),
      unsearched: distinctRepos(repos).filter((repo) => !isSearched(repo)),
      issues: distinctIssues([...searches.values()].flatMap(({ issues }) => issues)),
    };
  });
}

/** Returns the repositories that were read. */
async function refresh(
  context: Context,
  store: Store,
  repos: string[],
  links: IssueRef[],
): Promise<string[]> {
  const label = context.workspace.config.trackingLabel;
  const keys = new Set(repos.map(repoKey));
  const linked = links.filter(({ repo }) => keys.has(repoKey(repo)));
  const stored = [...(await storedSearches(store, repos, label)).values()].flatMap(
    ({ issues }) => issues,
  );
  const host = await loadFact(store, 'api_url');
  const github = connectGitHub(context, { host, maxWaitSeconds: LONGEST_WAIT_SECONDS });
  try {
    const found = await gatherTracking(github, { repos, label, linked, stored }, context.reporter);
    for (const [repo, issues] of found) {
      await saveTracking(store, repo, { label, searched: [repo], issues });
    }
    return [...found.keys()];
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    context.reporter.warn(`Tracking issues were not searched. ${error.message}`);
    return [];
  } finally {
    github.close();
  }
}

/** A search for another label says nothing about this one. */
async function storedSearches(
  store: Store,
  repos: string[],
  label: string,
): Promise<Map<string, TrackingSearch>> {
  const searches = new Map<string, TrackingSearch>();
  for (const repo of repos) {
    const search = await loadTracking(store, repo);
    if (search?.label.toLowerCase() === label.toLowerCase()) searches.set(repo, search);
  }
  return searches;
}

/** The keys of the repositories that were last, or only ever, read from files. */
async function importedAmong(store: Store, repos: string[]): Promise<Set<string>> {
  const last = await loadFact(store, 'last_gather');
  const imported = new Set(last?.import ? last.repos.map(repoKey) : []);
  for (const name of repos) {
    const repo = await findRepo(store, name);
    if (repo?.github_id === null && (await listedPeriods(store, repo)).length > 0) {
      imported.add(repoKey(name));
    }
  }
  return imported;
}
