import { z } from 'zod';
import { jsonIn } from '../../util/json-in.js';
import { type JudgePreset, withSchema } from './preset.js';

const envelope = z.object({ response: z.string() });
/** A tool that a policy denies outright is not offered to the model. */
const DENY_EVERY_TOOL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';
const EXIT_WITHOUT_LOGIN = 41;

export const gemini: JudgePreset = {
  name: 'gemini',
  title: 'Gemini CLI',
  package: '@google/gemini-cli',
  howToLogIn: 'Run "gemini" and sign in, or set GEMINI_API_KEY.',
  modelVariables: ['GEMINI_MODEL'],
  overheadTokens: 500,
  async ask(run, call) {
    const policy = run.file('policy.toml', DENY_EVERY_TOOL);
    const args = [
      ...[
        '--output-format',
        'json',
        '--skip-trust',
        '--approval-mode',
        'default',
        ...call.modelArgs,
      ],
      // The first outranks the user's own rules, but is ignored on a machine that has an admin's.
      ...['--admin-policy', policy, '--policy', policy],
      ...['--extensions', 'none', '--allowed-mcp-server-names', 'none'],
    ];
    const system = run.file('instructions.md', withSchema(call));
    const ending = await run.start(args, call.prompt, { GEMINI_SYSTEM_MD: system });
    const text = envelope.safeParse(jsonIn(ending.stdout)).data?.response ?? ending.stdout;
    return { ...ending, text, lacksLogin: ending.exitCode === EXIT_WITHOUT_LOGIN };
  },
};
