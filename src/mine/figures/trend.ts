import { z } from 'zod';
import { count, keyed, period, rate } from './common.js';

const change = z.object({
  before: rate,
  after: rate,
  direction: z
    .enum(['growing', 'shrinking', 'steady', 'too-few-to-tell'])
    .describe('Corrected for the number of comparisons in the report.'),
  serious: z.object({ before: count, after: count }).optional().describe('Of those gaps.'),
});

const caveats = z
  .array(z.enum(['judge', 'taxonomy', 'repository-mix', 'bot-mix', 'incomplete']))
  .describe('What else differs between the two sides.');

export const CHANGE_MEASURES = [
  'findings_per_pr',
  'accepted',
  'rejected',
  'gaps_per_pr',
  'serious_gaps_per_pr',
] as const;

const botChange = z.object({
  bot: z.string(),
  changed_on: z.string(),
  from: z.string().nullable().describe('The day of the change before, at which `before` starts.'),
  until: z.string().nullable().describe('The day of the next change, at which `after` ends.'),
  note: z.string().nullable(),
  prs_spanning: count.describe(
    'PRs that it reviewed on both sides of the day, which are left out.',
  ),
  caveats,
  ...keyed(CHANGE_MEASURES, change.omit({ serious: true })).shape,
});

const instructionHistory = z.object({
  shallow: z.boolean().describe('The clone lacks older commits.'),
  edits: z.array(
    z.object({
      date: z.string(),
      commit: z.string(),
      subject: z.string(),
      files: z.array(z.string()),
      bots: z.array(z.string()),
      topics: z.array(z.string()).describe('Those of the rules from `suggest` that it added.'),
    }),
  ),
});

export const trend = z.object({
  baseline: z
    .object({
      period,
      closed: count,
      audited: count,
      caveats,
      overall: change,
      topics: z.array(z.object({ id: z.string(), title: z.string(), ...change.shape })),
    })
    .nullable(),
  fixes: z.array(
    z.object({ id: z.string(), title: z.string(), fixed_on: z.string(), ...change.shape, caveats }),
  ),
  changes: z.array(botChange).optional().describe('Each bot before and after each change.'),
  instruction_history: instructionHistory
    .nullish()
    .describe(
      "Edits to the bots' instruction files, the newest first. Null if no checkout was at hand.",
    ),
  timeline: z.object({
    unit: z.enum(['day', 'week', 'month', 'quarter', 'year']),
    points: z.array(
      z.object({
        start: z.string(),
        baseline: z.boolean(),
        gaps_per_pr: rate,
        serious: count.optional(),
      }),
    ),
  }),
});

export type Trend = z.infer<typeof trend>;
export type RateChange = z.infer<typeof change>;
export type Caveat = z.infer<typeof caveats>[number];
export type BotChange = z.infer<typeof botChange>;
export type ChangeMeasure = (typeof CHANGE_MEASURES)[number];
export type InstructionHistory = z.infer<typeof instructionHistory>;
