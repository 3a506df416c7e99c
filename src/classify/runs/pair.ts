import { groupBy } from '../../util/collections.js';
import { type Draft, hasReviewed, isBare, stateOf } from './draft.js';

const SHORT_SHA = 7;

/** A draft, and the drafts that take its place. */
type Replacement = [Draft, Draft[]];

/**
 * Joins each run written in a comment to the review of the same commit. Never by time: a comment
 * that is edited in place keeps the date of its first run.
 */
export function pairByCommit(comments: Draft[], reviews: Draft[]): Draft[] {
  const reviewsByCommit = groupBy(reviews.filter(isPairable), shortSha);
  const replaced = new Map(
    [...groupBy(comments.filter(isPairable), shortSha)].flatMap(([sha, written]) =>
      pair(written, reviewsByCommit.get(sha) ?? []),
    ),
  );
  return [...comments, ...reviews].flatMap((draft) => replaced.get(draft) ?? [draft]);
}

function isPairable(draft: Draft): boolean {
  return draft.commit !== null && hasReviewed(draft);
}

function shortSha({ commit }: Draft): string | undefined {
  return commit?.slice(0, SHORT_SHA).toLowerCase();
}

/** The drafts of one commit. Those left out stay as they are. */
function pair(comments: Draft[], reviews: Draft[]): Replacement[] {
  if (comments.length <= reviews.length) return inOrder(comments, reviews);
  // Only a run that merely comments goes without a review, so the other verdicts may still pair.
  const deciding = reviews.filter((review) => !merelyComments(review));
  const undecided = comments.filter((comment) => !merelyComments(comment));
  const dropped = reviews.filter(isBare).map((review): Replacement => [review, []]);
  if (deciding.length === 0) return [...dropped, ...asComments(comments, reviews)];
  return undecided.length === deciding.length
    ? [...dropped, ...inOrder(undecided, deciding)]
    : dropped;
}

/** Where every review merely comments, it changes no verdict which run a review's threads join. */
function asComments(comments: Draft[], reviews: Draft[]): Replacement[] {
  const threaded = reviews.filter((review) => stateOf(review) === 'findings');
  const fitting = comments.filter(
    (draft) => stateOf(draft) === 'findings' && ['unknown', 'comment'].includes(draft.verdict),
  );
  const latest = threaded.length > 0 ? fitting.slice(-threaded.length) : [];
  return [...comments.map(withoutReview), ...inOrder(latest, threaded)];
}

function merelyComments({ verdict }: Draft): boolean {
  return verdict === 'comment';
}

/** A full comment drops its oldest runs, so the reviews left over are the oldest. */
function inOrder(comments: Draft[], reviews: Draft[]): Replacement[] {
  return reviews.slice(-comments.length).flatMap((review, index): Replacement[] => {
    const comment = comments[index];
    if (!comment) return [];
    return [
      [comment, [joined(comment, review)]],
      [review, []],
    ];
  });
}

function withoutReview(draft: Draft): Replacement {
  return [draft, [draft.verdict === 'unknown' ? { ...draft, verdict: 'comment' } : draft]];
}

function joined(comment: Draft, review: Draft): Draft {
  const isStateLost = review.review?.state === 'DISMISSED' && !review.review.state_before_dismissal;
  const isStatedBetter =
    review.verdict === 'unknown' ||
    (isStateLost && comment.verdict !== 'unknown') ||
    (review.verdict === 'request-changes' && comment.verdict === 'reject');
  return {
    ...review,
    passages: [...(isBare(review) ? [] : review.passages), ...comment.passages],
    verdict: isStatedBetter ? comment.verdict : review.verdict,
    url: comment.url,
  };
}
