import { z } from 'zod';
import { INCONCLUSIVE_REASONS } from '../../model/audit.js';
import { capped, count, finding, pull, rate } from './common.js';

const loss = z.object({
  reason: z.enum(['not-gathered', 'not-sampled', 'not-audited', ...INCONCLUSIVE_REASONS]),
  before: z
    .enum(['sampled', 'audited', 'bot_reviewed', 'compared', 'conclusive'])
    .describe('The stage that these PRs did not reach.'),
  count,
  examples: z.array(pull),
});

export const funnel = z.object({
  closed: count.describe('Those that could not be gathered too.'),
  sampled: count,
  audited: count,
  reused: count.describe('How many of the audits were already current.'),
  bot_reviewed: count,
  compared: count.describe('Reviewed by a bot and an independent person, silent approvals too.'),
  conclusive: count,
  losses: z.array(loss),
});

/** In order: a PR that no bot reviewed is put down to the first that fits. */
export const TRAITS = [
  'bot-failed',
  'repo-without-bot',
  'before-first-review',
  'bot-author',
  'draft',
  'other-base-branch',
  'from-outside',
  'large',
  'tiny',
] as const;
export const OUTCOME_LABELS = [
  'ready-for-merge',
  'requires-manual-review',
  'rejected',
  'none',
] as const;

const notReviewed = z.object({
  prs: count,
  traits: z.array(
    z.object({
      trait: z.enum(TRAITS),
      prs: rate.describe('The share of them that have it, of those where it is known.'),
      among_reviewed: rate.describe('The same share of the PRs that a bot did review.'),
      put_down_to_it: count.describe(
        'Each PR counts once, for the first of its traits that is commoner here than among those.',
      ),
      examples: z.array(pull),
    }),
  ),
  unexplained: count,
  base_branches: z
    .array(z.object({ name: z.string(), prs: count }))
    .describe('The commonest, other than the main one.'),
});

const outcomeLabel = z.object({
  label: z.enum(OUTCOME_LABELS),
  prs: rate.describe('Of the audited PRs.'),
  bot_reviewed: count,
  gaps_per_pr: rate,
  serious_gaps_per_pr: rate,
});

export const coverage = z.object({
  bot_reviewed: rate.describe('Of the audited PRs.'),
  unreviewed: z
    .object({ prs: count, findings: capped(finding), serious: count.optional() })
    .describe('What people raised on PRs that no bot reviewed.'),
  not_reviewed: notReviewed.optional().describe('What the PRs that no bot reviewed share.'),
  outcome_labels: z.array(outcomeLabel).optional(),
});

export const warning = z.object({
  type: z.enum([
    'demo',
    'repos-not-read',
    'repos-left-out',
    'period-not-gathered',
    'prs-not-gathered',
    'files-not-imported',
    'audits-failed',
    'not-verified',
    'partial-prs',
    'unknown-bot',
    'machine-account',
    'unparsed-layout',
    'history-lost',
    'corrections-not-applied',
    'mixed-judges',
  ]),
  subject: z.string().nullable().describe('The login or the bot that a notice is about.'),
  ...capped(
    z.object({ name: z.string(), url: z.string().nullable(), reason: z.string().nullable() }),
  ).shape,
});

export type Funnel = z.infer<typeof funnel>;
export type Loss = z.infer<typeof loss>;
export type Coverage = z.infer<typeof coverage>;
export type Warning = z.infer<typeof warning>;
export type NotReviewed = z.infer<typeof notReviewed>;
export type Trait = (typeof TRAITS)[number];
