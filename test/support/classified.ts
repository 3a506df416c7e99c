import { classifyPull } from '../../src/classify/classify-pull.js';
import { pullRecord } from './records.js';

export const NO_SETTINGS = { customAgents: [], ignoreLogins: [] };

/** An invented PR, classified; takes what `pullFile` takes. `edit` changes the stored record first. */
export function classified(parts, settings = {}, edit = (_record) => {}) {
  const record = pullRecord(parts);
  edit(record);
  return classifyPull(record, { ...NO_SETTINGS, ...settings });
}

/** The item of a review or comment that a builder made. */
export function itemFor(pull, post) {
  return pull.items.find(({ source_id }) => source_id === post.id);
}

/** A review and its inline comments, as parts of a PR. */
export function round(review, ...comments) {
  const own = { pull_request_review_id: review.id, created_at: review.submitted_at };
  const onCommit = { commit_id: review.commit_id, original_commit_id: review.commit_id };
  for (const comment of comments) Object.assign(comment, own, !comment.in_reply_to_id && onCommit);
  return { reviews: [review], review_comments: comments };
}

export function rounds(...parts) {
  return {
    reviews: parts.flatMap(({ reviews }) => reviews),
    review_comments: parts.flatMap(({ review_comments }) => review_comments),
  };
}
