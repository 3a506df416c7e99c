import { z } from 'zod';
import { GAP_KINDS } from '../../model/audit.js';
import { DIAGNOSTIC_CATEGORIES } from '../../model/diagnostic-category.js';
import { SEVERITIES } from '../../model/finding.js';
import { TRACKING_STATUSES } from '../gaps/tracking-status.js';
import { FILE_KINDS, PULL_SIZES } from '../pulls/pull-kinds.js';
import { REMEDY_KINDS } from '../remedy.js';
import { capped, count, finding, keyed, pull, rate } from './common.js';

const gapCounts = z.object({
  per_pr: rate.describe('The lead figure: gaps per compared PR.'),
  per_conclusive_pr: rate,
  per_pr_without_not_seen: rate,
  per_pr_without_unclear: rate,
  prs_with_gap: rate.describe('Of the compared PRs.'),
  by_kind: keyed(GAP_KINDS, count),
  by_severity: keyed(SEVERITIES, count),
  unclear: count.describe('Gaps, of any kind, of which the judge was not sure.'),
  before_first_review: count
    .optional()
    .describe('Gaps, of any kind, raised before any bot first reviewed their PR.'),
  prs_called_late: count.optional().describe('The PRs that have such a gap.'),
  not_seen: z
    .object({ called_late: count, pushed_after: count, unknown: count })
    .optional()
    .describe(
      "The not-seen gaps, by whether they were raised before a bot's first review or after.",
    ),
});

export const gaps = z.object({
  ...gapCounts.shape,
  serious: gapCounts.optional().describe('The same counts, of the serious gaps alone.'),
  overlap: rate.describe("The share of people's findings that a bot raised too. It is not recall."),
  bot_first: count.describe('How many of those a bot raised before the person.'),
});

const tracking = z.object({
  status: z.enum(TRACKING_STATUSES),
  issues: z.array(
    z.object({
      ref: z.string(),
      url: z.string().nullable(),
      title: z.string().nullable(),
      state: z.enum(['open', 'closed', 'unknown']),
      closed_at: z.string().nullable(),
      evidence: z
        .object({ count, first: z.string().nullable(), last: z.string().nullable() })
        .describe('Its "Evidence for" issues: history, not a rate.'),
    }),
  ),
  recurs_after_close: count,
});

const group = {
  per_pr: rate.describe('Its gaps per compared PR.'),
  prs: count,
  not_seen: count,
  unclear: count,
  examples: z.array(finding),
  serious: z.object({ per_pr: rate, prs: count, examples: z.array(finding) }).optional(),
};

export const topic = z.object({
  id: z.string(),
  title: z.string(),
  definition: z.string(),
  ...group,
  prs_since_fix: count.nullable().describe('Null without a fix, or a PR since it.'),
  since_fix: z
    .object({ prs: rate, serious_prs: rate })
    .nullish()
    .describe('The shares of the compared PRs since its fix that have such a gap.'),
  diagnostic_category: z.enum(DIAGNOSTIC_CATEGORIES).describe('The commonest among its gaps.'),
  rule: z.string().nullable().describe('What to tell a review bot.'),
  check: z.string().nullable().describe('What a CI check could do instead.'),
  draft: z
    .object({ rank: count, remedy: z.enum(REMEDY_KINDS), prs: count, advice: z.string() })
    .nullish()
    .describe('What `suggest` drafts for it without a model, or null if nothing. Rank 1 is first.'),
  tracking,
});

export const uncategorised = z.object(group);

export const categoryGroup = z.object({
  share: rate.describe('Of all gaps.'),
  serious: count.optional(),
  examples: z.array(finding),
});

export const category = z.object({
  id: z.enum(DIAGNOSTIC_CATEGORIES),
  ...categoryGroup.shape,
  diagnosed: categoryGroup.optional().describe('Without the gaps that have it only by default.'),
});

export const concentration = z.object({
  figure: z.enum([
    'gaps',
    'serious-gaps',
    'topic-gaps',
    'bot-gaps',
    'bot-findings',
    'bot-accepted',
    'bot-rejected',
    'unreviewed',
  ]),
  subject: z.string().nullable().describe("The topic's or the bot's id."),
  source: z.enum(['pr', 'account']),
  pr: z.string(),
  url: z.string().describe("The PR's, or that of one of the account's comments."),
  count: count.describe('How many of them it makes.'),
  with: rate.describe(
    "The figure: per PR, or for accepted and rejected a share of the bot's findings.",
  ),
  without: rate,
});

const revert = z.object({ ...pull.shape, by: z.object({ pr: z.string(), url: z.string() }) });

const risk = z.object({
  serious: rate.describe('The share of its compared PRs with a serious gap.'),
  upper_bound: z.number().describe('One-sided, at 95%.'),
  silent_approvals: count,
  clean_prs_needed: count.describe('How many more clean PRs would bring the bound under target.'),
  advice: z.enum(['candidate', 'keep-review', 'too-few-to-tell']),
  examples: z.array(finding),
  against: z
    .object({ count, of: count, upper_bound: z.number() })
    .optional()
    .describe(
      'What decides a candidate: PRs with a serious gap, with any gap that only the local judge rated, or later reverted.',
    ),
  reverted: z.array(revert).optional(),
});

const path = z.object({
  repo: z.string(),
  path: z.string().describe('A folder, or "/" for the files that are in none.'),
  ...risk.shape,
});

export const autonomy = z.object({
  target: z.number().describe('The bound under which a path is a candidate for less review.'),
  full_coverage: rate.describe('The share of conclusive PRs with no gap.'),
  full_coverage_prs: capped(z.object({ ...pull.shape, partial: z.boolean() })),
  partial_left_out: count.describe('Partial PRs, which count for no path.'),
  paths: capped(path).describe('The nearest to the target first.'),
  keep_review: capped(path).describe('The paths shown to be over the target, the worst first.'),
  by_size: z.array(z.object({ size: z.enum(PULL_SIZES), ...risk.shape })).optional(),
  by_file_kind: z.array(z.object({ kind: z.enum(FILE_KINDS), ...risk.shape })).optional(),
  prs_needed: count.optional().describe('The fewest clean PRs that make a candidate.'),
  unrated_gaps: count
    .optional()
    .describe(
      'Gaps that count against a candidate only because the local judge alone called them minor.',
    ),
  reverted: capped(revert).optional().describe('Merged PRs that a later one reverted.'),
});

export type Gaps = z.infer<typeof gaps>;
export type GapGroup = z.infer<typeof uncategorised>;
export type TopicFigures = z.infer<typeof topic>;
export type PathFigures = z.infer<typeof path>;
export type Autonomy = z.infer<typeof autonomy>;
export type RiskFigures = z.infer<typeof risk>;
export type Concentration = z.infer<typeof concentration>;
