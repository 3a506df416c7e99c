import type { MatchedFinding } from '../../model/audit.js';
import type { AgentRun, ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { AgentFinding } from '../../model/finding.js';
import { once, onceForEach } from '../../util/remember.js';
import { codeFinder } from './commented-code.js';

export type First = MatchedFinding['first'];

/** One agent's reviews of a PR, oldest first. */
export interface ReviewHistory {
  pull: ClassifiedPull;
  runs: AgentRun[];
  /** Those that could not be read. */
  unread: AgentRun[];
}

export function isReview({ state }: { state: string }): boolean {
  return state === 'findings' || state === 'clean';
}

const codeFinderOf = onceForEach(codeFinder);
/** A function that tells a commit's place on the branch, or -1. It is asked again for every run. */
const placeFinderOf = onceForEach((commits: string[]) => {
  const places = new Map(commits.map((sha, place) => [sha, place]));
  return (sha: string): number => {
    if (!places.has(sha))
      places.set(
        sha,
        commits.findIndex((each) => sameCommit(each, sha)),
      );
    return places.get(sha) ?? -1;
  };
});
const reviewsOf = onceForEach((items: Item[]) =>
  items
    .filter(({ channel, commit }) => channel === 'review' && commit)
    .map(({ commit, created_at }) => ({ commit, time: Date.parse(created_at) })),
);

/**
 * Tells whether the code under a person's comment was before the agent in a run. Where either
 * commit is unknown, nothing shows that it was not.
 */
export function sawCodeOf(pull: ClassifiedPull, comment: Item): (run: AgentRun) => boolean {
  const commit = comment.commit ?? headWhenSaid(pull, comment);
  const place = comment.inline;
  const shownOn = once(() => (place ? codeFinderOf(pull.items)(place) : []));
  return (run) => {
    if (!run.commit || !commit || sameCommit(run.commit, commit)) return true;
    // GitHub calls a thread outdated once its code changes, so this code lasted to the head.
    const lasted = place?.outdated === false;
    const isHead = sameCommit(run.commit, pull.head_sha);
    if (lasted && (isHead || orderOnBranch(pull, run.commit, commit) > 0)) return true;
    return shownOn().some((other) => sameCommit(other, run.commit));
  };
}

/** A conversation comment names no commit, but reviews of one commit on both sides of it do. */
function headWhenSaid({ items }: ClassifiedPull, comment: Item): string | null {
  const reviews = reviewsOf(items);
  const said = Date.parse(comment.created_at);
  const before = reviews.findLast(({ time }) => !(time > said))?.commit ?? null;
  const after = reviews.find(({ time }) => time > said)?.commit ?? null;
  return sameCommit(before, after) ? before : null;
}

/** Who spoke first: the agent, in `run`, or the person. */
export function whoWasFirst(
  { pull, runs }: ReviewHistory,
  run: AgentRun | undefined,
  finding: AgentFinding,
  comment: Item,
): First {
  if (!run) return firstOf(orderInTime(finding.created_at, comment.created_at));
  if (run.created_at) return firstOf(orderInTime(run.created_at, comment.created_at));

  // An edit in place has lost the time. The runs around it bound it, and then the commits tell.
  const place = runs.indexOf(run);
  const [earlier, later] = [runs.slice(0, place), runs.slice(place + 1)];
  const when = ({ created_at }: AgentRun): number =>
    created_at ? orderInTime(created_at, comment.created_at) : 0;
  const isLate = orderInTime(finding.created_at, comment.created_at) > 0;
  if (isLate || earlier.some((other) => when(other) > 0)) return 'human';
  if (later.some((other) => when(other) < 0)) return 'agent';
  if (!run.commit || !comment.commit || sameCommit(run.commit, comment.commit)) return 'unknown';
  const reviewedIt = ({ commit }: AgentRun): boolean => sameCommit(commit, comment.commit);
  if (earlier.some(reviewedIt)) return 'human';
  if (later.some(reviewedIt)) return 'agent';
  return firstOf(orderOnBranch(pull, run.commit, comment.commit));
}

function firstOf(agentMinusPerson: number): First {
  if (agentMinusPerson === 0) return 'unknown';
  return agentMinusPerson < 0 ? 'agent' : 'human';
}

function orderInTime(a: string, b: string): number {
  return Date.parse(a) - Date.parse(b) || 0;
}

/** Zero where a force push has dropped either commit. */
function orderOnBranch({ commits }: ClassifiedPull, a: string, b: string): number {
  const placeOf = placeFinderOf(commits);
  const [first, second] = [placeOf(a), placeOf(b)];
  return first < 0 || second < 0 ? 0 : first - second;
}

/** Either may be abbreviated. */
function sameCommit(a: string | null, b: string | null): boolean {
  if (!a || !b) return false;
  const length = Math.min(a.length, b.length);
  return a.slice(0, length).toLowerCase() === b.slice(0, length).toLowerCase();
}
