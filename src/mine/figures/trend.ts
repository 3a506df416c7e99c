import { z } from 'zod';
import { count, period, rate } from './common.js';

const change = z.object({
  before: rate,
  after: rate,
  direction: z
    .enum(['growing', 'shrinking', 'steady', 'too-few-to-tell'])
    .describe('Corrected for the number of comparisons in the report.'),
});

const caveats = z
  .array(z.enum(['judge', 'taxonomy', 'repository-mix', 'bot-mix', 'incomplete']))
  .describe('What else differs between the two sides.');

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
  timeline: z.object({
    unit: z.enum(['day', 'week', 'month', 'quarter', 'year']),
    points: z.array(z.object({ start: z.string(), baseline: z.boolean(), gaps_per_pr: rate })),
  }),
});

export type Trend = z.infer<typeof trend>;
export type RateChange = z.infer<typeof change>;
export type Caveat = z.infer<typeof caveats>[number];
