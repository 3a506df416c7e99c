// Invented gaps, topics and tracking issues.
import { stringify } from 'yaml';
import { placeGaps } from '../../src/taxonomy/place.js';
import { parseTaxonomy } from '../../src/taxonomy/read-taxonomy.js';

let lastId = 0;

export function taxonomyOf(topics, more = {}) {
  return parseTaxonomy(stringify({ version: 1, ...more, topics }), 'taxonomy.yaml');
}

export function topicOf(entry) {
  return taxonomyOf([entry]).topics[0];
}

/** A gap on a PR of its own, unless `more.pr` names one. */
export function gap(text, more = {}) {
  const id = ++lastId;
  const { pr = `acme/shop#${id}` } = more;
  return {
    pr,
    id: `gap-${id}`,
    source_id: id,
    url: `https://github.com/${pr.replace('#', '/pull/')}#discussion_r${id}`,
    author: 'reviewer-a',
    text,
    path: null,
    code: null,
    severity: 'medium',
    area: 'correctness',
    created_at: '2026-03-02T09:00:00Z',
    by_agent: { coderabbit: 'missed' },
    kind: 'missed',
    diagnostic_category: 'missing-skill-guidance',
    ...more,
  };
}

export function placed(taxonomy, gaps) {
  return gaps.flatMap((one) => placeGaps(taxonomy, { pr: one.pr, gaps: [one] }));
}

/** The audit files that hold some gaps, ready for `scratchDir`. */
export function auditFiles(gaps) {
  const files = {};
  for (const { pr, ...own } of gaps) {
    const name = `audits/${pr.replace('#', '/')}.json`;
    files[name] ??= {
      ...{ schema: 1, pr, head_sha: '1'.repeat(40), closed_at: own.created_at },
      judge: { name: 'local', version: '1' },
      by_agent: { coderabbit: { state: 'clean', inconclusive_reason: null } },
      ...{ matched: [], gaps: [], novel_findings: [], unreviewed_findings: [] },
      ...{ retro_agreement: 'no_retro', verdict_language_mismatch: false, verdict_mismatches: [] },
      ...{ inconclusive: false, inconclusive_reason: null },
    };
    files[name].gaps.push(own);
  }
  return files;
}

export function issue(number, title, more = {}) {
  const { repo = 'acme/shop', closed_at = null } = more;
  return {
    repo,
    number,
    url: `https://github.com/${repo}/issues/${number}`,
    title,
    body: '',
    state: closed_at ? 'closed' : 'open',
    labels: ['agent/review'],
    created_at: new Date(Date.UTC(2026, 0, 1, 0, number)).toISOString().replace('.000', ''),
    closed_at,
    ...more,
  };
}

/** The options for a judge that is a program, and gives this answer to every question. */
export function judgeSaying(answer) {
  const script = 'process.stdin.resume().on("end", () => console.log(process.argv[1]))';
  return {
    judge: 'command',
    judgeCommand: [process.execPath, '-e', script, JSON.stringify(answer)],
  };
}
