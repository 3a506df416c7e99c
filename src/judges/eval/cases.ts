import { z } from 'zod';
import { parseJsonLines } from '../../files/parse-json.js';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { typedWord, validate } from '../../files/validate.js';
import { diagnosticCategory } from '../../model/diagnostic-category.js';
import { AREAS } from '../../model/finding.js';
import { closestName } from '../../util/closest-name.js';
import { ReviewgapError } from '../../util/errors.js';

const LARGEST_FILE = 64 * MEGABYTE;

const TASKS = ['finding', 'match', 'area', 'category'] as const;
export type EvalTask = (typeof TASKS)[number];

const name = z.union([z.string(), z.number()], { error: 'is to be a string or a number' });
const place = {
  path: z.string().nullish(),
  line: z.int().nullish(),
  diff_hunk: z.string().nullish(),
};
const turn = z.object({
  speaker: typedWord(['pr-author', 'same-reviewer', 'other-reviewer', 'agent']),
  text: z.string(),
});
const common = z.object({
  id: name,
  group: name.nullish(),
  channel: typedWord(['review', 'review_comment', 'issue_comment']).default('review_comment'),
  ...place,
  review_state: typedWord(['APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED']).nullish(),
  before: z.array(turn).default([]),
  after: z.array(turn).optional(),
});
const candidate = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  z.object({ text: z.string(), ...place }),
);

const SCHEMAS = {
  finding: common.extend({
    text: z.string(),
    expect: z.boolean().nullish(),
    topic: z.string().nullish(),
    serious: z.boolean().nullish(),
  }),
  match: common.extend({
    human: z.string(),
    candidates: z.array(candidate),
    expect: z.boolean().nullish(),
  }),
  area: common.extend({ text: z.string(), expect: typedWord(AREAS).nullish() }),
  category: common.extend({ text: z.string(), expect: diagnosticCategory.nullish() }),
};

export type Case = { [T in EvalTask]: { task: T } & z.output<(typeof SCHEMAS)[T]> }[EvalTask];
export type CaseLine = { [T in EvalTask]: { task: T } & z.input<(typeof SCHEMAS)[T]> }[EvalTask];

/** One JSON object a line. Keys that no task reads, such as a note, are passed over. */
export function readCases(path: string): Case[] {
  const text = readText(path, LARGEST_FILE);
  if (text.trimStart().startsWith('[')) {
    throw new ReviewgapError(`${path} holds a JSON list, and cases go one object a line.`, {
      hint: "Convert it, as with: jq -c '.[]'",
      code: 'bad-file',
    });
  }
  const lines = parseJsonLines(text, path);
  if (lines.length === 0) throw new ReviewgapError(`${path} holds no cases.`, { code: 'bad-file' });
  return lines.map(({ value, line }) => {
    const source = `${path}:${line}`;
    const { task, ...keys } = validate(z.looseObject({ task: typedWord(TASKS) }), value, source);
    // A mistyped "expect" would quietly leave the case out of the metrics.
    const stray = Object.keys(keys).find((key) => closestName(key, ['expect']));
    if (stray && !('expect' in keys)) {
      throw new ReviewgapError(`${source}: Unknown key "${stray}". Did you mean "expect"?`, {
        code: 'bad-file',
      });
    }
    return { task, ...validate(SCHEMAS[task], keys, source) } as Case;
  });
}
