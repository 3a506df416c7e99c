import { z } from 'zod';
import { FINDING_STATUSES, INCONCLUSIVE_REASONS, RETRO_AGREEMENTS } from '../../model/audit.js';
import { FINDING_OUTCOMES, SEVERITIES } from '../../model/finding.js';
import { RECEPTIONS } from '../digest.js';
import { FILE_KINDS, PULL_SIZES } from '../pulls/pull-kinds.js';
import { capped, count, finding, keyed, pull } from './common.js';
import { OUTCOME_LABELS, TRAITS } from './coverage.js';

const passage = z
  .object({
    text: z.string(),
    length: count.describe('Of the whole, if `text` is only its start.'),
  })
  .meta({ id: 'passage', description: 'Untrusted text, with its line breaks.' });

const place = { path: z.string().nullable(), line: z.int().nullable() };

const botRemark = z.object({
  id: z.string(),
  bot: z.string(),
  relation: z
    .enum(['same', 'possible', 'same-file', 'similar'])
    .describe('The same problem; perhaps the same; the nearest in its file; or in the PR.'),
  url: z.string(),
  ...place,
  severity: z.enum(SEVERITIES),
  comment: passage,
});

const evidence = z.object({
  comment: passage.describe('The whole comment, which may make other points too.'),
  hunk: passage.nullable().describe('The end of the diff that the comment is on.'),
  bots: z.array(botRemark).describe('What each bot said about it, or the nearest that it came.'),
  reason: z.string(),
  judge: z.string(),
  before_correction: z.enum([...FINDING_STATUSES, 'no-finding']).nullable(),
});

// The first release wrote none of these keys.
const findingDetails = z
  .object({
    id: z.string(),
    closed_at: z.string().nullable(),
    corrected: z.boolean(),
    bot_first: z.boolean(),
    before_first_review: z
      .boolean()
      .nullable()
      .describe('Of a gap: no bot had yet reviewed the PR.'),
    pasted_by: z.array(z.string()).describe("The bots that raised it only under a person's login."),
    evidence,
  })
  .partial();

export const findingRow = z.object({ ...finding.shape, ...findingDetails.shape });

const onPull = {
  id: z.string(),
  ...pull.shape,
  url: z.string().describe("The comment's."),
  closed_at: z.string().nullable(),
  text: z.string().describe('The start of the comment.'),
};

const botFindingRow = z.object({
  ...onPull,
  ...place,
  bot: z.string(),
  severity: z.enum(SEVERITIES),
  serious: z.boolean(),
  corrected: z.boolean(),
  outcome: z.enum(['matched', ...FINDING_OUTCOMES]),
  outcome_url: z.string().nullable(),
  reception: z.enum(RECEPTIONS),
  lines_changed: z.boolean().nullable(),
  under_person_login: z.boolean(),
  shared_with: z.array(z.string()),
  reviewed_by: z.array(z.string()),
  comment: passage,
});

const struckOutRow = z.object({
  ...onPull,
  was: z.enum(FINDING_STATUSES).describe('What the judge had made of it.'),
  reason: z.string(),
});

const pullRow = z.object({
  ...pull.shape,
  closed_at: z.string().nullable(),
  partial: z.boolean(),
  inconclusive_reason: z.enum(INCONCLUSIVE_REASONS).nullable(),
  retro_agreement: z.enum(RETRO_AGREEMENTS),
  findings: keyed(FINDING_STATUSES, count).describe("People's."),
  topics: z.array(z.string().nullable()).describe('Of its gaps.'),
  serious_topics: z.array(z.string().nullable()).describe('Of its serious gaps.'),
  folders: z.array(z.string()),
  serious_folders: z.array(z.string()).describe('Those that a serious gap counts against.'),
  file_kinds: z.array(z.enum(FILE_KINDS)),
  serious_file_kinds: z.array(z.enum(FILE_KINDS)),
  size: z.enum(PULL_SIZES).nullable(),
  outcome_label: z.enum(OUTCOME_LABELS),
  traits: z.array(z.enum(TRAITS)).describe('Those that may keep a bot from a PR.'),
  unknown_traits: z.array(z.enum(TRAITS)),
  bots: z.array(
    z.object({
      id: z.string(),
      state: z.enum(['reviewed', 'failed']),
      compared: z.boolean(),
      under_person_login: z.boolean(),
      days: z
        .object({ first: z.string(), last: z.string() })
        .nullable()
        .describe('Of its reviews.'),
      verdicts: z.array(z.enum(['checked', 'wording', 'severity'])),
    }),
  ),
});

export const rows = z.object({
  prs: capped(pullRow).describe('The audited ones, the newest first.'),
  bot_findings: capped(botFindingRow).describe('Those of the newest PRs first.'),
  struck_out: capped(struckOutRow).describe('Findings that a correction says are none.'),
  gaps_struck_out: count.describe('How many of those had been gaps.'),
  gaps_matched_by_hand: count.describe('Gaps that a correction turned into matches.'),
});

export type QuotedPassage = z.infer<typeof passage>;
export type BotRemark = z.infer<typeof botRemark>;
export type FindingEvidence = z.infer<typeof evidence>;
export type ListedFinding = z.infer<typeof findingRow>;
export type ListedBotFinding = z.infer<typeof botFindingRow>;
export type ListedStruckOut = z.infer<typeof struckOutRow>;
export type ListedAudit = z.infer<typeof pullRow>;
export type ReportRows = z.infer<typeof rows>;
