import { issueKey } from '../model/issue-ref.js';
import type { TrackingIssue } from '../model/tracking-issue.js';
import { unique } from '../util/collections.js';

const LEAD =
  /^(?:\[[^\]]{0,40}\]\s*)?(?:(?:additional|more|further)\s+)?evidence(?:\s+for\b|\s*:)/i;
const PARENT = /^(?:[\s,/&+]|and\b|issues?\b)*(?:([\w.-]+)\/)?([\w.-]+)?#(\d+)(?:\s*\([^()]*\))?/i;

/** The keys of the issues that a title such as "Evidence for #12 and #34: …" adds evidence to. */
export function parentsOf({ repo, title }: Pick<TrackingIssue, 'repo' | 'title'>): string[] {
  const lead = LEAD.exec(title.trim());
  if (!lead) return [];
  const [ownOwner, ownName] = repo.split('/');
  const parents: string[] = [];
  let rest = title.trim().slice(lead[0].length);
  for (let match = PARENT.exec(rest); match; match = PARENT.exec(rest)) {
    const [whole, owner = ownOwner, name = ownName, number] = match;
    parents.push(issueKey({ repo: `${owner}/${name}`, number: Number(number) }));
    rest = rest.slice(whole.length);
  }
  return unique(parents);
}

/** Whether an issue reports one more case, for or against, and so tracks nothing itself. */
export function isEvidence({ title }: Pick<TrackingIssue, 'title'>): boolean {
  return LEAD.test(title.trim().replace(/^counter[- ]?/i, ''));
}
