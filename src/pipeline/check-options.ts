import { z } from 'zod';
import { validate } from '../files/validate.js';
import { suggestName } from '../util/closest-name.js';
import { messageOf, UsageError } from '../util/errors.js';
import type { ContextOptions } from '../workspace/context.js';
import type { GatherOptions } from './gather.js';
import type { ReportOptions } from './report-prepare.js';

type OptionName = keyof (ContextOptions & GatherOptions & ReportOptions) | 'adapters';

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const amount = z.union([text, z.number()]);
const object = z.object({});

// One list for every call, so that a program can pass them all the same options.
const OPTIONS = {
  dir: text,
  offline: flag,
  apiUrl: text,
  reporter: object,
  adapters: z.array(object),
  since: text,
  until: text,
  repos: texts,
  org: text,
  include: texts,
  exclude: texts,
  from: text,
  refresh: flag,
  maxWait: amount,
  agents: texts,
  judge: z.union([text, object]),
  model: text,
  maxCalls: z.int().positive(),
  force: flag,
  existingOnly: flag,
  sample: amount,
  baseline: text,
} satisfies Record<OptionName, z.ZodType>;

const optionsSchema = z.object(OPTIONS).partial();

/** Plain JavaScript has no compiler, and an ignored `repo` would give another one's figures. */
export function checkOptions(options: object): void {
  const stray = Object.keys(options).find((name) => !Object.hasOwn(OPTIONS, name));
  if (stray !== undefined) {
    const hint = suggestName(stray, Object.keys(OPTIONS));
    throw new UsageError(`There is no option "${stray}".`, { hint });
  }
  try {
    validate(optionsSchema, options, 'The options');
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause });
  }
}
