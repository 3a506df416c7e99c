import { SEVERITIES } from '../model/finding.js';
import { unique } from '../util/collections.js';
import { compareText } from '../util/text.js';
import { type AuditDigest, type FindingDigest, gapsOf } from './digest.js';
import type { PullLink, ReportedFinding } from './figures/common.js';

/** A finding with the PR that it is on. */
export interface FindingOnPull {
  digest: AuditDigest;
  finding: FindingDigest;
}

export const EXAMPLES = 5;

const STATUS_ORDER: Record<FindingDigest['status'], number> = {
  missed: 0,
  'under-rated': 0,
  'not-seen': 1,
  unreviewed: 2,
  matched: 3,
};
// `unknown` ranks above `low`, since a comment with no stated severity may be more than a nit.
const SEVERITY_ORDER = SEVERITIES.slice(0, -1).toSpliced(SEVERITIES.indexOf('low'), 0, 'unknown');

export function gapsWithPulls(digests: AuditDigest[]): FindingOnPull[] {
  return digests.flatMap((digest) => gapsOf(digest).map((finding) => ({ digest, finding })));
}

export function countPulls(found: FindingOnPull[]): number {
  return unique(found.map(({ digest }) => digest)).length;
}

/** The most severe findings, then the most certain, from different PRs as far as there are any. */
export function examplesOf(found: FindingOnPull[], most = EXAMPLES): ReportedFinding[] {
  const ranked = found.toSorted(
    (a, b) => byWeight(a, b) || b.finding.confidence - a.finding.confidence || byAge(a, b),
  );
  const seen = new Set<AuditDigest>();
  const firsts = ranked.filter(({ digest }) => !seen.has(digest) && seen.add(digest));
  return unique([...firsts.slice(0, most), ...ranked.slice(0, 2 * most)])
    .slice(0, most)
    .map(reportedFinding);
}

/** Gaps first, then the serious and the most severe, then the newest. */
export function rankFindings(found: FindingOnPull[]): FindingOnPull[] {
  return found.toSorted((a, b) => byWeight(a, b) || byAge(a, b));
}

export function linkTo({ pr, url, title }: AuditDigest): PullLink {
  return { pr, url, title };
}

function byWeight({ finding: a }: FindingOnPull, { finding: b }: FindingOnPull): number {
  return (
    statusRank(a) - statusRank(b) ||
    Number(b.serious) - Number(a.serious) ||
    SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity)
  );
}

function statusRank({ status, unclear }: FindingDigest): number {
  const order = STATUS_ORDER[status];
  // An unclear gap comes after every sure one.
  return unclear ? Math.max(order, STATUS_ORDER['not-seen']) + 0.5 : order;
}

function byAge({ finding: a }: FindingOnPull, { finding: b }: FindingOnPull): number {
  return compareText(b.created_at, a.created_at) || compareText(a.url, b.url);
}

export function reportedFinding({ digest, finding }: FindingOnPull): ReportedFinding {
  return {
    pr: digest.pr,
    url: finding.url,
    text: finding.text,
    title: digest.title,
    status: finding.status,
    unclear: finding.unclear,
    path: finding.path,
    line: finding.line,
    severity: finding.severity,
    topic: finding.topic,
    diagnostic_category: finding.category,
    diagnosed: finding.diagnosed,
    serious: finding.serious,
    lines_changed: finding.lines_changed,
    by_agent: finding.by_agent,
    created_at: finding.created_at,
  };
}
