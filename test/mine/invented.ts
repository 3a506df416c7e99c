import { nothingMissing } from '../../src/gather/gather-result.js';
import { mine } from '../../src/mine/mine.js';
import { digestAudit } from '../../src/mine/pulls/digest-audit.js';
import { textsOf } from '../../src/mine/pulls/pull-texts.js';

/** Builders of invented audits, in the shape that the audit stage writes. */

export const PERIOD = { since: '2026-03-01T00:00:00Z', until: '2026-03-29T00:00:00Z' };
export const EARLIER = { since: '2026-02-01T00:00:00Z', until: '2026-03-01T00:00:00Z' };

let lastId = 0;

export function topic(id, fields = {}) {
  const lists = {
    examples: [],
    aliases: [],
    keywords: [],
    hints: [],
    paths: [],
    pathHints: [],
    suggestions: [],
    kinds: [],
    issues: [],
  };
  const title = `${id[0].toUpperCase()}${id.slice(1)}`;
  return {
    id,
    title,
    definition: `About ${id}.`,
    ...lists,
    rule: null,
    check: null,
    fixedOn: null,
    ...fields,
  };
}

export function taxonomyOf(...topics) {
  return { revision: 1, digest: 'digest-1', topics, coreSize: topics.length };
}

export const TAXONOMY = taxonomyOf(
  topic('tests', { rule: 'Ask for a test of each changed branch.' }),
  topic('locks', { check: 'Run the race detector.' }),
  topic('names'),
);

function finding(fields) {
  lastId += 1;
  return {
    id: `finding-${lastId}`,
    source_id: lastId,
    url: `https://github.com/acme/shop/pull/1#discussion_r${lastId}`,
    author: 'reviewer-a',
    agent: null,
    text: `Remark ${lastId}`,
    path: 'src/cart/total.ts',
    line: 7,
    commit: null,
    severity: 'unknown',
    serious: ['critical', 'high'].includes(fields.severity),
    area: 'maintainability',
    created_at: '2026-03-10T09:00:00Z',
    ...fields,
  };
}

export function human(fields = {}) {
  const labels = { confidence: 0.9, reason: '', unclear: false, corrected: false, repeats: [] };
  return finding({ ...labels, judge: 'invented', by_agent: {}, ...fields });
}

/** `topic` is set as a correction would set it, so no test here depends on keywords. */
export function gap(fields = {}) {
  const kind = fields.kind ?? 'missed';
  return human({
    kind,
    diagnostic_category: 'missing-skill-guidance',
    matches: [],
    topic: 'tests',
    by_agent: { alpha: kind },
    ...fields,
  });
}

export function gaps(count, fields = {}) {
  return Array.from({ length: count }, () => gap(fields));
}

export function botFinding(agent, fields = {}) {
  const fate = { outcome: 'unknown', outcome_url: null, withdrawn: false, shared_with: [] };
  return finding({ agent, author: `${agent}[bot]`, ...fate, ...fields });
}

export function matched(fields = {}) {
  const matches = [botFinding('alpha')];
  return human({ matches, first: 'agent', by_agent: { alpha: 'matched' }, ...fields });
}

export function ran(fields = {}) {
  return { state: 'findings', inconclusive_reason: null, verdicts_checked: 0, ...fields };
}

/** With no findings of people's, and no reason given, it is a silent approval. */
export function audit({ repo = 'acme/shop', reason = undefined, ...fields } = {}) {
  lastId += 1;
  const isSilent = !fields.gaps?.length && !fields.matched?.length;
  const inconclusive_reason = reason ?? (isSilent ? 'silent-approval' : null);
  const state = reason === 'agent-failed' ? 'failed' : 'findings';
  const isAbsent = reason === 'agent-not-dispatched' || reason === 'no-review-activity';
  return {
    schema: 1,
    pr: `${repo}#${lastId}`,
    url: `https://github.com/${repo}/pull/${lastId}`,
    title: `Change ${lastId}`,
    head_sha: 'a'.repeat(40),
    closed_at: '2026-03-11T09:00:00Z',
    merged: true,
    outcome_label: 'none',
    partial: false,
    files: ['src/cart/total.ts'],
    judge: { name: 'invented', model: null, version: '1' },
    judges: [],
    inputs: {},
    by_agent: isAbsent ? {} : { alpha: ran({ state, inconclusive_reason }) },
    matched: [],
    gaps: [],
    novel_findings: [],
    unreviewed_findings: [],
    non_findings: [],
    retro_agreement: 'no_retro',
    retro: null,
    verdict_language_mismatch: false,
    verdict_mismatches: [],
    severity_mismatches: [],
    inconclusive: inconclusive_reason !== null,
    inconclusive_reason,
    notes: [],
    ...fields,
  };
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** `earlier` are the audits of the baseline. */
export function inputOf(audits, { earlier = null, taxonomy = TAXONOMY, ...fields } = {}) {
  const digestAll = (some) => some.map((one) => digestAudit(one, taxonomy));
  const countsOf = ({ length }) => ({ closed: length, sampled: length });
  return {
    scope: { repos: [...new Set(audits.map(({ pr }) => pr.split('#')[0]))], period: PERIOD },
    samplePercent: 100,
    counts: { ...countsOf(audits), reused: 0 },
    digests: digestAll(audits),
    texts: audits.map(textsOf),
    failedAudits: [],
    ungathered: 0,
    missing: nothingMissing(),
    notices: [],
    baseline: earlier && {
      period: EARLIER,
      counts: countsOf(earlier),
      digests: digestAll(earlier),
    },
    taxonomy,
    tracking: null,
    demo: false,
    writtenAt: '2026-03-30T08:00:00Z',
    ...fields,
  };
}

export function figuresOf(audits, options = {}) {
  return mine(inputOf(audits, options));
}

/** A small seeded generator (mulberry32) of numbers from 0 up to 1. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
