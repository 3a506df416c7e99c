import { dirname } from 'node:path';
import { claudeResult } from '../../judges/program/claude.js';
import { jsonIn } from '../../util/json-in.js';
import { ANSWER_SCHEMA, readAnswer, reviewPrompt } from './prompt.js';
import { type Preset, requireSuccess, runFailure } from './reviewer.js';

/** Claude Code, with tools that only read, and with no hooks, project settings or MCP servers. */
export const claude: Preset = {
  name: 'claude',
  package: '@anthropic-ai/claude-code',
  modelVariables: ['ANTHROPIC_MODEL', 'ANTHROPIC_BASE_URL'],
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
    const data = claudeResult(ending.stdout);
    if (data?.is_error) throw runFailure('reported an error', data.result);
    requireSuccess(ending);
    const answer = data?.structured_output ?? jsonIn(data?.result ?? '');
    if (!answer) throw runFailure('gave no list of findings', data?.result ?? ending.stdout);
    return readAnswer(answer);
  },
};
