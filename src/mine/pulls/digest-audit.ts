import { DEFAULT_JUDGE, PERSON } from '../../judges/registry.js';
import type { Audit, Gap, HumanFinding } from '../../model/audit.js';
import type { JudgeIdentity } from '../../model/judgement.js';
import { topicOfGap } from '../../taxonomy/place.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import { unique } from '../../util/collections.js';
import { excerpt } from '../../util/text.js';
import { type AuditDigest, type BotDigest, type FindingDigest, foldersOf } from '../digest.js';
import { detachedCopy, shared } from './compact.js';
import { digestBots } from './digest-bots.js';
import { fileKindOf } from './pull-kinds.js';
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
        diagnosed: isDiagnosed(gap),
        before_first_review: gap.before_first_review ?? null,
      }),
    ),
    ...audit.matched.map((one) =>
      digestFinding(one, 'matched', { bot_first: one.first === 'agent' }),
    ),
    ...audit.unreviewed_findings.map((one) => digestFinding(one, 'unreviewed')),
  ];
  const paths = [...audit.files, ...findings.flatMap(({ path }) => path ?? [])];
  return {
    pr: detachedCopy(pr),
    repo: shared(pr.slice(0, pr.lastIndexOf('#'))),
    url: detachedCopy(audit.url),
    title: detachedCopy(excerpt(audit.title, TITLE_LENGTH)),
    closed_at: detachedCopy(audit.closed_at),
    merged: audit.merged,
    partial: audit.partial,
    outcome_label: shared(audit.outcome_label),
    judge: shared(identityOf(judge)),
    judges: shared(labellers(audit)),
    taxonomy: taxonomy.digest,
    folders: unique(paths.flatMap(foldersOf)).map(shared),
    file_kinds: shared(unique(paths.map(fileKindOf))),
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

/** The local judge gives the default wherever it sees no sign, and a person who verifies is not asked. */
function isDiagnosed({ diagnostic_category, judge, corrected_labels }: Gap): boolean {
  const wasChosen =
    corrected_labels?.includes('category') || (judge !== DEFAULT_JUDGE && judge !== PERSON.name);
  return wasChosen || diagnostic_category !== 'missing-skill-guidance';
}

/** A judge that only read replies or the retro decided no gap. */
function labellers({ judge, judges: [leading, ...others] }: Audit): AuditDigest['judges'] {
  const helping = others.filter(({ comments, late_findings }) => comments + late_findings > 0);
  return [{ ...judge, comments: leading?.comments ?? 0 }, ...helping].map((share) => ({
    judge: identityOf(share),
    comments: share.comments,
  }));
}

function identityOf({ name, model, version, custom }: JudgeIdentity): JudgeIdentity {
  return { name, model, version, ...(custom && { custom }) };
}

function digestFinding(
  finding: HumanFinding,
  status: FindingDigest['status'],
  more: Partial<FindingDigest> = {},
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
    serious_is_guess:
      finding.judge === DEFAULT_JUDGE && !finding.corrected_labels?.includes('serious'),
    author: shared(finding.author),
    lines_changed: finding.lines_changed ?? null,
    before_first_review: more.before_first_review ?? null,
    created_at: detachedCopy(finding.created_at),
    confidence: finding.confidence,
    unclear: finding.unclear,
    corrected: finding.corrected,
    bot_first: more.bot_first ?? false,
    topic: more.topic ?? null,
    category: shared(more.category ?? null),
    diagnosed: more.diagnosed ?? false,
    by_agent: shared(finding.by_agent),
  };
}
