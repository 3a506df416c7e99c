import type { Generated, Kysely } from 'kysely';

export type Store = Kysely<Tables>;

/** How a PR reached the store. GraphQL alone tells thread state, dismissals and reactions. */
export type PullOrigin = 'graphql' | 'rest' | 'import';

export interface Tables {
  /** Facts about the workspace, each a JSON value. */
  facts: { name: string; value: string };
  /** `github_id` is null until the repository has been seen on GitHub. */
  repos: { id: Generated<number>; name: string; github_id: number | null };
  /** Every name that a repository has had, in lower case. */
  repo_names: { key: string; repo_id: number };
  pulls: {
    id: Generated<number>;
    repo_id: number;
    number: number;
    closed_at: string | null;
    updated_at: string;
    head_sha: string;
    fingerprint: string;
    source: PullOrigin;
    /** 1 if it was read so early that it may have changed since without GitHub saying so. */
    unsettled: 0 | 1;
  };
  /** The raw `PullRecord`, as JSON. Kept apart so that scanning `pulls` stays quick. */
  pull_records: { pull_id: number; record: string };
  /** The `ClassifiedPull`, as JSON, and the version and settings of the classifier that made it. */
  pull_classes: { pull_id: number; stamp: string; classified: string };
  /** What each ordinary account wrote on a PR, in outline, as JSON. */
  pull_writing: { pull_id: number; stamp: string; writing: string };
  /** PRs that were listed and are not yet stored as listed. `reason` is null until one fails. */
  pending_pulls: {
    repo_id: number;
    number: number;
    closed_at: string;
    updated_at: string;
    reason: string | null;
  };
  /** Periods whose closed PRs were all listed. A null watermark marks an import. */
  listed_periods: { repo_id: number; since: string; until: string; watermark: string | null };
  /** The ETag of the first page of a repository's PRs, and the latest update on it. */
  list_etags: { repo_id: number; etag: string; watermark: string };
  /** A `TrackingSearch` of one repository, as JSON. */
  tracking_searches: { repo_id: number; search: string };
}
