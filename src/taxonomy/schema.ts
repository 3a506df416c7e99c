import { z } from 'zod';
import { typedObject, typedWord } from '../files/validate.js';
import { GAP_KINDS } from '../model/audit.js';
import { normalIssueRef } from '../model/issue-ref.js';
import { closestName, foldName } from '../util/closest-name.js';
import { phraseProblem } from './phrases.js';
import { findTopic, namesOf, SUGGESTION_KINDS, TAXONOMY_VERSION, type Topic } from './taxonomy.js';

const text = z
  .string({
    error: ({ input }) =>
      input === undefined ? undefined : 'is not text; quote text that holds ": " or starts with [',
  })
  .trim()
  .min(1, 'is empty; quote text that starts with #');

const id = text
  .toLowerCase()
  .max(80, 'is longer than 80 characters')
  .regex(/^[a-z\d][\w.-]*$/, 'is not an id; use letters, digits and hyphens')
  .refine((name) => !/^uncategori[sz]ed$/.test(name), 'is kept for gaps that have no topic');

const phrase = text.superRefine((value, context) => {
  const message = value && phraseProblem(value);
  if (message) context.addIssue({ code: 'custom', message });
});

const issue = text
  .refine((ref) => !ref || normalIssueRef(ref), 'is not an issue; write owner/repo#123 or its URL')
  .overwrite((ref) => normalIssueRef(ref) ?? ref);

export const day = z.iso.date('is not a date; write it like 2026-03-01');

const count = z.coerce.number('is not a number').int('is not a whole number').positive();

/** A key may be left without a value. */
function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === '' || value === '~' || value === 'null';
}

function optional<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (isBlank(value) ? null : value), schema.nullable()).default(null);
}

/** A list, or one item standing for it. */
function listOf<T extends z.ZodType>(item: T) {
  const asList = (value: unknown): unknown[] => (isBlank(value) ? [] : [value].flat());
  return z.preprocess(asList, z.array(item)).default([]);
}

export const topicSchema = typedObject({
  id,
  title: optional(text),
  definition: text,
  examples: listOf(text),
  aliases: listOf(text),
  keywords: listOf(phrase),
  hints: listOf(phrase),
  paths: listOf(text),
  pathHints: listOf(text),
  suggestions: listOf(typedWord(SUGGESTION_KINDS)),
  kinds: listOf(typedWord(GAP_KINDS)),
  rule: optional(text),
  check: optional(text),
  issues: listOf(issue),
  fixedOn: optional(day),
}).transform((topic): Topic => ({ ...topic, title: topic.title ?? titleFrom(topic.id) }));

export const taxonomySchema = typedObject({
  version: count.max(TAXONOMY_VERSION).default(TAXONOMY_VERSION),
  revision: count.default(1),
  core: listOf(text),
  topics: z.preprocess((value) => (value === '' ? [] : value), z.array(topicSchema)),
}).superRefine(({ core, topics }, context) => {
  for (const { at, message } of clashesAmong(topics)) {
    context.addIssue({ code: 'custom', path: ['topics', at], message });
  }
  core.forEach((name, at) => {
    if (findTopic({ topics }, name)) return;
    const likely = closestName(name, topics.flatMap(namesOf));
    const advice = likely ? `Did you mean "${likely}"?` : 'Remove it from this list too.';
    const message = `no topic has the id "${name}". ${advice}`;
    context.addIssue({ code: 'custom', path: ['core', at], message });
  });
});

/** The topics whose id or alias an earlier topic has. */
export function clashesAmong(topics: Topic[]): { at: number; message: string }[] {
  const owners = new Map<string, Topic>();
  return topics.flatMap((topic, at) =>
    namesOf(topic).flatMap((name) => {
      const owner = owners.get(foldName(name)) ?? topic;
      owners.set(foldName(name), owner);
      const message = `"${name}" already names the topic ${owner.id}.`;
      return owner === topic ? [] : [{ at, message }];
    }),
  );
}

function titleFrom(name: string): string {
  return name.replace(/[-_]+/g, ' ').replace(/^./, (first) => first.toUpperCase());
}
