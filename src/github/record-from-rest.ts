import {
  type Actor,
  type Post,
  type PullContext,
  type PullRecord,
  type Review,
  type ReviewComment,
  sizeOf,
  type ThreadState,
} from '../model/pull-record.js';
import { type Channel, fragmentOf } from '../model/pull-ref.js';
import { repoKey } from '../model/repo-name.js';
import { compareText } from '../util/text.js';
import type { RestBundle, RestUser } from './rest-schemas.js';

// REST calls two apps "Copilot"; only the account's id tells the coding agent from the reviewer.
const COPILOT_CODING_AGENT_ID = 198982749;

export function recordFromRest(bundle: RestBundle): PullRecord {
  const { repo, pull } = bundle;
  const url = pull.html_url ?? `https://github.com/${repo}/pull/${pull.number}`;
  const merged = pull.merged === true || Boolean(pull.merged_at);
  const files =
    bundle.files?.map(({ filename, ...sizes }) => ({ path: filename, ...sizes })) ?? null;
  return {
    repo,
    number: pull.number,
    url,
    title: pull.title ?? '',
    body: pull.body ?? '',
    author: actorFromRest(pull.user),
    state: pull.state,
    merged,
    draft: pull.draft ?? false,
    head_sha: pull.head.sha,
    created_at: pull.created_at,
    updated_at: pull.updated_at ?? pull.closed_at ?? pull.created_at,
    closed_at: pull.state === 'closed' ? (pull.closed_at ?? pull.merged_at ?? null) : null,
    labels: (pull.labels ?? []).map((label) => label.name),
    partial: bundle.partial,
    reviews: oldestFirst(reviewsOf(bundle, url)),
    review_comments: oldestFirst(reviewCommentsOf(bundle, url)),
    issue_comments: oldestFirst(
      bundle.issue_comments.map((comment) => postOf(comment, 'issue_comment', url)),
    ),
    threads: bundle.review_threads?.flatMap(threadStateOf) ?? null,
    commits: (bundle.commits ?? []).map(({ sha, commit }) => ({
      sha,
      headline: commit?.message?.split(/\r?\n/, 1)[0] ?? '',
      committed_at: commit?.committer?.date ?? null,
    })),
    files,
    reactions: (bundle.reactions ?? []).map(({ content, user, created_at }) => ({
      content,
      author: actorFromRest(user),
      created_at,
    })),
    ...contextOf(bundle, files),
  };
}

function contextOf({ repo, pull, partial }: RestBundle, files: PullRecord['files']): PullContext {
  const { additions, deletions, changed_files, head, base } = pull;
  const isCounted = additions != null && deletions != null && changed_files != null;
  const target = repoKey(base?.repo?.full_name ?? repo);
  return {
    base_ref: base?.ref ?? null,
    base_sha: base?.sha ?? null,
    // A null `head.repo` is a fork that has been deleted.
    from_fork: head.repo === undefined ? null : repoKey(head.repo?.full_name ?? '') !== target,
    author_association: pull.author_association?.toUpperCase() ?? null,
    size: isCounted ? { additions, deletions, changed_files } : sizeOf(partial ? null : files),
    was_draft: pull.draft || null,
    ready_at: null,
    force_pushes: null,
  };
}

export function actorFromRest(user: RestUser | null | undefined): Actor {
  if (!user?.login) return { login: 'ghost', is_bot: false };
  if (user.type?.toLowerCase() !== 'bot' && !user.login.endsWith('[bot]')) {
    return { login: user.login, is_bot: false };
  }
  const copilot =
    user.id === COPILOT_CODING_AGENT_ID ? 'copilot-swe-agent' : 'copilot-pull-request-reviewer';
  const slug = user.login === 'Copilot' ? copilot : user.login.replace(/\[bot\]$/, '');
  return { login: `${slug}[bot]`, is_bot: true };
}

export function oldestFirst<T extends Post>(posts: T[]): T[] {
  return posts.toSorted((a, b) => compareText(a.created_at, b.created_at) || a.id - b.id);
}

// Callers add to it with `Object.assign`. In Node 20, a literal that opens with a spread and adds
// keys gets a hidden class of its own, which slows all that reads thousands of them.
function postOf(post: RestBundle['issue_comments'][number], channel: Channel, url: string): Post {
  return {
    id: post.id,
    url: `${url}#${fragmentOf({ channel, source_id: post.id })}`,
    author: actorFromRest(post.user),
    body: post.body ?? '',
    created_at: post.created_at,
    updated_at: post.updated_at ?? post.created_at,
    minimized: post.minimized?.reason?.toLowerCase() ?? null,
    gone: false,
    earlier_bodies: [],
  };
}

// Only its author sees a pending review, so keeping it would make results depend on the token.
function reviewsOf({ pull, reviews }: RestBundle, url: string): Review[] {
  return reviews.flatMap((review) => {
    if (review.state === 'PENDING') return [];
    const created_at = review.submitted_at ?? pull.created_at;
    return Object.assign(postOf({ created_at, ...review }, 'review', url), {
      state: review.state,
      state_before_dismissal: null,
      commit: review.commit_id ?? null,
    });
  });
}

function reviewCommentsOf({ reviews, review_comments }: RestBundle, url: string): ReviewComment[] {
  const drafts = new Set(reviews.filter(({ state }) => state === 'PENDING').map(({ id }) => id));
  return review_comments
    .filter((comment) => !drafts.has(comment.pull_request_review_id ?? 0))
    .map((comment) =>
      Object.assign(postOf(comment, 'review_comment', url), {
        review_id: comment.pull_request_review_id ?? null,
        in_reply_to_id: comment.in_reply_to_id ?? null,
        path: comment.path,
        commit: comment.original_commit_id ?? comment.commit_id ?? null,
        ...placeOf(comment),
      }),
    );
}

function placeOf(comment: RestBundle['review_comments'][number]) {
  const diff = { side: comment.side ?? 'RIGHT', diff_hunk: comment.diff_hunk ?? '' };
  if (comment.subject_type?.toLowerCase() === 'file') {
    return { line: null, start_line: null, ...diff, outdated: null, on_file: true };
  }
  const line = comment.original_line ?? comment.line ?? null;
  return {
    line,
    start_line: comment.original_start_line ?? comment.start_line ?? null,
    ...diff,
    outdated: isOutdated(comment),
    on_file: line === null && !comment.subject_type ? null : false,
  };
}

/** GitHub sets `line` to null once it cannot follow the line any further. */
function isOutdated({
  line,
  original_line,
}: RestBundle['review_comments'][number]): boolean | null {
  if (line) return false;
  return line === null && original_line ? true : null;
}

function threadStateOf(thread: NonNullable<RestBundle['review_threads']>[number]): ThreadState[] {
  const [root_id] = thread.comment_ids;
  if (root_id === undefined) return [];
  const { isResolved, isOutdated, resolvedBy } = thread;
  const resolved_by = typeof resolvedBy === 'string' ? resolvedBy : (resolvedBy?.login ?? null);
  const resolution_reason = thread.resolutionReason ?? null;
  return [{ root_id, resolved: isResolved, resolved_by, outdated: isOutdated, resolution_reason }];
}
