import type { Actor, Post, PullRecord, ReviewComment } from '../../model/pull-record.js';
import { isCopilotReviewer } from './logins.js';

const CODING_AGENT: Actor = { login: 'copilot-swe-agent[bot]', is_bot: true };

/**
 * REST calls both Copilot's reviewer and its coding agent "Copilot", and a record takes that for
 * the reviewer. This gives the coding agent back what is its own: only it opens PRs, and a review
 * bears the true login, so an inline comment goes by its review.
 */
export function withCopilotAppsApart(record: PullRecord): PullRecord {
  const isAgentsPull =
    isCopilotReviewer(record.author) || record.author.login === CODING_AGENT.login;
  const reviewers = new Map(record.reviews.map(({ id, author }) => [id, author]));
  const hasReviewed = record.reviews.some(({ author }) => isCopilotReviewer(author));
  function isAgents({ review_id, in_reply_to_id }: ReviewComment): boolean {
    const reviewer = reviewers.get(review_id ?? -1);
    if (reviewer) return reviewer.login === CODING_AGENT.login;
    return in_reply_to_id === null
      ? isCopilotReviewer(record.author) && !hasReviewed
      : isAgentsPull;
  }
  return {
    ...record,
    author: isAgentsPull ? CODING_AGENT : record.author,
    review_comments: record.review_comments.map((post) => (isAgents(post) ? asAgents(post) : post)),
    issue_comments: isAgentsPull ? record.issue_comments.map(asAgents) : record.issue_comments,
  };
}

function asAgents<T extends Post>(post: T): T {
  return isCopilotReviewer(post.author) ? { ...post, author: CODING_AGENT } : post;
}
