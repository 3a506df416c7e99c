import { type PullContext, type PullRecord, sizeOf } from '../model/pull-record.js';
import { digest } from '../util/digest.js';

// Records are stored as JSON, and those of the first release lack the fields that came later.

const UNKNOWN_CONTEXT: PullContext = {
  base_ref: null,
  base_sha: null,
  from_fork: null,
  author_association: null,
  size: null,
  was_draft: null,
  ready_at: null,
  force_pushes: null,
};

/** Fills in what an older record lacks: from what it holds if possible, and else as unknown. */
export function parseRecord(json: string): PullRecord {
  const record: PullRecord = JSON.parse(json);
  if (Object.hasOwn(record, 'from_fork')) return record;
  return {
    ...record,
    ...UNKNOWN_CONTEXT,
    size: record.partial ? null : sizeOf(record.files),
    was_draft: record.draft || null,
    review_comments: record.review_comments.map((comment) => ({
      ...comment,
      on_file: comment.line === null ? null : false,
    })),
    threads: record.threads?.map((thread) => ({ ...thread, resolution_reason: null })) ?? null,
  };
}

/**
 * A digest of what was said and done on a PR. It is the same as the first release's, so that
 * learning a PR's context does not make it look changed. A recorded reason for resolving does.
 * `updated_at` is left out because it also moves for deleting the branch.
 */
export function fingerprintOf({
  repo: _repo,
  updated_at: _updated,
  ...record
}: PullRecord): string {
  const activity = Object.entries(record).filter(([key]) => !(key in UNKNOWN_CONTEXT));
  return digest({
    ...Object.fromEntries(activity),
    review_comments: record.review_comments.map(({ on_file: _onFile, ...comment }) => comment),
    threads:
      record.threads?.map(({ resolution_reason, ...thread }) => ({
        ...thread,
        ...(resolution_reason && { resolution_reason }),
      })) ?? null,
  }).slice(0, 32);
}
