import type { GitHub } from '../github/client.js';
import { isEvidence } from '../github/evidence-title.js';
import { isFault } from '../github/github-error.js';
import {
  askForIssues,
  issuesSince,
  issuesTitled,
  labelledIssues,
  latestIssues,
  oneIssue,
} from '../github/tracking-queries.js';
import { type IssueRef, issueKey } from '../model/issue-ref.js';
import { repoKey } from '../model/repo-name.js';
import {
  OTHER_ISSUES_READ,
  type TrackingIssue,
  type TrackingSearch,
} from '../model/tracking-issue.js';
import type { Reporter } from '../util/reporter.js';

export interface TrackingRequest {
  repos: string[];
  label: string;
  /** Issues to read whether or not they have the label, if they are in `repos`. */
  linked: IssueRef[];
  /** What was found before. Its evidence is not read again. */
  stored: TrackingIssue[];
}

/** GitHub's search stops here. */
const SEARCH_CAP = 1000;
/** Before GitHub had issues. */
const EARLIEST_ISSUE = '2008-01-01T00:00:00Z';

/** The search of each repository that could be read. */
export async function gatherTracking(
  github: GitHub,
  request: TrackingRequest,
  reporter: Reporter,
): Promise<Map<string, TrackingSearch>> {
  const { repos, unlabelled, issues } = await readTrackers(github, request, reporter);
  const stored = request.stored.filter(isEvidence);
  const evidence = await readEvidence(github, repos, { trackers: issues, stored }, reporter);
  const others = await readOthers(github, unlabelled, reporter);
  const all = distinctIssues([...others.issues, ...stored, ...evidence, ...issues]);
  const searchOf = (repo: string): TrackingSearch => ({
    label: request.label,
    searched: [repo],
    unlabelled: unlabelled.includes(repo) ? [repo] : [],
    issues: all.filter(isIn(repo)),
  });
  const searched = repos.filter((repo) => !others.unread.includes(repo));
  return new Map(searched.map((repo) => [repo, searchOf(repo)]));
}

/** A team that does not use the label may still have an issue about a gap. */
async function readOthers(
  github: GitHub,
  repos: string[],
  reporter: Reporter,
): Promise<{ issues: TrackingIssue[]; unread: string[] }> {
  const queries = repos.map((repo) => latestIssues(repo, OTHER_ISSUES_READ));
  const answers = await askForIssues(github, queries);
  for (const { query, error } of answers) {
    if (error) reporter.warn(`Could not read the issues of ${query.repo}. ${error.message}`);
  }
  return {
    issues: answers.flatMap(({ issues }) => issues).filter((issue) => !isEvidence(issue)),
    unread: answers.filter(({ error }) => error).map(({ query }) => query.repo),
  };
}

/** Of two copies of an issue, the later one stays. */
export function distinctIssues(issues: TrackingIssue[]): TrackingIssue[] {
  return [...new Map(issues.map((issue) => [issueKey(issue), issue])).values()].sort(
    (a, b) => a.number - b.number,
  );
}

async function readTrackers(
  github: GitHub,
  { repos, label, linked: links, stored }: TrackingRequest,
  reporter: Reporter,
): Promise<{ repos: string[]; unlabelled: string[]; issues: TrackingIssue[] }> {
  const linked = links.filter((ref) => repos.some((repo) => isIn(repo)(ref)));
  const answers = await askForIssues(github, [
    ...repos.map((repo) => labelledIssues(repo, label)),
    ...linked.map(({ repo, number }) => oneIssue(repo, number)),
  ]);
  const lists = answers.slice(0, repos.length);
  const read = lists.filter(({ error }) => !error).map(({ query }) => query.repo);
  for (const { query, error } of lists) {
    if (error)
      reporter.warn(`Could not read the tracking issues of ${query.repo}. ${error.message}`);
  }
  const kept = linked.flatMap((ref, at) => {
    const error = answers[repos.length + at]?.error;
    if (!error || !read.some((repo) => isIn(repo)(ref))) return [];
    reporter.warn(
      `Could not read ${ref.repo}#${ref.number}, which a topic links. ${error.message}`,
    );
    return isFault(error, 'not-found')
      ? []
      : stored.filter((old) => issueKey(old) === issueKey(ref));
  });
  const unlabelled = lists
    .filter(({ issues, error }) => !error && issues.every(isEvidence))
    .map(({ query }) => query.repo);
  return { repos: read, unlabelled, issues: [...kept, ...answers.flatMap(({ issues }) => issues)] };
}

/** Evidence often lacks the label, so it is looked for by title. */
async function readEvidence(
  github: GitHub,
  repos: string[],
  { trackers, stored }: { trackers: TrackingIssue[]; stored: TrackingIssue[] },
  reporter: Reporter,
): Promise<TrackingIssue[]> {
  if (trackers.length === 0) return [];
  const found: TrackingIssue[] = [];
  // Only a search finds an unlabelled one, so the latest of those tells how far the last one came.
  const startOf = (repo: string): string =>
    [...stored, ...found]
      .filter((issue) => isIn(repo)(issue) && issue.labels.length === 0)
      .map(({ created_at }) => created_at)
      .sort()
      .at(-1) ?? EARLIEST_ISSUE;
  const unsearchable: string[] = [];
  for (let open = repos; open.length > 0; ) {
    const starts = open.map(startOf);
    const queries = open.map((repo) => issuesTitled(repo, 'evidence', startOf(repo)));
    const answers = await askForIssues(github, queries);
    found.push(...answers.flatMap(({ issues }) => issues));
    unsearchable.push(...open.filter((_, at) => answers[at]?.error));
    open = open.filter(
      (repo, at) => (answers[at]?.issues.length ?? 0) >= SEARCH_CAP && startOf(repo) !== starts[at],
    );
  }
  const listable = unsearchable.filter((repo) => trackers.some(isIn(repo)));
  const lists = await askForIssues(
    github,
    listable.map((repo) => issuesSince(repo, startOf(repo))),
  );
  for (const { query, issues, error } of lists) {
    if (error)
      reporter.warn(`Could not read the evidence issues of ${query.repo}. ${error.message}`);
    else found.push(...issues);
  }
  return found.filter(isEvidence);
}

function isIn(repo: string): (issue: IssueRef) => boolean {
  return (issue) => repoKey(issue.repo) === repoKey(repo);
}
