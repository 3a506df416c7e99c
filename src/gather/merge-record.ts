import { oldestFirst } from '../github/record-from-rest.js';
import type { Post, PullContext, PullRecord, Review, ReviewComment } from '../model/pull-record.js';

/** The fresh record, plus what was stored before and has since been edited or deleted. */
export function mergeRecords(stored: PullRecord, fresh: PullRecord): PullRecord {
  // A partial import's silence about a comment does not show that it was deleted.
  const isWhole = !fresh.partial;
  const roots = storedRoots(stored, fresh);
  const rootOf = (id: number): number => roots.get(id) ?? id;
  const comments = fresh.review_comments.map((comment): ReviewComment => {
    const root = rootOf(comment.in_reply_to_id ?? comment.id);
    return { ...comment, in_reply_to_id: root === comment.id ? null : root };
  });
  const threads = fresh.threads?.map((thread) => ({ ...thread, root_id: rootOf(thread.root_id) }));
  return {
    ...fresh,
    ...mergeContext(stored, fresh),
    reviews: mergePosts(stored.reviews, withVerdicts(stored.reviews, fresh.reviews), isWhole),
    review_comments: mergePosts(stored.review_comments, comments, isWhole),
    issue_comments: mergePosts(stored.issue_comments, fresh.issue_comments, isWhole),
    threads: threads ?? stored.threads,
    // A source without thread state tells no reactions either.
    reactions: threads || fresh.reactions.length > 0 ? fresh.reactions : stored.reactions,
  };
}

/** A poorer source does not erase what a richer one told, unless that may have changed since. */
function mergeContext(stored: PullRecord, fresh: PullRecord): PullContext {
  const isSameHead = stored.head_sha === fresh.head_sha;
  return {
    base_ref: fresh.base_ref ?? stored.base_ref,
    base_sha: fresh.base_sha ?? (isSameHead ? stored.base_sha : null),
    from_fork: fresh.from_fork ?? stored.from_fork,
    author_association: fresh.author_association ?? stored.author_association,
    size: fresh.size ?? (isSameHead ? stored.size : null),
    was_draft: fresh.was_draft ?? stored.was_draft,
    ready_at: fresh.ready_at ?? stored.ready_at,
    force_pushes: fresh.force_pushes ?? (isSameHead ? stored.force_pushes : null),
  };
}

function mergePosts<T extends Post>(stored: T[], fresh: T[], isWhole: boolean): T[] {
  const merged = new Map(stored.map((post) => [post.id, { ...post, gone: isWhole || post.gone }]));
  for (const post of fresh) {
    const before = merged.get(post.id);
    const bodies = before ? [...before.earlier_bodies, before.body] : [];
    merged.set(post.id, { ...post, earlier_bodies: bodies.filter((body) => body !== post.body) });
  }
  return oldestFirst([...merged.values()]);
}

/** When a thread's first comment is deleted, GitHub promotes a reply. It is still a reply. */
function storedRoots(stored: PullRecord, fresh: PullRecord): Map<number, number> {
  const storedIds = new Set(stored.review_comments.map(({ id }) => id));
  const promoted = new Set(
    fresh.review_comments.filter((comment) => comment.in_reply_to_id === null).map(({ id }) => id),
  );
  return new Map(
    stored.review_comments.flatMap(({ id, in_reply_to_id: root }) =>
      root !== null && storedIds.has(root) && promoted.has(id) ? [[id, root] as const] : [],
    ),
  );
}

/** REST forgets what a dismissed review said, but the stored record may remember. */
function withVerdicts(stored: Review[], fresh: Review[]): Review[] {
  const verdicts = new Map(
    stored.map(({ id, state, state_before_dismissal }) => [
      id,
      state === 'DISMISSED' ? state_before_dismissal : state,
    ]),
  );
  return fresh.map((review) =>
    review.state === 'DISMISSED' && review.state_before_dismissal === null
      ? { ...review, state_before_dismissal: verdicts.get(review.id) ?? null }
      : review,
  );
}
