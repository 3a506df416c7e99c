import { isEvidence, parentsOf } from '../../github/evidence-title.js';
import { issueKey } from '../../model/issue-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { hasLabel, type TrackingIssue, type TrackingSearch } from '../../model/tracking-issue.js';
import { fitsOf } from '../../taxonomy/fit.js';
import { namesOf, type Topic } from '../../taxonomy/taxonomy.js';
import { spellingsOf, stem } from '../../text/english/stems.js';
import { foldName } from '../../util/closest-name.js';

export const TRACKING_STATUSES = ['known', 'possible-match', 'novel', 'not-searched'] as const;

export interface TrackingStatus {
  status: (typeof TRACKING_STATUSES)[number];
  /** The linked issues of a known topic, or the closest ones of a possible match. */
  issues: TrackedIssue[];
  /** How many gaps were raised after the last linked issue closed. 0 while one may be open. */
  recurs_after_close: number;
}

export interface TrackedIssue {
  /** `owner/repo#N` */
  ref: string;
  url: string | null;
  title: string | null;
  state: 'open' | 'closed' | 'unknown';
  closed_at: string | null;
  /** Its "Evidence for" issues and when they were filed: history, not a rate. */
  evidence: { count: number; first: string | null; last: string | null };
}

const MATCHES_SHOWN = 3;
/** More than any words can score. */
const NAMED = 1000;

/** Whether a topic is tracked. `seenAt` holds the times at which its gaps were raised. */
export function trackingStatus(
  topic: Topic,
  search: TrackingSearch | null,
  seenAt: readonly string[] = [],
): TrackingStatus {
  const found = search?.issues ?? [];
  if (topic.issues.length > 0) {
    const issues = topic.issues.map((ref) => describeIssue(ref, found));
    return { status: 'known', issues, recurs_after_close: countAfterClose(issues, seenAt) };
  }
  const issues = closestIssues(topic, found, search?.label ?? '').map((issue) =>
    describeIssue(`${issue.repo}#${issue.number}`, found),
  );
  if (issues.length > 0) return { status: 'possible-match', issues, recurs_after_close: 0 };
  const status = search && canShowNovelty(search) ? 'novel' : 'not-searched';
  return { status, issues, recurs_after_close: 0 };
}

/** Finding no issue with the label more likely means that the team tracks gaps in another way. */
function canShowNovelty({ label, searched, unsearched, issues }: TrackingSearch): boolean {
  const hasTrackers = issues.some((issue) => hasLabel(issue, label) && !isEvidence(issue));
  return hasTrackers && searched.length > 0 && !unsearched?.length;
}

function describeIssue(ref: string, found: TrackingIssue[]): TrackedIssue {
  const key = repoKey(ref);
  const issue = found.find((candidate) => issueKey(candidate) === key);
  const filed = found
    .filter((candidate) => parentsOf(candidate).includes(key))
    .map(({ created_at }) => created_at)
    .sort();
  return {
    ref,
    url: issue?.url ?? null,
    title: issue?.title ?? null,
    state: issue?.state ?? 'unknown',
    closed_at: issue?.closed_at ?? null,
    evidence: { count: filed.length, first: filed[0] ?? null, last: filed.at(-1) ?? null },
  };
}

function countAfterClose(issues: TrackedIssue[], seenAt: readonly string[]): number {
  const closings = issues.map(({ state, closed_at }) => (state === 'closed' ? closed_at : null));
  return seenAt.filter((time) => closings.every((closed) => closed !== null && time > closed))
    .length;
}

/** Those with the tracking label come first. */
function closestIssues(topic: Topic, found: TrackingIssue[], label: string): TrackingIssue[] {
  const topics = [topic];
  const names = [...namesOf(topic), topic.title].map((name) => ({ name, words: wordsIn(name) }));
  const rank = (issue: TrackingIssue): number => Number(hasLabel(issue, label));
  return found
    .filter((issue) => !isEvidence(issue))
    .flatMap((issue) => {
      if (namesTopic(issue, names)) return [{ issue, score: NAMED }];
      return fitsOf(topics, { text: issue.title, path: null }).map(({ score }) => ({
        issue,
        score,
      }));
    })
    .sort(
      (a, b) =>
        rank(b.issue) - rank(a.issue) || b.score - a.score || b.issue.number - a.issue.number,
    )
    .slice(0, MATCHES_SHOWN)
    .map(({ issue }) => issue);
}

/** In its title or a label. The body counts only for a name of several words, written as an id. */
function namesTopic(
  { title, body, labels }: TrackingIssue,
  names: { name: string; words: string }[],
): boolean {
  const [heading, text] = [` ${wordsIn(title)} `, body.toLowerCase()];
  return names.some(
    ({ name, words }) =>
      heading.includes(` ${words} `) ||
      labels.some((label) => foldName(label) === foldName(name)) ||
      (/^\w+(?:-\w+)+$/.test(name) && text.includes(name.toLowerCase())),
  );
}

function wordsIn(text: string): string {
  return spellingsOf(text).map(stem).join(' ');
}
