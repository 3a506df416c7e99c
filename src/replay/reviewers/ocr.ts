import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { validate } from '../../files/validate.js';
import { quotedFiles } from './prompt.js';
import { jsonIn, type Preset, requireSuccess, runFailure } from './reviewer.js';

const line = z.int().nullish();
const report = z.object({
  status: z.string(),
  comments: z
    .array(z.object({ path: z.string(), content: z.string(), start_line: line, end_line: line }))
    .nullish(),
});

/** `skipped` means that it reviews no file of these kinds, so it would have posted nothing. */
const WHOLE_REVIEWS = ['complete', 'success', 'skipped'];

/** Alibaba's Open Code Review. It reads `.opencodereview/` itself, and other files as background. */
export const ocr: Preset = {
  name: 'ocr',
  package: '@alibaba-group/open-code-review',
  modelVariables: ['OCR_LLM_MODEL'],
  args: ['review', '--format', 'json', '--audience', 'agent'],
  async review(task, args) {
    const others = task.laidPaths.filter((path) => !path.startsWith('.opencodereview/'));
    const background = quotedFiles(task.repo, others).join('\n\n');
    const backgroundFile = join(dirname(task.diffFile), 'background.md');
    writeFileSync(backgroundFile, background);
    const scope = ['--from', task.base, '--to', task.head];
    if (background) scope.push('--background-file', backgroundFile);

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
