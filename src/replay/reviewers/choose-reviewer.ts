import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import which from 'which';
import { MEGABYTE } from '../../files/read-text.js';
import { foldName, suggestName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import type { Context, Environment } from '../../workspace/context.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { readContractOutput } from './contract.js';
import { copilot } from './copilot.js';
import { ocr } from './ocr.js';
import { REVIEW_REQUEST } from './prompt.js';
import type { Preset, Reviewer } from './reviewer.js';

export const PRESETS: Preset[] = [claude, codex, copilot, ocr];

export interface ReviewerChoice {
  /** The name of a preset. */
  reviewer?: string | undefined;
  reviewerModel?: string | undefined;
  /** A program of the user's own, and its arguments. */
  command?: string[] | undefined;
}

type Surroundings = Pick<Context, 'cwd' | 'env'>;

const INTERPRETER =
  /^(?:node|tsx|deno|bun|python[\d.]*|uv|ruby|perl|php|(?:ba|z|pw)?sh)(?:\.exe)?$/;
/** After `python -m ruff`, a file is something to check, not a script. */
const NO_SCRIPT = ['-m', '-c', '-e'];
const LARGEST_HASHED = 4 * MEGABYTE;

/** Undefined if none was named. `laidPaths` are the files under test. */
export function chooseReviewer(
  surroundings: Surroundings,
  { reviewer, reviewerModel, command = [] }: ReviewerChoice,
  laidPaths: string[],
): Reviewer | undefined {
  if (reviewer !== undefined && command.length > 0) {
    throw new UsageError('Name either --reviewer or a program after --, not both.');
  }
  if (reviewer !== undefined) return presetReviewer(surroundings, reviewer, reviewerModel);
  if (reviewerModel !== undefined) {
    throw new UsageError('--reviewer-model goes with --reviewer.', {
      hint: 'Your own program takes its model from its arguments, or from RB_CONFIG_MODEL.',
    });
  }
  return command.length > 0 ? ownReviewer(surroundings, command, laidPaths) : undefined;
}

function presetReviewer(surroundings: Surroundings, typed: string, model?: string): Reviewer {
  const preset = PRESETS.find(({ name }) => name === foldName(typed));
  if (!preset) {
    const hint = suggestName(
      typed,
      PRESETS.map(({ name }) => name),
    );
    throw new UsageError(`There is no reviewer "${typed}".`, { hint });
  }
  const { name, modelVariables } = preset;
  const program = findProgram(surroundings, name, `Install it: npm install -g ${preset.package}`);
  const args = [...preset.args, ...(model ? ['--model', model] : [])];
  // An npm launcher stays the same from one version to the next, but its package.json does not.
  const manifest = join(dirname(realpathSync(program)), '..', 'package.json');
  const version = [program, manifest].filter((file) => existsSync(file)).map(fingerprint);
  const settings = modelVariables.map((variable) => surroundings.env[variable]);
  return {
    name: model ? `${name} (${model})` : name,
    program,
    identity: [name, args, REVIEW_REQUEST, version, settings],
    review: (task) => preset.review(task, args),
  };
}

/**
 * It runs in old code, where `review.js` would name a stranger's file, or none. So a script, and a
 * file written as `./name`, are taken from the present folder, unless they are under test.
 */
function ownReviewer(surroundings: Surroundings, command: string[], laidPaths: string[]): Reviewer {
  const { cwd, env } = surroundings;
  const [name = '', ...given] = command;
  const program = findProgram(surroundings, name, 'Check the first word after --.');
  const isFile = (arg: string): boolean =>
    existsSync(resolve(cwd, arg)) && statSync(resolve(cwd, arg)).isFile();
  const isLaid = (arg: string): boolean => laidPaths.includes(arg.replace(/^\.\//, ''));
  const script =
    INTERPRETER.test(basename(name)) && !NO_SCRIPT.includes(given[0] ?? '')
      ? given.find(isFile)
      : undefined;
  const isOwn = (arg: string): boolean =>
    !isLaid(arg) && (arg === script || (/^\.\.?[/\\]/.test(arg) && isFile(arg)));
  const args = given.map((arg) => (isOwn(arg) ? resolve(cwd, arg) : arg));
  const ownFiles = [program, ...given.filter(isOwn).map((arg) => resolve(cwd, arg))];
  return {
    name: basename(script ?? name),
    program,
    identity: [command, ownFiles.map(fingerprint), contractSettings(env)],
    review: async (task) => readContractOutput(task, await task.run(args)),
  };
}

function findProgram({ cwd, env }: Surroundings, name: string, hint: string): string {
  const isPath = name !== basename(name);
  const found = which.sync(isPath ? resolve(cwd, name) : name, { path: env.PATH, nothrow: true });
  if (found) return resolve(cwd, found);
  const problem = isPath ? 'is missing or cannot be run' : 'is not on the PATH';
  throw new UsageError(`The reviewer's program ${name} ${problem}.`, { hint });
}

/** A large binary is known well enough by its size. */
function fingerprint(file: string): string | number {
  const { size } = statSync(file);
  return size > LARGEST_HASHED
    ? size
    : createHash('sha256').update(readFileSync(file)).digest('hex');
}

function contractSettings(env: Environment): unknown {
  return Object.entries(env)
    .filter(([name]) => /^RB_(?:CONFIG_|MODEL_BASE_URL$)/.test(name))
    .sort();
}
