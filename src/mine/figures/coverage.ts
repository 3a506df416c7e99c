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

export const coverage = z.object({
  bot_reviewed: rate.describe('Of the audited PRs.'),
  unreviewed: z
    .object({ prs: count, findings: capped(finding) })
    .describe('What people raised on PRs that no bot reviewed.'),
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
