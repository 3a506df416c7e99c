import type { Channel } from './pull-ref.js';

/** One pull request, the same whether it came by GraphQL, by REST or from a file. */
export interface PullRecord extends PullContext {
  repo: string;
  number: number;
  url: string;
  title: string;
  body: string;
  author: Actor;
  state: 'open' | 'closed';
  merged: boolean;
  draft: boolean;
  head_sha: string;
  created_at: string;
  updated_at: string;
  closed_at: string | null;
  labels: string[];
  /** The source of an import kept only some of the comments. */
  partial: boolean;
  /** These three lists are oldest first, and hold nothing from a pending review. */
  reviews: Review[];
  review_comments: ReviewComment[];
  issue_comments: Post[];
  /** Null where the source cannot tell, as with REST. */
  threads: ThreadState[] | null;
  /** In the order of the branch. A force push drops earlier ones. */
  commits: Commit[];
  /** Null if the diff is too large for GitHub to work out. */
  files: ChangedFile[] | null;
  reactions: Reaction[];
}

/** What kind of pull request it is. Each field is null where the source does not tell. */
export interface PullContext {
  base_ref: string | null;
  base_sha: string | null;
  from_fork: boolean | null;
  /** As GitHub spells it, such as `MEMBER` or `FIRST_TIME_CONTRIBUTOR`. */
  author_association: string | null;
  size: PullSize | null;
  /** Whether it was a draft at any time. `draft` tells only how it ended. */
  was_draft: boolean | null;
  /** When it was last marked ready for review. Also null if it never was. */
  ready_at: string | null;
  /** Oldest first. These are the only pushes whose time GitHub records. */
  force_pushes: ForcePush[] | null;
}

export interface PullSize {
  additions: number;
  deletions: number;
  changed_files: number;
}

interface ForcePush {
  /** The new head. Null if GitHub no longer has that commit. */
  sha: string | null;
  pushed_at: string;
}

export interface Actor {
  /** An app is always `slug[bot]`, and a deleted account is `ghost`. */
  login: string;
  is_bot: boolean;
}

/** What reviews and both kinds of comment share. */
export interface Post {
  id: number;
  url: string;
  author: Actor;
  body: string;
  /** For a review, when it was submitted. */
  created_at: string;
  updated_at: string;
  /** Why it is hidden, such as `outdated`. */
  minimized: string | null;
  /** Deleted on GitHub since it was stored. */
  gone: boolean;
  /** Texts that were stored before an edit, oldest first. */
  earlier_bodies: string[];
}

export type ReviewState = 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED';

export interface Review extends Post {
  state: ReviewState;
  state_before_dismissal: ReviewState | null;
  commit: string | null;
}

export interface ReviewComment extends Post {
  review_id: number | null;
  /** The first comment of its thread; null on that comment itself. */
  in_reply_to_id: number | null;
  path: string;
  /** Where it was written: GitHub's `original_` fields. `line` is null on a whole file. */
  commit: string | null;
  line: number | null;
  start_line: number | null;
  side: 'LEFT' | 'RIGHT';
  diff_hunk: string;
  /** Whether its line has changed since. Null where that is not told, as on a whole file. */
  outdated: boolean | null;
  /** Whether it is about a whole file. Null if it has no line and the source does not say why. */
  on_file: boolean | null;
}

export interface ThreadState {
  root_id: number;
  resolved: boolean;
  resolved_by: string | null;
  outdated: boolean;
  /** GitHub records it only for some bots' threads. */
  resolution_reason: ResolutionReason | null;
}

export const RESOLUTION_REASONS = ['ADDRESSED', 'INVALID', 'WONT_FIX'] as const;
export type ResolutionReason = (typeof RESOLUTION_REASONS)[number];

export interface Commit {
  sha: string;
  headline: string;
  /** Set by the author's machine, so it cannot order a push against a review. */
  committed_at: string | null;
}

interface ChangedFile {
  path: string;
  additions: number;
  deletions: number;
}

export interface Reaction {
  /** As REST spells it, such as `+1` or `eyes`. */
  content: string;
  author: Actor;
  created_at: string;
}

export const POST_LISTS = {
  review: 'reviews',
  review_comment: 'review_comments',
  issue_comment: 'issue_comments',
} as const satisfies Record<Channel, keyof PullRecord>;

/** GitHub lists no more files of a PR than this. */
export const MOST_FILES_LISTED = 3000;

/** The size that a list of files adds up to. An empty list may only mean that none were exported. */
export function sizeOf(files: PullRecord['files']): PullSize | null {
  if (!files?.length || files.length >= MOST_FILES_LISTED) return null;
  const additions = files.reduce((total, file) => total + file.additions, 0);
  const deletions = files.reduce((total, file) => total + file.deletions, 0);
  return additions + deletions > 0 ? { additions, deletions, changed_files: files.length } : null;
}

/** Whether the lines under an inline comment changed after it. Null on a whole file, or if unknown. */
export function linesChanged(comment: ReviewComment, thread?: ThreadState): boolean | null {
  if (comment.on_file || comment.line === null) return null;
  // An import may give the thread's flag, the comment's line or both.
  return comment.outdated || (thread?.outdated ?? comment.outdated);
}

/** A login in lower case and without `[bot]`, for comparing accounts. */
export function slugOf(login: string): string {
  return login.toLowerCase().replace(/\[bot\]$/, '');
}
