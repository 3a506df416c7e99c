import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import which from 'which';
import { foldName, suggestName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import { findOnPath } from '../../util/find-program.js';
import type { Context, Environment } from '../../workspace/context.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { readContractOutput } from './contract.js';
import { copilot } from './copilot.js';
import { ocr } from './ocr.js';
import { type FilesUnderTest, placeCommand } from './own-command.js';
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

/** Undefined if none was named. */
export function chooseReviewer(
  surroundings: Surroundings,
  { reviewer, reviewerModel, command = [] }: ReviewerChoice,
  tested: FilesUnderTest,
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
  return command.length > 0 ? ownReviewer(surroundings, command, tested) : undefined;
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

function ownReviewer(
  surroundings: Surroundings,
  command: string[],
  tested: FilesUnderTest,
): Reviewer {
  const [name = ''] = command;
  const found = findProgram(surroundings, name, 'Check the first word after --.');
  const { words, ownFiles, script } = placeCommand(command, surroundings.cwd, tested);
  const [first = '', ...args] = words;
  const isUnderTest = first.startsWith('./');
  const versions = (isUnderTest ? ownFiles : [found, ...ownFiles]).map(fingerprint);
  return {
    name: basename(script ?? name),
    program: isUnderTest ? first : found,
    identity: [command, versions, contractSettings(surroundings.env)],
    review: async (task) => readContractOutput(task, await task.run(args)),
  };
}

function findProgram({ cwd, env }: Surroundings, name: string, hint: string): string {
  const isPath = name !== basename(name);
  const found = isPath ? which.sync(resolve(cwd, name), { nothrow: true }) : findOnPath(name, env);
  if (found) return found;
  const problem = isPath ? 'is missing or cannot be run' : 'is not on the PATH';
  throw new UsageError(`The reviewer's program ${name} ${problem}.`, { hint });
}

function fingerprint(file: string): string {
  return createHash('sha256').update(readFileSync(file)).digest('hex');
}

function contractSettings(env: Environment): unknown {
  return Object.entries(env)
    .filter(([name]) => /^RB_(?:CONFIG_|MODEL_BASE_URL$)/.test(name))
    .sort();
}
