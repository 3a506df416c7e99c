import { readFileSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf } from '../util/errors.js';
import { remotesOf } from './remotes.js';
import { type Denial, judgeCommand, type Language } from './rules.js';

const LONGEST_COMMAND = 1_000_000;
/** Shorter text is always quick, and is spared the cost of a timer. */
const LONG_COMMAND = 10_000;
const PATIENCE_MS = 5000;
const EVENT = 'PreToolUse';
/** Claude Code's tools that run a command. */
const TOOLS = new Map<string, Language>([
  ['Bash', 'bash'],
  ['Monitor', 'bash'],
  ['PowerShell', 'powershell'],
]);

interface ShellCall {
  command: string;
  cwd: string;
  language: Language;
}

/** Answers one hook call. It never says "allow", which would skip the user's own prompt. */
export function runGuardHook(): void {
  try {
    const call = parseCall(readFileSync(0, 'utf8'));
    const denial = call && judgeInTime(call);
    if (!denial) return;
    const hookSpecificOutput = {
      hookEventName: EVENT,
      permissionDecision: 'deny',
      permissionDecisionReason: `[${denial.rule}] ${denial.reason}`,
    };
    writeSync(1, `${JSON.stringify({ hookSpecificOutput })}\n`);
  } catch (error) {
    // Only exit 2 blocks the command.
    process.exitCode = 2;
    writeSync(2, `error: reviewgap guard cannot judge this call: ${messageOf(error)}\n`);
  }
}

/** A hook that overruns lets the command run, so we give up first, which blocks it. */
function judgeInTime({ command, cwd, language }: ShellCall): Denial | undefined {
  const judge = (): Denial | undefined =>
    judgeCommand(command, { env: process.env, cwd, remote: remotesOf(cwd) }, language);
  if (command.length < LONG_COMMAND) return judge();
  const { runInNewContext } = process.getBuiltinModule('node:vm');
  return runInNewContext('judge()', { judge }, { timeout: PATIENCE_MS });
}

function parseCall(input: string): ShellCall | undefined {
  if (input.trim() === '') throw new Error("standard input is empty; it takes a hook's JSON.");
  const { hook_event_name, tool_name, tool_input, cwd } = JSON.parse(input.trim()) ?? {};
  if (typeof hook_event_name !== 'string') throw new Error('"hook_event_name" is missing.');
  if (hook_event_name !== EVENT) return undefined;
  if (typeof tool_name !== 'string') throw new Error('"tool_name" is missing.');
  const language = TOOLS.get(tool_name);
  const command = tool_input?.command;
  // A monitor may listen to a socket in place of a command.
  if (!language || (tool_name === 'Monitor' && command === undefined)) return undefined;

  if (typeof command !== 'string') throw new Error('"tool_input.command" is not text.');
  if (command.length > LONGEST_COMMAND) {
    throw new Error('the command is over 1,000,000 characters. Put long text in a file.');
  }
  return { command, cwd: resolve(typeof cwd === 'string' ? cwd : '.'), language };
}
