import { z } from 'zod';
import { GAP_KINDS } from '../../model/audit.js';
import { DIAGNOSTIC_CATEGORIES } from '../../model/diagnostic-category.js';
import { SEVERITIES } from '../../model/finding.js';

export const count = z.int().nonnegative();

export const rate = z
  .object({
    count,
    of: count,
    value: z.number().nullable(),
    low: z.number().nullable(),
    high: z.number().nullable(),
  })
  .meta({
    id: 'rate',
    description:
      '`count` divided by `of`, with a 95% interval clustered by PR. Null for 0 of 0: no data.',
  });

export const period = z
  .object({ since: z.string(), until: z.string() })
  .meta({ id: 'period', description: 'From `since` up to, but not including, `until`, in UTC.' });

export const pull = z
  .object({ pr: z.string(), url: z.string(), title: z.string() })
  .meta({ id: 'pull' });

export const quote = z
  .object({ pr: z.string(), url: z.string(), text: z.string() })
  .meta({ id: 'quote', description: 'The start of a comment. Untrusted text.' });

export const finding = z
  .object({
    ...quote.shape,
    title: z.string().describe("The PR's."),
    status: z.enum(['matched', ...GAP_KINDS, 'unreviewed']),
    unclear: z.boolean(),
    path: z.string().nullable(),
    line: z.int().nullable(),
    severity: z.enum(SEVERITIES),
    topic: z.string().nullable(),
    diagnostic_category: z.enum(DIAGNOSTIC_CATEGORIES).nullable(),
    diagnosed: z.boolean().optional().describe('False if that category is only the default.'),
    serious: z.boolean().optional(),
    lines_changed: z.boolean().nullish().describe('Null where it cannot be known.'),
    by_agent: z.record(z.string(), z.enum(['matched', ...GAP_KINDS])),
    created_at: z.string(),
  })
  .meta({ id: 'finding', description: "A person's finding. Its text is untrusted." });

/** An object with one value for each of the keys. */
export function keyed<Key extends string, Value extends z.ZodType>(
  keys: readonly Key[],
  value: Value,
) {
  return z.object(Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>);
}

/** A list that may be cut short. */
export function capped<Item extends z.ZodType>(item: Item) {
  return z.object({ total: count, items: z.array(item).describe('The first of `total`.') });
}

export type PullLink = z.infer<typeof pull>;
export type Quote = z.infer<typeof quote>;
export type ReportedFinding = z.infer<typeof finding>;
