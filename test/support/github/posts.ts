// Reviews, comments and threads as GraphQL objects.
import { connection } from './connection.js';

/** In GraphQL an app has no `[bot]`, Copilot has its slug, and a deleted account is null. */
export function actor(user) {
  if (!user || user.login === 'ghost') return null;
  if (user.type !== 'Bot') return { __typename: 'User', login: user.login };
  const slug = user.login === 'Copilot' ? 'copilot-pull-request-reviewer' : user.login;
  return { __typename: 'Bot', login: slug.replace(/\[bot\]$/, '') };
}

function post(__typename, anchor, file, data) {
  return {
    __typename,
    file,
    data,
    id: data.node_id,
    databaseId: data.id,
    fullDatabaseId: String(data.id),
    url: `${file.pull.html_url}#${anchor}${data.id}`,
    author: actor(data.user),
    authorAssociation: data.author_association ?? 'MEMBER',
    body: data.body ?? '',
    createdAt: data.created_at ?? data.submitted_at ?? file.pull.created_at,
    updatedAt: data.updated_at ?? data.submitted_at ?? file.pull.created_at,
    isMinimized: Boolean(data.minimized),
    minimizedReason: data.minimized?.reason,
  };
}

const commit = (oid) => oid && { oid };

export function issueComment(file, data) {
  return post('IssueComment', 'issuecomment-', file, data);
}

export function review(file, data) {
  return {
    ...post('PullRequestReview', 'pullrequestreview-', file, data),
    state: data.state,
    submittedAt: data.submitted_at,
    commit: commit(data.commit_id),
  };
}

function place(data) {
  return {
    path: data.path,
    line: data.line,
    originalLine: data.original_line,
    startLine: data.start_line,
    originalStartLine: data.original_start_line,
    subjectType: data.subject_type === 'file' ? 'FILE' : 'LINE',
  };
}

function reviewComment(file, data) {
  const parent = file.reviews.find(({ id }) => id === data.pull_request_review_id);
  return {
    ...post('PullRequestReviewComment', 'discussion_r', file, data),
    ...place(data),
    state: parent?.state === 'PENDING' ? 'PENDING' : 'SUBMITTED',
    diffHunk: data.diff_hunk,
    commit: commit(data.commit_id),
    originalCommit: commit(data.original_commit_id),
    pullRequestReview: parent && review(file, parent),
  };
}

/**
 * Threads follow `in_reply_to_id`, and a thread's node id is `PRRT_` plus that of its root. An entry
 * of `file.review_threads` whose `comment_ids` starts with that root sets the thread's state.
 */
export function threadsOf(file) {
  const threads = new Map();
  for (const comment of file.review_comments) {
    const root = comment.in_reply_to_id ?? comment.id;
    const state = file.review_threads?.find(({ comment_ids }) => comment_ids[0] === root);
    if (!threads.has(root)) threads.set(root, { id: `PRRT_${root}`, ...state, root, comments: [] });
    threads.get(root).comments.push(comment);
  }
  return [...threads.values()];
}

export function thread(file, data) {
  const [first] = data.comments;
  return {
    __typename: 'PullRequestReviewThread',
    file,
    data,
    id: data.id,
    ...place(first),
    diffSide: first.side,
    isResolved: data.isResolved ?? false,
    isOutdated: data.isOutdated ?? false,
    resolutionReason: data.resolutionReason,
    resolvedBy: data.resolvedBy && { login: data.resolvedBy },
    comments: (args) => connection(data.comments, args, (comment) => reviewComment(file, comment)),
  };
}
