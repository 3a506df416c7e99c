import { z } from 'zod';
import { typedWord } from '../files/validate.js';
import { ownIdentity } from '../judges/registry.js';
import {
  AUDIT_SCHEMA,
  type Audit,
  FINDING_STATUSES,
  GAP_KINDS,
  INCONCLUSIVE_REASONS,
  RETRO_AGREEMENTS,
} from '../model/audit.js';
import { diagnosticCategory } from '../model/diagnostic-category.js';
import { AREAS, FINDING_OUTCOMES, isSevere, SEVERITIES, type Severity } from '../model/finding.js';

// Keys are in the order in which an audit is built, so that reading and writing keeps the bytes.
// What an audit can do without has a default.

const text = z.string();
const textOrNull = text.nullable().default(null);
const flag = z.boolean().default(false);
const linesChanged = z.boolean().nullable().default(null);
const count = z.int().min(0).default(0);
const confidence = z.number().min(0).max(1);
const severity = typedWord(SEVERITIES);
const area = typedWord(AREAS);
const reason = typedWord(INCONCLUSIVE_REASONS).nullable();

function list<Entry extends z.ZodType>(entry: Entry) {
  return z.array(entry).default(() => []);
}

function findingKeys<Agent extends z.ZodType>(agent: Agent) {
  return {
    ...{ id: text, source_id: z.number(), url: text, author: text, agent, text },
    ...{ path: textOrNull, line: z.number().nullable().default(null), commit: textOrNull },
    ...{ severity, area, created_at: text, serious: z.boolean().optional() },
  };
}

/** The first release did not write `serious`. */
function withSerious<Found extends { severity: Severity; serious?: boolean | undefined }>(
  found: Found,
) {
  return { ...found, serious: found.serious ?? isSevere(found.severity) };
}

const agentFinding = z
  .object({
    ...findingKeys(text),
    outcome: typedWord(FINDING_OUTCOMES).default('unknown'),
    outcome_url: textOrNull,
    withdrawn: flag,
    shared_with: list(text),
    corrected: z.boolean().optional(),
    lines_changed: linesChanged,
    has_reply: z.boolean().optional(),
    under_person_login: z.boolean().optional(),
  })
  .transform(withSerious);

const humanFinding = z.object({
  ...findingKeys(textOrNull),
  confidence: confidence.default(1),
  reason: text.default(''),
  unclear: flag,
  judge: text.default(''),
  corrected: flag,
  by_agent: z.record(text, typedWord(['matched', ...GAP_KINDS])).default(() => ({})),
  repeats: list(text),
  code: textOrNull,
  lines_changed: linesChanged,
  comment: text.optional(),
  hunk: text.optional(),
  before_correction: typedWord([...FINDING_STATUSES, 'no-finding']).optional(),
  corrected_labels: z.array(z.enum(['serious', 'category'])).optional(),
});

const matched = humanFinding.extend({
  matches: z.array(agentFinding),
  first: typedWord(['agent', 'human', 'unknown']).default('unknown'),
});

const gap = humanFinding.extend({
  kind: typedWord(GAP_KINDS),
  diagnostic_category: diagnosticCategory,
  matches: list(agentFinding),
  possible_matches: list(text),
  topic: textOrNull,
  judged_topic: text.nullable().optional(),
  topics_offered: z.array(text).optional(),
  before_first_review: z.boolean().optional(),
});

const agentResult = z.object({
  state: typedWord(['findings', 'clean', 'skipped', 'failed', 'unparsed', 'not-dispatched']),
  inconclusive_reason: reason,
  verdicts_checked: count,
  under_person_login: z.boolean().optional(),
});

const mismatch = z.object({
  agent: text,
  commit: textOrNull,
  verdict: typedWord(['approve', 'comment']),
  url: text,
  quote: text,
});

const judgement = z.object({ answer: z.enum(['yes', 'no', 'unclear']), confidence, reason: text });

const point = z.object({
  text: text.optional(),
  finding: judgement,
  repeats: textOrNull,
  match: judgement.extend({ ids: z.array(text) }),
  severity,
  area,
  diagnostic_category: diagnosticCategory,
  serious: z.boolean().optional(),
  topic: text.nullable().optional(),
  topics_offered: z.array(text).optional(),
});

