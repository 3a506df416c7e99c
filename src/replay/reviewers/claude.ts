import { dirname } from 'node:path';
import { z } from 'zod';
import { ANSWER_SCHEMA, readAnswer, reviewPrompt } from './prompt.js';
import { jsonIn, type Preset, requireSuccess, runFailure } from './reviewer.js';

const envelope = z.object({
  is_error: z.boolean().optional(),
  result: z.string().default(''),
  structured_output: z.unknown().optional(),
});

/** Claude Code, with tools that only read, and with no hooks, project settings or MCP servers. */
export const claude: Preset = {
  name: 'claude',
  package: '@anthropic-ai/claude-code',
  modelVariables: ['ANTHROPIC_MODEL'],
  args: [
    ...['--print', '--output-format', 'json', '--json-schema', ANSWER_SCHEMA],
    ...['--tools', 'Read,Grep,Glob', '--permission-mode', 'dontAsk'],
    ...['--setting-sources', 'user', '--settings', '{"disableAllHooks":true}'],
    ...['--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
  ],
  async review(task, args) {
    const ending = await task.run([...args, '--add-dir', dirname(task.diffFile)], {
      input: reviewPrompt(task),
      // What it learned from one case must not reach the next.
      env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' },
    });
    const printed = jsonIn(ending.stdout);
    // With `verbose` in the user's settings it prints every message, and the result comes last.
    const { data } = envelope.safeParse(Array.isArray(printed) ? printed.at(-1) : printed);
    if (data?.is_error) throw runFailure('reported an error', data.result);
    requireSuccess(ending);
    const answer = data?.structured_output ?? jsonIn(data?.result ?? '');
    if (!answer) throw runFailure('gave no list of findings', data?.result ?? ending.stdout);
    return readAnswer(answer);
  },
};
