import { z } from 'zod';
import type { ProgramEnding } from '../../util/run-supervised.js';

// How to have each well-known coding agent answer one question with no tool. Every preset is tried
// against its real program by scripts/real-programs/judges.ts.

/** One call's way to its program. */
export interface JudgeRun {
  /** Writes a file beside the program's empty folder, and gives its path. */
  file(name: string, text: string): string;
  start(args: string[], input: string, env?: Record<string, string>): Promise<ProgramEnding>;
}

export interface PresetCall {
  instructions: string;
  prompt: string;
  /** A strict JSON Schema, as text. */
  schema: string;
  /** `--model NAME`, or nothing. */
  modelArgs: string[];
}

export interface PresetReply extends ProgramEnding {
  /** The model's words, or what the program says went wrong. */
  text: string;
  isError?: boolean | undefined;
}

export interface JudgePreset {
  /** Also the name of its program. */
  name: string;
  title: string;
  /** The npm package that installs it. */
  package: string;
  howToLogIn: string;
  /** The variables that choose its model. */
  modelVariables: string[];
  /** Roughly what the program adds to each prompt. */
  overheadTokens: number;
  ask(run: JudgeRun, call: PresetCall): Promise<PresetReply>;
}

const claudeResult = z.object({
  is_error: z.boolean().optional(),
  result: z.string().default(''),
  structured_output: z.unknown().optional(),
});

const claude: JudgePreset = {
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
    });
    // With `verbose` in the user's settings it prints every message, and the result comes last.
    const { data } = claudeResult.safeParse([jsonOrNothing(ending.stdout)].flat().at(-1));
    const text = data?.structured_output ? JSON.stringify(data.structured_output) : data?.result;
    return { ...ending, text: text || ending.stdout, isError: data?.is_error };
  },
};

export const JUDGE_PRESETS: JudgePreset[] = [claude];

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