const labels = z.object({ id: text, ...point.shape, further_points: z.array(point).optional() });

const outcome = z.object({
  id: text,
  outcome: typedWord(FINDING_OUTCOMES),
  reply: z.int().min(0).nullable().default(null),
  confidence,
  reason: text,
});

const judge = z.object({
  name: text,
  model: textOrNull,
  version: text,
  custom: z.boolean().optional(),
});
const digests = z.record(text, text);

const answers = z.object({
  evidence: text,
  comparison: z.object({
    comments: z.array(labels),
    shared: z.array(z.tuple([text, text])),
    outcomes: z.array(outcome).optional(),
  }),
  notes: list(text),
  retro: z
    .object({
      ...{ named_gaps: z.array(text), claims_other_gap: z.boolean(), confidence, reason: text },
      ...{ evidence: text, findings: z.array(text), judge: text },
    })
    .nullable(),
  saw: z.object({ comments: digests, findings: digests, replies: digests }),
});

export const judgeAnswers = z.object({
  judge,
  ...answers.shape,
  overruled: z.boolean().optional(),
});

export const auditSchema: z.ZodType<Audit> = z
  .object({
    schema: z.literal(AUDIT_SCHEMA),
    pr: text.regex(/^[^/\s]+\/[^/\s#]+#\d+$/, 'is not owner/repo#N'),
    url: text.default(''),
    title: text.default(''),
    head_sha: text,
    closed_at: text.nullable(),
    merged: flag,
    outcome_label: z
      .enum(['ready-for-merge', 'requires-manual-review', 'rejected', 'none'])
      .default('none'),
    partial: flag,
    files: list(text),
    judge,
    judges: list(
      judge.extend({ comments: count, late_findings: count, outcomes: count, retro: flag }),
    ),
    inputs: z.record(text, text).default(() => ({})),
    by_agent: z.record(text, agentResult),
    matched: z.array(matched.transform(withSerious)),
    gaps: z.array(gap.transform(withSerious)),
    novel_findings: z.array(agentFinding),
    unreviewed_findings: z.array(humanFinding.transform(withSerious)),
    non_findings: list(
      z.object({
        id: text,
        url: text,
        text,
        confidence,
        reason: text,
        judge: text.default(''),
        corrected: flag,
        before_correction: typedWord(FINDING_STATUSES).optional(),
      }),
    ),
    retro_agreement: typedWord(RETRO_AGREEMENTS),
    retro: z.object({ url: text, confidence, reason: text }).nullable().default(null),
    verdict_language_mismatch: z.boolean(),
    verdict_mismatches: z.array(mismatch),
    severity_mismatches: list(mismatch),
    inconclusive: z.boolean(),
    inconclusive_reason: reason,
    notes: list(text),
    unapplied_corrections: list(z.object({ id: text, reason: text })),
    answers: answers.partial({ saw: true }).nullable().default(null),
    other_answers: list(judgeAnswers),
  })
  .refine((audit) => audit.inconclusive === (audit.inconclusive_reason !== null), {
    path: ['inconclusive_reason'],
    error: 'is to be null exactly when the audit is conclusive',
  })
  .refine((audit) => !audit.inconclusive || audit.gaps.length === 0, {
    path: ['gaps'],
    error: 'is to be empty in an inconclusive audit',
  })
  .overwrite((audit) => (audit.judges.length > 0 ? audit : withOneJudge(audit)));

/** The judges of the first release. Any other name in its audits is that of a program's own. */
const FIRST_JUDGES = ['local', 'llm', 'agent'];

/** In the first release, one judge made all of an audit. */
function withOneJudge<Read extends Audit>(audit: Read): Read {
  const { matched, gaps, unreviewed_findings, non_findings } = audit;
  const judge = FIRST_JUDGES.includes(audit.judge.name) ? audit.judge : ownIdentity(audit.judge);
  const labelled = [...matched, ...gaps, ...unreviewed_findings, ...non_findings];
  for (const each of labelled) each.judge = judge.name;
  const share = {
    comments: labelled.length,
    late_findings: 0,
    outcomes: 0,
    retro: audit.retro !== null,
  };
  return { ...audit, judge, judges: [{ ...judge, ...share }] };
}
