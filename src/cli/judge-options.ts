import { type Command, InvalidArgumentError } from 'commander';
import type { SharedFlags } from './options.js';

export interface JudgeFlags extends SharedFlags {
  model?: string;
  maxCalls?: number;
}

/** Adds the flags of the llm judge to a command that takes `--judge`. */
export function withLlmOptions(command: Command): Command {
  return command
    .option('--model <name>', 'the model of the llm judge')
    .option('--max-calls <n>', 'the most calls that the llm judge may make', positiveInteger);
}

export function positiveInteger(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}
