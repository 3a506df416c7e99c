import type { ProgramEnding } from '../../util/run-supervised.js';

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
  /** Does `work` for the first call of a run, and gives every later call the same result. */
  once<T>(work: () => Promise<T>): Promise<T>;
}

export interface PresetReply extends ProgramEnding {
  /** The model's words, or what the program says went wrong. */
  text: string;
  isError?: boolean | undefined;
  /** Where the program has a surer sign of that than its words. */
  lacksLogin?: boolean;
}

/** How to have one well-known coding agent answer a question with no tool. */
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

/** The instructions for a program that has no flag for a schema. */
export function withSchema({ instructions, schema }: PresetCall): string {
  return `${instructions}\n\nAnswer with one JSON object that fits this schema: ${schema}`;
}
