import { distinctIssues, gatherTracking, type TrackingRequest } from '../gather/tracking.js';
import { GitHubError } from '../github/github-error.js';
import { splitIssueRef } from '../model/issue-ref.js';
import { repoKey } from '../model/repo-name.js';
import type { TrackingIssue, TrackingSearch } from '../model/tracking-issue.js';
import { loadFact } from '../store/facts.js';
import { isImported } from '../store/listings.js';
import { readStore } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { loadTracking, saveTracking } from '../store/tracking.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { unique } from '../util/collections.js';
import type { Context } from '../workspace/context.js';
import { connectWorkspace } from './connect.js';
import { distinctRepos } from './scope.js';

type SearchByRepo = Map<string, TrackingSearch>;

/** A report does without its tracking issues sooner than wait an hour for them. */
const LONGEST_WAIT_SECONDS = 90;

/**
 * The tracking issues of some repositories, and those that the topics link: read from GitHub, or
 * as last stored under `--offline` and for what was imported. Null if nothing was ever searched.
 * A fault of GitHub's is a warning, and leaves its repositories unsearched.
 */
export function trackingFor(
  context: Context,
  repos: string[],
  taxonomy: Taxonomy,
  { save = true } = {},
): Promise<TrackingSearch | null> {
  const label = context.workspace.config.trackingLabel;
  const own = distinctRepos(repos);
  const linked = unique(taxonomy.topics.flatMap(({ issues }) => issues)).map(splitIssueRef);
  const all = distinctRepos([...linked.map(({ repo }) => repo), ...own]);
  return readStore(context.workspace.paths.database, async (store) => {
    const live = context.offline ? [] : await notImported(store, all);
    const asked = own.some((repo) => live.includes(repo)) ? live : [];
    const stored = await storedSearches(store, all, label);
    const request = { repos: asked, label, linked, stored: issuesOf(stored) };
    const fresh = await readFromGitHub(context, store, request);
    for (const [repo, search] of save ? fresh : []) await saveTracking(store, repo, search);
    const known = new Map([...stored, ...fresh]);
    if (known.size === 0) return null;
    const isSearched = (repo: string): boolean => (asked.includes(repo) ? fresh : stored).has(repo);
    return {
      label,
      searched: own.filter(isSearched),
      unsearched: own.filter((repo) => !isSearched(repo)),
      unlabelled: own.filter((repo) => isSearched(repo) && known.get(repo)?.unlabelled?.length),
      issues: distinctIssues(issuesOf(known)),
    };
  });
}

function issuesOf(searches: SearchByRepo): TrackingIssue[] {
  return [...searches.values()].flatMap(({ issues }) => issues);
}

async function readFromGitHub(
  context: Context,
  store: Store,
  request: TrackingRequest,
): Promise<SearchByRepo> {
  if (request.repos.length === 0) return new Map();
  const github = await connectWorkspace(context, store, { maxWaitSeconds: LONGEST_WAIT_SECONDS });
  try {
    return await gatherTracking(github, request, context.reporter);
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    context.reporter.warn(`Tracking issues were not searched. ${error.message}`);
    return new Map();
  } finally {
    github.close();
  }
}

/** A search for another label says nothing about this one. */
async function storedSearches(store: Store, repos: string[], label: string): Promise<SearchByRepo> {
  const stored: SearchByRepo = new Map();
  for (const repo of repos) {
    const search = await loadTracking(store, repo);
    if (search?.label.toLowerCase() === label.toLowerCase()) stored.set(repo, search);
  }
  return stored;
}

/** Leaves out the repositories that were last, or only ever, read from files. */
async function notImported(store: Store, repos: string[]): Promise<string[]> {
  const last = await loadFact(store, 'last_gather');
  const lastImported = new Set(last?.import ? last.repos.map(repoKey) : []);
  const live: string[] = [];
  for (const repo of repos) {
    if (!lastImported.has(repoKey(repo)) && !(await isImported(store, repo))) live.push(repo);
  }
  return live;
}
