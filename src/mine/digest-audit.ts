import type { Audit, HumanFinding } from '../audit/audit.js';
import { unique } from '../util/collections.js';
import { excerpt } from '../util/text.js';
import { type AuditDigest, type FindingDigest, isCompared } from './digest.js';
import { digestBots } from './digest-bots.js';
import { foldersOf } from './folders.js';
import { quoted } from './quotes.js';
import { topicOfGap } from './taxonomy/place.js';
import type { Taxonomy } from './taxonomy/taxonomy.js';

const TITLE_LENGTH = 90;

/** What mining needs of an audit, with each gap placed in its topic. */
export function digestAudit(audit: Audit, taxonomy: Taxonomy): AuditDigest {
  const findings = [
    ...audit.gaps.map((gap) => ({
      ...digestFinding(gap, gap.kind),
      topic: topicOfGap(taxonomy, gap).topic,
      category: gap.diagnostic_category,
    })),
    ...audit.matched.map((finding) => ({
      ...digestFinding(finding, 'matched'),
      bot_first: finding.first === 'agent',
    })),
    ...audit.unreviewed_findings.map((finding) => digestFinding(finding, 'unreviewed')),
  ];
  const paths = [...audit.files, ...findings.flatMap(({ path }) => path ?? [])];
  const digest: AuditDigest = {
    pr: audit.pr,
    repo: audit.pr.slice(0, audit.pr.lastIndexOf('#')),
    url: audit.url,
    title: excerpt(audit.title, TITLE_LENGTH),
    closed_at: audit.closed_at,
    partial: audit.partial,
    judge: { name: audit.judge.name, model: audit.judge.model, version: audit.judge.version },
    taxonomy: '',
    folders: isCompared(audit) ? unique(paths.flatMap(foldersOf)) : [],
    inconclusive_reason: audit.inconclusive_reason,
    findings,
    bots: digestBots(audit),
    retro_agreement: audit.retro_agreement,
    retro_url: audit.retro?.url ?? null,
  };
  // A slice of a string keeps the whole string alive. Parsing makes compact copies.
  const compact: AuditDigest = JSON.parse(JSON.stringify(digest));
  compact.taxonomy = taxonomy.digest;
  return compact;
}

function digestFinding(finding: HumanFinding, status: FindingDigest['status']): FindingDigest {
  return {
    status,
    url: finding.url,
    text: quoted(finding.text),
    path: finding.path,
    line: finding.line,
    severity: finding.severity,
    area: finding.area,
    created_at: finding.created_at,
    confidence: finding.confidence,
    unclear: finding.unclear,
    corrected: finding.corrected,
    bot_first: false,
    topic: null,
    category: null,
    by_agent: finding.by_agent,
  };
}
