// Invented things that people and bots say on an open PR.
import { feedbackOn } from '../../../src/pipeline/feedback.js';
import { contextAt } from '../github/context.js';
import { at, comment, inline, review } from '../pull-files.js';
import { nextMoment } from './routes.js';
import { openPull, PULL_URL, startLiveGitHub } from './server.js';

export const VIEWER = 'token-owner';
export const COPILOT = 'copilot-pull-request-reviewer[bot]';
export const RABBIT = 'coderabbitai[bot]';

export const copilotSummary = (count) =>
  `## Pull request overview\n\nPages through orders.\n\nCopilot reviewed 2 out of 2 changed files in this pull request and generated ${count} comments.`;
export const COPILOT_SKIPPED = "Copilot wasn't able to review any files in this pull request.";
export const COPILOT_FAILED =
  'Copilot encountered an error and was unable to review this pull request.';
export const RABBIT_WALKTHROUGH =
  '<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n## Walkthrough\n\nOrders are now paged.';
export const RABBIT_NITPICK = `**Actionable comments posted: 0**

<details><summary>🧹 Nitpick comments (1)</summary><blockquote>

<details><summary>src/pager.ts (1)</summary><blockquote>

\`40-42\`: **Give the limit a name.**

The bare 50 appears three times.

</blockquote></details>

</blockquote></details>`;

const ANCHORS = { PRRC: 'discussion_r', PRR: 'pullrequestreview-', IC: 'issuecomment-' };
export const idOf = (post) => `${ANCHORS[post.node_id.split('_')[0]]}${post.id}`;
export const urlOf = (post) => `${PULL_URL}#${idOf(post)}`;

/** An entry of `review_threads`. */
export const threadState = (root, state) => ({ comment_ids: [root.id], ...state });

export const replyMarker = (post, verdict, seen = '0123456789abcdef') =>
  `<!-- reviewgap:reply item=${idOf(post)} verdict=${verdict} seen=${seen} -->`;

export const draftReview = (login = VIEWER) =>
  review(login, '', { state: 'PENDING', submitted_at: null });

/** A review and the one thread that it opens. */
export function reviewWithThread(login, body, finding, more = {}) {
  const wrapper = review(login, body, more);
  const place = { pull_request_review_id: wrapper.id, commit_id: wrapper.commit_id };
  return [wrapper, inline(login, finding, place)];
}

/** Sorts posts into an open PR's lists, a minute apart in the order given. */
export function pullWith(posts, parts = {}) {
  const timed = posts.map((post, index) => {
    const time = at(10 + index);
    return 'submitted_at' in post
      ? { ...post, submitted_at: post.submitted_at && time }
      : { ...post, created_at: time, updated_at: post.edited_at ?? time };
  });
  const of = (prefix) => timed.filter(({ node_id }) => node_id.startsWith(`${prefix}_`));
  return openPull({
    reviews: of('PRR'),
    review_comments: of('PRRC'),
    issue_comments: of('IC'),
    ...parts,
  });
}

export const serve = (posts, parts, options) => startLiveGitHub(pullWith(posts, parts), options);

/** Adds a comment now: in the thread of `root` if there is one, else at the top level. */
export function say({ file }, login, body, root) {
  const created_at = nextMoment(file);
  const post = root
    ? inline(login, body, { in_reply_to_id: root.id, created_at })
    : comment(login, body, { created_at });
  file[root ? 'review_comments' : 'issue_comments'].push(post);
  return post;
}

export async function feedbackAt(github, pr = PULL_URL, more = {}) {
  return (await feedbackOn(contextAt(github, more), { pr })).feedback;
}
