import type { Actor, PullRecord, ReviewComment, ThreadState } from '../../model/pull-record.js';

/** A pull request's record as of this moment, plus its state for the token's account. */
export interface LivePull extends PullRecord {
  viewer: string;
  is_fork: boolean;
  /** The viewer holds an unsubmitted review. */
  pending_review: boolean;
  threads: LiveThread[];
  /** Who last edited each edited post, by its URL. */
  editors: Map<string, Actor>;
}

export interface LiveThread extends ThreadState {
  node_id: string;
  can_resolve: boolean;
  on_whole_file: boolean;
  lines: ThreadLines;
  /** Oldest first. The first is the root. */
  comments: [ReviewComment, ...ReviewComment[]];
}

/** As GitHub gives them. `line` follows later pushes, and is null once the thread is outdated. */
export interface ThreadLines {
  line: number | null;
  start_line: number | null;
  original_line: number | null;
  original_start_line: number | null;
}
