import { z } from 'zod';
import { GAP_KINDS, RETRO_AGREEMENTS } from '../../model/audit.js';
import { FINDING_OUTCOMES, SEVERITIES } from '../../model/finding.js';
import { capped, count, keyed, quote, rate } from './common.js';

export const botFindings = z.object({
  total: count,
  matched: count.describe('A person raised these too.'),
  outcomes: keyed(FINDING_OUTCOMES, count).describe('Of the others.'),
  acted_on: rate.describe('The share of the others that were addressed or endorsed.'),
  disputed: rate,
});

export const retro = z.object({
  counts: keyed(RETRO_AGREEMENTS, count),
  agrees: rate.describe('Of the PRs with a retro.'),
  disagreements: capped(
    z.object({
      pr: z.string(),
      url: z.string().describe("The retro's."),
      agreement: z.enum(RETRO_AGREEMENTS),
    }),
  ),
});

const verdictCheck = z.object({
  prs: rate.describe('Of the PRs on which a non-blocking verdict was checked.'),
  examples: z.array(z.object({ ...quote.shape, bot: z.string(), verdict: z.string() })),
});

export const verdicts = z.object({
  wording: verdictCheck.describe('Blocking words under a non-blocking verdict.'),
  severity: verdictCheck.describe('High or critical findings under a non-blocking verdict.'),
});

export const bot = z.object({
  id: z.string(),
  name: z.string(),
  repos: count.describe('How many repositories it left a trace in.'),
  coverage: rate.describe('The share of the audited PRs of those repositories that it reviewed.'),
  failed: count.describe('PRs on which its every run was skipped, failed or could not be read.'),
  gaps_per_pr: rate.describe('Per PR that it and an independent person reviewed.'),
  gaps_by_kind: keyed(GAP_KINDS, count),
  gaps_by_severity: keyed(SEVERITIES, count),
  unclear: count,
  overlap: rate,
  findings: botFindings,
  verdicts,
  retro,
  if_dropped: z.object({
    prs_left_without_bot: count,
    catches: count.describe("People's findings that no other bot raised."),
    acted_on: count.describe('Findings that nobody else raised and that people acted on.'),
    other: count.describe('The other findings that nobody else raised.'),
    examples: z.array(quote).describe('Its own words.'),
  }),
});

const side = z.object({
  id: z.string(),
  name: z.string(),
  findings: count,
  shared: count.describe('The other bot raised these too.'),
  unique: count,
  unique_acted_on: count,
  catches: rate.describe("The share of people's findings that it raised."),
  unique_catches: count,
});

export const headToHead = z.object({
  prs: count.describe('Reviewed by both bots.'),
  compared: count.describe('Those that an independent person reviewed too.'),
  sides: z.array(side).length(2),
  ahead: z
    .string()
    .nullable()
    .describe("The bot that raised more of people's findings than chance explains."),
});

const statusRank = { coverage: rate, gaps_per_pr: rate };

export const repo = z.object({
  repo: z.string(),
  ...statusRank,
  bots: z.array(z.object({ id: z.string(), ...statusRank })),
});

export type BotFindingFigures = z.infer<typeof botFindings>;
export type Retro = z.infer<typeof retro>;
export type Verdicts = z.infer<typeof verdicts>;
export type BotFigures = z.infer<typeof bot>;
export type HeadToHead = z.infer<typeof headToHead>;
export type RepoFigures = z.infer<typeof repo>;
