import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ANSWER_SCHEMA, readAnswer, reviewPrompt } from './prompt.js';
import { type Preset, readOutFile, requireSuccess } from './reviewer.js';

/**
 * Codex, in its read-only sandbox. Its own `review` command answers in prose, where a clean review
 * cannot be told from one that went wrong, so it is asked for JSON instead.
 */
export const codex: Preset = {
  name: 'codex',
  package: '@openai/codex',
  modelVariables: [],
  args: ['exec', '--sandbox', 'read-only', '--ephemeral', '-c', 'web_search="disabled"'],
  async review(task, args) {
    const schemaFile = join(dirname(task.diffFile), 'schema.json');
    writeFileSync(schemaFile, ANSWER_SCHEMA);
    const files = ['--output-schema', schemaFile, '-o', task.outFile];
    const input = reviewPrompt(task, /^AGENTS\.md$/);
    requireSuccess(await task.run([...args, ...files, '-'], { input }));
    return readAnswer(readOutFile(task));
  },
};
