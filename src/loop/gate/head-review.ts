import type { Trust } from '../../github/live/permissions.js';
import { isSameCommit } from '../commit-id.js';
import type { Discussion, Note } from '../discussion.js';

/** Whether someone whose word counts has reviewed exactly the head. */
export async function isHeadReviewed(discussion: Discussion, trust: Trust): Promise<boolean> {
  const { pull, notes } = discussion;
  const onHead = new Set(
    pull.reviews
      .filter(({ state, commit }) => state !== 'DISMISSED' && commit === pull.head_sha)
      .map(({ url }) => url),
  );
  for (const review of notes.values()) {
    if (onHead.has(review.post.url) && (await counts(review, discussion, trust))) return true;
  }
  return false;
}

async function counts(review: Note, discussion: Discussion, trust: Trust): Promise<boolean> {
  const { pull } = discussion;
  const { post, item, marker } = review;
  if (marker?.type === 'review') return marker.head === pull.head_sha;

  const opensThread = pull.threads.some(({ comments }) => comments[0].review_id === post.id);
  const wrapsReply = item.review_state === 'COMMENTED' && post.body.trim() === '' && !opensThread;
  if (wrapsReply || post.author.login === pull.author.login) return false;
  if (item.kind === null) return trust(post.author);
  // Anyone can paste a bot's signature, so an ordinary account needs write access as well.
  return isFinishedRun(review, discussion) && (post.author.is_bot || trust(post.author));
}

function isFinishedRun({ item }: Note, { pull, classified }: Discussion): boolean {
  if (item.kind !== 'findings' && item.kind !== 'clean' && item.kind !== 'summary') return false;
  return classified.runs.some(
    ({ agent, state, commit }) =>
      agent === item.agent &&
      (state === 'findings' || state === 'clean') &&
      commit !== null &&
      isSameCommit(commit, pull.head_sha),
  );
}
