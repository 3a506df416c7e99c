import type { PullRecord } from '../../github/pull-record.js';
import type { Entry } from '../entries.js';
import { isCopilotReviewer, isSameAccount } from './logins.js';

/** Whether the account that opened the PR wrote the entry. */
export function isByAuthor(entry: Entry, record: PullRecord): boolean {
  const { post, review } = entry;
  if (!isCopilotReviewer(post.author)) return isSameAccount(post.author, record.author);
  // REST calls both the reviewer and the coding agent "Copilot", and only the latter opens PRs.
  // A review has the true login, so a comment goes by its review.
  if (review) return !isCopilotReviewer(review.author);
  const hasReviewed = (): boolean => record.reviews.some(({ author }) => isCopilotReviewer(author));
  return isCopilotReviewer(record.author) && !(entry.inline && hasReviewed());
}
