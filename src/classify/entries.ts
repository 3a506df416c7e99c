import type { Verdict } from '../model/classified-pull.js';
import type {
  Post,
  PullRecord,
  Review,
  ReviewComment,
  ReviewState,
  ThreadState,
} from '../model/pull-record.js';
import type { Channel } from '../model/pull-ref.js';
import { groupBy } from '../util/collections.js';
import { compareText } from '../util/text.js';

/** A review or a comment, with what ties it to the others. */
export interface Entry {
  channel: Channel;
  post: Post;
  commit: string | null;
  /** The review that it is, or that it belongs to. */
  review: Review | null;
  inline: ReviewComment | null;
  /** The state of an inline comment's thread, if known. */
  thread: ThreadState | null;
  /** A review's inline comments, replies included. */
  comments: ReviewComment[];
}

/** Oldest first. Within one second, a review comes before its comments. */
export function entriesOf(record: PullRecord): Entry[] {
  const reviews = new Map(record.reviews.map((review) => [review.id, review]));
  const byReview = groupBy(record.review_comments, ({ review_id }) => review_id);
  const threads = new Map(record.threads?.map((thread) => [thread.root_id, thread]));
  const entries = [
    ...record.reviews.map((post) => {
      const comments = byReview.get(post.id) ?? [];
      return entryOf('review', post, { commit: post.commit, review: post, comments });
    }),
    ...record.review_comments.map((post) => {
      const review = reviews.get(post.review_id ?? -1) ?? null;
      const commit = post.commit ?? review?.commit ?? null;
      const thread = threads.get(post.in_reply_to_id ?? post.id) ?? null;
      return entryOf('review_comment', post, { commit, review, inline: post, thread });
    }),
    ...record.issue_comments.map((post) => entryOf('issue_comment', post, {})),
  ];
  return entries.sort((a, b) => compareText(a.post.created_at, b.post.created_at));
}

function entryOf(channel: Channel, post: Post, ties: Partial<Entry>): Entry {
  const { commit = null, review = null, inline = null, thread = null, comments = [] } = ties;
  return { channel, post, commit, review, inline, thread, comments };
}

export function opensThread(comment: ReviewComment): boolean {
  return comment.in_reply_to_id === null;
}

export function isReply({ inline }: Entry): boolean {
  return inline !== null && !opensThread(inline);
}

/** Every text that the post has had, oldest first. */
export function bodiesOf(post: Post): string[] {
  return [...post.earlier_bodies, post.body];
}

export function isWordless(post: Post): boolean {
  return bodiesOf(post).every((body) => body.trim() === '');
}

const VERDICTS: Record<ReviewState, Verdict> = {
  APPROVED: 'approve',
  CHANGES_REQUESTED: 'request-changes',
  COMMENTED: 'comment',
  DISMISSED: 'unknown',
};

/** The verdict that a review gave when it was submitted. */
export function verdictOfReview({ state, state_before_dismissal, body }: Review): Verdict {
  if (state !== 'DISMISSED') return VERDICTS[state];
  // Through the API, only an approval can be submitted without a body.
  return VERDICTS[state_before_dismissal ?? (body.trim() === '' ? 'APPROVED' : state)];
}
