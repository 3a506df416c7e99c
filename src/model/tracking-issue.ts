/** An issue that tracks a known gap, or that adds evidence to one. */
export interface TrackingIssue {
  repo: string;
  number: number;
  url: string;
  title: string;
  body: string;
  state: 'open' | 'closed';
  labels: string[];
  created_at: string;
  closed_at: string | null;
}

/** The outcome of looking for tracking issues. A repository not in `searched` proves nothing. */
export interface TrackingSearch {
  label: string;
  searched: string[];
  /** Repositories that should have been searched and were not. With any, no topic is novel. */
  unsearched?: string[];
  issues: TrackingIssue[];
}
