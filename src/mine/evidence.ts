import { SEVERITIES } from '../model/finding.js';
import { unique } from '../util/collections.js';
import { compareText } from '../util/text.js';
import { type AuditDigest, type FindingDigest, gapsOf } from './digest.js';
import type { FindingRow, PullLink } from './figures/common.js';

/** A finding with the PR that it is on. */
export interface Sighting {
  digest: AuditDigest;
  finding: FindingDigest;
}

export const EXAMPLES = 5;

const STANDINGS: Record<FindingDigest['status'], number> = {
  missed: 0,
  'under-rated': 0,
  'not-seen': 1,
  unreviewed: 2,
  matched: 3,
};
// A person who gave no severity has said more than one who wrote "nit".
const SEVERITY_ORDER = SEVERITIES.slice(0, -1).toSpliced(SEVERITIES.indexOf('low'), 0, 'unknown');

export function gapSightings(digests: AuditDigest[]): Sighting[] {
  return digests.flatMap((digest) => gapsOf(digest).map((finding) => ({ digest, finding })));
}

export function countPulls(sightings: Sighting[]): number {
  return unique(sightings.map(({ digest }) => digest)).length;
}

/** The surest and weightiest findings, from different PRs as far as there are any. */
export function examplesOf(sightings: Sighting[], most = EXAMPLES): FindingRow[] {
  const ranked = sightings.toSorted(
    (a, b) => byWeight(a, b) || b.finding.confidence - a.finding.confidence || byAge(a, b),
  );
  const seen = new Set<AuditDigest>();
  const firsts = ranked.filter(({ digest }) => !seen.has(digest) && seen.add(digest));
  return unique([...firsts.slice(0, most), ...ranked.slice(0, 2 * most)])
    .slice(0, most)
    .map(toRow);
}

/** The first `most` findings: gaps first, then the most severe, then the newest. */
export function listFindings(sightings: Sighting[], most: number) {
  const ranked = sightings.toSorted((a, b) => byWeight(a, b) || byAge(a, b));
  return { total: ranked.length, items: ranked.slice(0, most).map(toRow) };
}

export function linkTo({ pr, url, title }: AuditDigest): PullLink {
  return { pr, url, title };
}

function byWeight({ finding: a }: Sighting, { finding: b }: Sighting): number {
  return (
    standing(a) - standing(b) ||
    SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity)
  );
}

function standing({ status, unclear }: FindingDigest): number {
  const order = STANDINGS[status];
  // An unclear gap comes after every sure one.
  return unclear ? Math.max(order, STANDINGS['not-seen']) + 0.5 : order;
}

function byAge({ finding: a }: Sighting, { finding: b }: Sighting): number {
  return compareText(b.created_at, a.created_at) || compareText(a.url, b.url);
}

function toRow({ digest, finding }: Sighting): FindingRow {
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
    by_agent: finding.by_agent,
    created_at: finding.created_at,
  };
}
