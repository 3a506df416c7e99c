import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import which from 'which';
import { digest } from '../../util/digest.js';
import { UsageError } from '../../util/errors.js';
import { findOnPath } from '../../util/find-program.js';
import type { Context, Environment } from '../../workspace/context.js';
import type { JudgePreset } from './preset.js';
import { JUDGE_PRESETS } from './presets.js';

// Finding a judge's program. Nothing here runs one.

/** The program after `--`, ready to run from another folder. */
export interface JudgeCommand {
  label: string;
  /** Tells one command from another in an audit. It holds no argument, since one may be a key. */
  id: string;
  program: string;
  args: string[];
  /** Of the program and its script, so that an edited script is not answered for from the cache. */
  fileStamps: unknown[];
}

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|sh|pl|php|jar|ps1)$/;

/** The names of the presets whose programs are on the PATH. */
export function presetsOnPath(env: Environment): string[] {
  return JUDGE_PRESETS.flatMap(({ name }) => (findOnPath(name, env) ? name : []));
}

/** For `init` and `doctor`. `found` is from `presetsOnPath`. */
export function describePresets(found: string[]): string {
  if (found.length === 0) return 'No coding agent that could judge is on the PATH.';
  return (
    `Coding agents on the PATH: ${found.join(', ')}. None is used unasked. ` +
    `"--judge ${found[0]}" reads comments better than the local judge, and sends them to its model.`
  );
}

export function locatePreset(preset: JudgePreset, env: Environment): string {
  const program = findOnPath(preset.name, env);
  if (program) return program;
  throw new UsageError(
    `The ${preset.name} judge needs ${preset.title}, and "${preset.name}" is not on the PATH.`,
    {
      hint: `Install it with "npm install -g ${preset.package}", or choose another --judge.`,
    },
  );
}

export function locateCommand(words: string[], { cwd, env }: Context): JudgeCommand {
  const [name, ...given] = words;
  if (!name) {
    throw new UsageError('The command judge needs a program.', {
      hint: 'End the command line with: --judge command -- PROGRAM ARGS…',
    });
  }
  const isPath = name !== basename(name);
  const program = isPath
    ? which.sync(resolve(cwd, name), { nothrow: true })
    : findOnPath(name, env);
  if (!program) {
    throw new UsageError(`The judge's program "${name}" was not found, or cannot be run.`, {
      hint: 'Check the first word after --. No shell reads it.',
    });
  }
  // It runs in an empty folder, where `judge.js` would name nothing.
  const isLocalFile = (arg: string): boolean => /[./\\]/.test(arg) && isFile(resolve(cwd, arg));
  const args = given.map((arg) => (isLocalFile(arg) ? resolve(cwd, arg) : arg));
  const script = args.find((arg) => SCRIPT.test(arg) && isFile(arg));
  const label = basename(script ?? name);
  const fileStamps = [program, ...(script ? [script] : [])].map((file) => {
    const { size, mtimeMs } = statSync(file);
    return [size, mtimeMs];
  });
  return { label, id: `${label} ${digest(words).slice(0, 6)}`, program, args, fileStamps };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // An argument can be any text, such as a whole script that is too long to be a file's name.
    return false;
  }
}
