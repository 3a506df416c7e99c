import { AI_ASSISTED } from '../../classify/agents/registry.js';
import { isSharedLogin } from '../../classify/speakers/logins.js';
import type { LivePull } from '../../github/live/live-pull.js';
import { excerpt } from '../../util/text.js';
import { type Discussion, hasUnreadText } from '../discussion.js';
import type { LiveItem } from '../feedback/items.js';
import { type ItemStatus, withStatuses } from '../feedback/status.js';
import { type Blocker, blockerIf } from './blockers.js';

/** What the pull request's own state, and the things said on it, hold against merging. */
export function discussionBlockers(discussion: Discussion, items: LiveItem[]): Blocker[] {
  const { pull } = discussion;
  const { url, viewer } = pull;
  const open = withStatuses(discussion, items).filter(
    (item) => item.status !== 'handled' && !isAuthorsNote(item),
  );
  return [
    ...blockerIf(
      pull.state === 'closed',
      'closed',
      `It is ${pull.merged ? 'merged' : 'closed'}.`,
      url,
    ),
    ...blockerIf(pull.draft, 'draft', 'It is a draft.', url),
    ...open.map(openItem),
    ...requestsForChanges(pull),
    ...blockerIf(
      pull.pending_review,
      'pending-review',
      `${viewer} has an unsubmitted review.`,
      url,
    ),
  ];
}

/** Such as "TODO: squash before merging". An open thread blocks whoever began it. */
function isAuthorsNote({ root, thread, reason }: LiveItem & ItemStatus): boolean {
  const { by_pr_author, agent, author } = root.reading;
  // Every deleted account is `ghost` and every workflow `github-actions`, so those prove nothing.
  const isAuthors = by_pr_author && author !== 'ghost' && !isSharedLogin(author);
  // A review bot may be reviewing its own pull request.
  const mayBeReview = agent !== null && agent !== AI_ASSISTED.id;
  return !thread && isAuthors && !mayBeReview && reason !== 'needs-human';
}

function openItem({ root, thread, text, reason }: LiveItem & ItemStatus): Blocker {
  const caution = hasUnreadText(root) ? ', in a layout that we cannot read' : '';
  return {
    code: thread ? 'unresolved-thread' : 'open-feedback',
    message: `${root.post.author.login} (${reason}${caution}): ${excerpt(text, 80)}`,
    url: root.post.url,
  };
}

/** A request outlives pushes and the reviewer's later comments. An approval or a dismissal ends it. */
function requestsForChanges({ reviews }: LivePull): Blocker[] {
  const verdicts = reviews.filter(({ state }) => state !== 'COMMENTED');
  const latest = new Map(verdicts.map((review) => [review.author.login, review]));
  return [...latest.values()].flatMap(({ state, author, url }) =>
    blockerIf(
      state === 'CHANGES_REQUESTED',
      'changes-requested',
      `${author.login} asked for changes.`,
      url,
    ),
  );
}
