/** An issue that tracks a known gap, or that adds evidence to one, or that may do so without the label. */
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
  /** Searched repositories in which no issue has the label. `issues` has their latest other ones. */
  unlabelled?: string[];
  issues: TrackingIssue[];
}

/** How many of a repository's latest issues are read when none has the tracking label. */
export const OTHER_ISSUES_READ = 300;

export function hasLabel({ labels }: TrackingIssue, label: string): boolean {
  return labels.some((name) => name.toLowerCase() === label.toLowerCase());
}
