import { groupBy } from '../../util/collections.js';
import { type Draft, hasReviewed, isBare } from './draft.js';

const SHORT_SHA = 7;

/**
 * Joins each run written in a comment to the review of the same commit. Never by time: a comment
 * that is edited in place keeps the date of its first run.
 */
export function pairByCommit(comments: Draft[], reviews: Draft[]): Draft[] {
  const reviewsByCommit = groupBy(reviews.filter(isPairable), shortSha);
  const replaced = new Map<Draft, Draft[]>();
  for (const [sha, written] of groupBy(comments.filter(isPairable), shortSha)) {
    for (const [draft, result] of pair(written, reviewsByCommit.get(sha) ?? [])) {
      replaced.set(draft, result);
    }
  }
  return [...comments, ...reviews].flatMap((draft) => replaced.get(draft) ?? [draft]);
}

function isPairable(draft: Draft): boolean {
  return draft.commit !== null && hasReviewed(draft);
}

function shortSha({ commit }: Draft): string | undefined {
  return commit?.slice(0, SHORT_SHA).toLowerCase();
}

/** What becomes of each draft of one commit. Those left out stay as they are. */
function pair(comments: Draft[], reviews: Draft[]): [Draft, Draft[]][] {
  if (reviews.length === 0) return comments.map((draft) => [draft, [withoutReview(draft)]]);
  // Only a run that merely comments can go without a review.
  const candidates =
    comments.length > reviews.length
      ? comments.filter(({ verdict }) => verdict !== 'comment')
      : comments;
  if (candidates.length > reviews.length || candidates.length === 0) {
    return reviews.filter(isBare).map((review) => [review, []]);
  }
  // A full comment drops its oldest runs, so the reviews left over are the oldest.
  return reviews.slice(-candidates.length).flatMap((review, index): [Draft, Draft[]][] => {
    const comment = candidates[index];
    if (!comment) return [];
    return [
      [comment, [joined(comment, review)]],
      [review, []],
    ];
  });
}

function withoutReview(draft: Draft): Draft {
  return draft.verdict === 'unknown' ? { ...draft, verdict: 'comment' } : draft;
}

function joined(comment: Draft, review: Draft): Draft {
  const isStatedBetter =
    review.verdict === 'unknown' ||
    (review.verdict === 'request-changes' && comment.verdict === 'reject');
  return {
    ...review,
    passages: [...(isBare(review) ? [] : review.passages), ...comment.passages],
    verdict: isStatedBetter ? comment.verdict : review.verdict,
    url: comment.url,
  };
}
