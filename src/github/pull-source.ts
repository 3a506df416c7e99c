import type { PullRecord } from '../model/pull-record.js';
import type { PullRef } from '../model/pull-ref.js';

/** One way of reading pull requests from GitHub. */
export interface PullSource {
  name: 'graphql' | 'rest';
  /** How many calls to keep under way. Two requests at most are in flight, whatever it is. */
  concurrency: number;
  /** The `owner/name` of each repository of an organisation or user. */
  reposOf(owner: string): Promise<string[]>;
  /** A repository's PRs, open ones too, latest update first. No page comes if `etag` is current. */
  pages(repo: string, etag?: string): AsyncGenerator<PullPage>;
  find(ref: PullRef): Promise<{ repo: RepoIdentity; pull: ListedPull }>;
}

export interface RepoIdentity {
  /** Its present name, which is not the one asked for after a rename. */
  name: string;
  github_id: number;
}

export interface PullPage {
  repo: RepoIdentity;
  pulls: ListedPull[];
  /** GraphQL has none. */
  etag?: string | undefined;
}

/** Enough of a PR to tell whether it must be fetched. */
export interface ListedPull {
  number: number;
  updated_at: string;
  /** Null while it is open. */
  closed_at: string | null;
  head_sha: string;
  /** All of it, with every list read to its end, or an error. */
  fetch(): Promise<PullRecord>;
}
