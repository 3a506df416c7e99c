import { z } from 'zod';
import { jsonIn } from '../../util/json-in.js';
import type { JudgePreset } from './preset.js';

const envelope = z.object({
  is_error: z.boolean().optional(),
  result: z.string().default(''),
  structured_output: z.unknown().optional(),
});

/** What `--output-format json` printed. With `verbose` set, that is a list which ends with it. */
export function claudeResult(stdout: string): z.output<typeof envelope> | undefined {
  return envelope.safeParse([jsonIn(stdout)].flat().at(-1)).data;
}

export const claude: JudgePreset = {
  name: 'claude',
  title: 'Claude Code',
  package: '@anthropic-ai/claude-code',
  howToLogIn: 'Run "claude" and enter /login, or set ANTHROPIC_API_KEY.',
  modelVariables: ['ANTHROPIC_MODEL'],
  overheadTokens: 300,
  async ask(run, { instructions, prompt, schema, modelArgs }) {
    const args = [
      ...['--print', '--output-format', 'json', '--json-schema', schema, ...modelArgs],
      ...['--system-prompt-file', run.file('instructions.txt', instructions)],
      ...['--tools', '', '--permission-mode', 'dontAsk', '--strict-mcp-config'],
      // The user's own settings stay, because a login or a gateway may be among them.
      ...['--setting-sources', 'user', '--settings', '{"disableAllHooks":true}'],
      ...['--disable-slash-commands', '--no-session-persistence'],
    ];
    const ending = await run.start(args, prompt, {
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
      CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
      ENABLE_TOOL_SEARCH: 'false',
    });
    const data = claudeResult(ending.stdout);
    const text = data?.structured_output ? JSON.stringify(data.structured_output) : data?.result;
    return { ...ending, text: text || ending.stdout, isError: data?.is_error };
  },
};
