import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../files/parse-json.js';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { validate } from '../../files/validate.js';
import { jsonIn } from '../../util/json-in.js';
import { quotedFiles } from './prompt.js';
import { type Preset, type ReviewTask, requireSuccess, runFailure } from './reviewer.js';

const line = z.int().nullish();
const report = z.object({
  status: z.string(),
  comments: z
    .array(z.object({ path: z.string(), content: z.string(), start_line: line, end_line: line }))
    .nullish(),
});

const RULE_FILE = '.opencodereview/rule.json';
const ruleFile = z.looseObject({ rules: z.array(z.looseObject({ rule: z.string() })).default([]) });

/** `skipped` means that it reviews no file of these kinds, so it would have posted nothing. */
const WHOLE_REVIEWS = ['complete', 'success', 'skipped'];

/** Alibaba's Open Code Review. */
export const ocr: Preset = {
  name: 'ocr',
  package: '@alibaba-group/open-code-review',
  modelVariables: ['OCR_LLM_MODEL', 'OCR_LLM_URL'],
  args: ['review', '--format', 'json', '--audience', 'agent'],
  async review(task, args) {
    const scope = ['--from', task.base, '--to', task.head, ...ruleArguments(task)];
    const ending = await task.run([...args, ...scope], { env: { OCR_NO_UPDATE: '1' } });
    requireSuccess(ending);
    const printed = jsonIn(ending.stdout);
    if (!printed) throw runFailure('printed no JSON', ending.stdout);
    const { status, comments } = validate(report, printed, "The reviewer's answer");
    if (!WHOLE_REVIEWS.includes(status)) throw runFailure(`ended as "${status}"`, ending.stderr);
    return (comments ?? []).map(({ path, content, start_line, end_line }) => ({
      file: path,
      start_line: start_line || null,
      end_line: end_line || null,
      message: content,
    }));
  },
};

/**
 * It reads no Markdown instructions, so the files under test are added to each of the project's
 * rules, and to a last one for all other files. `--background-file` stops at 8,000 characters.
 */
function ruleArguments({ repo, laidPaths, diffFile }: ReviewTask): string[] {
  const others = laidPaths.filter((path) => !path.startsWith('.opencodereview/'));
  const added = quotedFiles(repo, others).join('\n\n');
  if (added === '') return [];
  const own = join(repo, RULE_FILE);
  const text = existsSync(own) ? readText(own, MEGABYTE) : '{}';
  const project = validate(ruleFile, parseJson(text, RULE_FILE), RULE_FILE);
  const rules = [
    ...project.rules.map((entry) => ({ ...entry, rule: `${entry.rule}\n\n${added}` })),
    { path: '**', rule: added, merge_system_rule: true },
  ];
  const file = join(dirname(diffFile), 'rule.json');
  writeFileSync(file, JSON.stringify({ ...project, rules }));
  return ['--rule', file];
}
