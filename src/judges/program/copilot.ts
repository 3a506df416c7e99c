import { z } from 'zod';
import { jsonIn } from '../../util/json-in.js';
import { type JudgePreset, withSchema } from './preset.js';

const copilotMessage = z.object({
  type: z.literal('assistant.message'),
  data: z.object({ content: z.string() }),
});

export const copilot: JudgePreset = {
  name: 'copilot',
  title: 'Copilot CLI',
  package: '@github/copilot',
  howToLogIn: 'Run "copilot login". A token in the environment is not passed on.',
  modelVariables: ['COPILOT_MODEL', 'COPILOT_PROVIDER_BASE_URL'],
  overheadTokens: 3000,
  async ask(run, call) {
    const args = [
      ...['--output-format', 'json', '--stream', 'off', '--no-ask-user', '--no-auto-update'],
      ...['--no-custom-instructions', '--disable-builtin-mcps', ...call.modelArgs],
      // An empty list would mean every tool.
      ...['--available-tools', 'none'],
    ];
    const ending = await run.start(args, `${withSchema(call)}\n\nThe evidence:\n${call.prompt}`);
    return { ...ending, text: copilotReply(ending.stdout) };
  },
};

/** The model's last words among Copilot's events. Its plain output mangles backticks. */
export function copilotReply(stdout: string): string {
  const events = stdout.split('\n').map((line) => copilotMessage.safeParse(jsonIn(line)).data);
  return events.findLast((event) => event?.data.content)?.data.content ?? '';
}
