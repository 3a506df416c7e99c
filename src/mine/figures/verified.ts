import { z } from 'zod';
import { count, rate } from './common.js';

const verifiedRate = z
  .object({
    value: z.number().nullable(),
    low: z.number().nullable(),
    high: z.number().nullable(),
  })
  .meta({
    id: 'verified_rate',
    description:
      'What the verifying judge would count on each PR that a person and a bot both reviewed, with a ' +
      "95% interval that also covers the local judge's errors. Null where there is no data.",
  });

export const verified = z
  .object({
    judge: z.string().describe('The name of the judge that checked the sample.'),
    models: z.array(z.string()).describe('The models that its answers name.'),
    percent: z.number().describe('The share that was asked for.'),
    prs: count.describe('The PRs of the random sample that it checked.'),
    of: count.describe('The PRs that a bot reviewed and another person took part in.'),
    unjudged: count.describe('The PRs of the sample that have no answer from it.'),
    too_few: z.boolean().describe('Under 20 PRs were checked, so do not rely on these rates.'),
    agreement: rate.describe(
      "Of people's comments on the checked PRs, those that both judges took for the same thing: a gap, a match or neither.",
    ),
    gaps_per_pr: verifiedRate,
    serious_gaps_per_pr: verifiedRate,
    topics: z
      .array(z.object({ id: z.string(), title: z.string(), ...verifiedRate.shape }))
      .describe('Gaps per PR in each topic that either judge used, the commonest first.'),
    more_prs_to_halve: count
      .nullable()
      .describe(
        'How many more of `of` would halve the interval of `gaps_per_pr`. Null if none would.',
      ),
    next_percent: z
      .number()
      .nullable()
      .describe('The `--verify` that would check that many, or with too few, 20 PRs.'),
    trend_is_local: z
      .boolean()
      .describe(
        "`trend` counts the local judge's labels in both periods, to compare like with like.",
      ),
  })
  .describe('Only with `--verify`: figures corrected by a better judge of a random sample.');

export type Verified = z.infer<typeof verified>;
export type VerifiedRate = z.infer<typeof verifiedRate>;
