import { z } from 'zod';
import { GAP_KINDS, RETRO_AGREEMENTS } from '../../model/audit.js';
import { FINDING_OUTCOMES, SEVERITIES } from '../../model/finding.js';
import { RECEPTIONS } from '../digest.js';
import { capped, count, finding, keyed, quote, rate } from './common.js';

const receptions = keyed(RECEPTIONS, rate).describe(
  'Shares of all findings. Accepted: fixed, agreed with or raised by a person too. Rejected: disputed. Changed: neither, but its lines changed. Ignored: no reply, and they were merged unchanged.',
);

export const botFindings = z.object({
  total: count,
  matched: count.describe('A person raised these too.'),
  outcomes: keyed(FINDING_OUTCOMES, count).describe('Of the others.'),
  acted_on: rate.describe('The share of the others that were addressed or endorsed.'),
  disputed: rate,
  receptions: receptions.optional(),
  accepted_or_changed: rate.optional(),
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

const amount = z.number().nullable();

const scorecard = z.object({
  findings_per_pr: rate.describe('Per PR that it reviewed.'),
  ...receptions.shape,
  by_severity: z.array(z.object({ severity: z.enum(SEVERITIES), ...receptions.shape })),
  lines_changed: rate.describe('Of its findings where that is known. A disputed one is a no.'),
  lines_changed_for_people: rate.describe("The same for people's findings on the same PRs."),
  best_catches: z.array(quote),
  serious_misses: z.array(finding),
  other_misses: z.array(finding),
  minutes_after_push: z
    .object({ of: count, value: amount, low: amount, high: amount })
    .describe(
      'The median over `of` PRs. An upper bound, as most pushes are dated by their commit.',
    ),
  under_person_login: count.describe("Its findings that were posted under a person's login."),
});

const cost = z.object({
  monthly: z.number(),
  months: z.number().describe('The length of the period, in calendar months.'),
  total: z.number(),
  useful_per_pr: rate.describe("Accepted findings, without those under a person's login."),
  scale: z.number().describe('Closed PRs over audited ones, by which a sample is scaled up.'),
  low: amount.describe('With `high`, the 95% interval of `cost_per_useful_finding`.'),
  high: amount,
  counting_changed: amount.describe('The cost if findings whose lines changed count as useful.'),
});

export const bot = z.object({
  id: z.string(),
  name: z.string(),
  repos: count.describe('How many repositories it left a trace in.'),
  coverage: rate.describe('The share of the audited PRs of those repositories that it reviewed.'),
  failed: count.describe('PRs on which its every run was skipped, failed or could not be read.'),
  gaps_per_pr: rate.describe('Per PR that it and an independent person reviewed.'),
  serious_gaps_per_pr: rate.optional(),
  gaps_by_kind: keyed(GAP_KINDS, count),
  serious_gaps_by_kind: keyed(GAP_KINDS, count).optional(),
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
  scorecard: scorecard.optional(),
  cost_per_useful_finding: amount
    .optional()
    .describe('Absent without a price, and null without a useful finding.'),
  cost: cost.optional(),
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

const standing = { coverage: rate, gaps_per_pr: rate, serious_gaps_per_pr: rate.optional() };

export const repo = z.object({
  repo: z.string(),
  ...standing,
  bots: z.array(z.object({ id: z.string(), ...standing })),
});

export type BotFindingFigures = z.infer<typeof botFindings>;
export type Retro = z.infer<typeof retro>;
export type Verdicts = z.infer<typeof verdicts>;
export type BotFigures = z.infer<typeof bot>;
export type HeadToHead = z.infer<typeof headToHead>;
export type RepoFigures = z.infer<typeof repo>;
export type Scorecard = z.infer<typeof scorecard>;
