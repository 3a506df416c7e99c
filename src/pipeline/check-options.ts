import { z } from 'zod';
import { validate } from '../files/validate.js';
import { suggestName } from '../util/closest-name.js';
import { messageOf, UsageError } from '../util/errors.js';
import { OPTIONS, type OptionValues } from './options.js';

const VALUE_SCHEMAS: Record<keyof OptionValues, z.ZodType> = {
  text: z.string(),
  switch: z.boolean(),
  count: z.int().positive(),
  amount: z.union([z.string(), z.number()]),
  names: z.array(z.string()),
  globs: z.array(z.string()),
  command: z.array(z.string()),
  judge: z.union([z.string(), z.object({})]),
  reporter: z.object({}),
  adapters: z.array(z.object({})),
};

const optionsSchema = z.object(
  Object.fromEntries(
    Object.entries(OPTIONS).map(([name, { takes }]) => [name, VALUE_SCHEMAS[takes].optional()]),
  ),
);

/**
 * Checks the options of a library call, since plain JavaScript has no compiler to do it: `repo` for
 * `repos` would give another repository's figures. Every call accepts every option, so that a
 * program can pass them all the same object.
 */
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
