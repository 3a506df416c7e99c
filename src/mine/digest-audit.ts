import type { Audit, HumanFinding, MatchedFinding } from '../model/audit.js';
import { topicOfGap } from '../taxonomy/place.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { unique } from '../util/collections.js';
import { excerpt } from '../util/text.js';
import { detachedCopy, shared } from './compact.js';
import {
  type AuditDigest,
  type BotDigest,
  type FindingDigest,
  foldersOf,
  isCompared,
} from './digest.js';
import { digestBots } from './digest-bots.js';
import { quoted } from './quotes.js';

const TITLE_LENGTH = 90;

/** What mining needs of an audit, with each gap placed in its topic. */
export function digestAudit(audit: Audit, taxonomy: Taxonomy): AuditDigest {
  const { pr, judge } = audit;
  const findings = [
    ...audit.gaps.map((gap) =>
      digestFinding(gap, gap.kind, {
        topic: topicOfGap(taxonomy, gap).topic,
        category: gap.diagnostic_category,
      }),
    ),
    ...audit.matched.map((one) => digestFinding(one, 'matched', { first: one.first })),
    ...audit.unreviewed_findings.map((one) => digestFinding(one, 'unreviewed')),
  ];
  const paths = [...audit.files, ...findings.flatMap(({ path }) => path ?? [])];
  return {
    pr: detachedCopy(pr),
    repo: shared(pr.slice(0, pr.lastIndexOf('#'))),
    url: detachedCopy(audit.url),
    title: detachedCopy(excerpt(audit.title, TITLE_LENGTH)),
    closed_at: detachedCopy(audit.closed_at),
    partial: audit.partial,
    judge: shared({ name: judge.name, model: judge.model, version: judge.version }),
    judges: shared(labellers(audit)),
    taxonomy: taxonomy.digest,
    folders: isCompared(audit) ? unique(paths.flatMap(foldersOf)).map(shared) : [],
    inconclusive_reason: shared(audit.inconclusive_reason),
    // `slice` frees the spare capacity that V8 gives an array built by spreading.
    findings: findings.slice(),
    bots: digestBots(audit).map((bot) => (holdsNoQuote(bot) ? shared(bot) : detachedCopy(bot))),
    retro_agreement: shared(audit.retro_agreement),
    retro_url: detachedCopy(audit.retro?.url ?? null),
  };
}

function holdsNoQuote({ best, wording_mismatch, severity_mismatch }: BotDigest): boolean {
  return !best && !wording_mismatch && !severity_mismatch;
}

/** A judge that only read replies or the retro decided no gap. */
function labellers({ judge, judges: [leading, ...others] }: Audit): AuditDigest['judges'] {
  const helping = others.filter(({ comments, late_findings }) => comments + late_findings > 0);
  return [{ ...judge, comments: leading?.comments ?? 0 }, ...helping].map(
    ({ name, model, version, comments }) => ({ judge: { name, model, version }, comments }),
  );
}

function digestFinding(
  finding: HumanFinding,
  status: FindingDigest['status'],
  more: Partial<Pick<FindingDigest, 'topic' | 'category'> & Pick<MatchedFinding, 'first'>> = {},
): FindingDigest {
  return {
    id: detachedCopy(finding.id),
    status: shared(status),
    url: detachedCopy(finding.url),
    text: detachedCopy(quoted(finding.text)),
    path: detachedCopy(finding.path),
    line: finding.line,
    severity: shared(finding.severity),
    serious: finding.serious,
    area: shared(finding.area),
    created_at: detachedCopy(finding.created_at),
    confidence: finding.confidence,
    unclear: finding.unclear,
    corrected: finding.corrected,
    bot_first: more.first === 'agent',
    topic: more.topic ?? null,
    category: shared(more.category ?? null),
    by_agent: shared(finding.by_agent),
  };
}
