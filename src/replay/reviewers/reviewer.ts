import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../files/parse-json.js';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { ReviewgapError } from '../../util/errors.js';
import type { ProgramEnding } from '../../util/run-supervised.js';
import { excerpt } from '../../util/text.js';
import type { DiffSummary } from '../diff.js';
import type { PreparedCase } from '../prepare.js';

/** A finding of the reviewer under test, with the keys of ReviewBench's findings file. */
export const reviewerFinding = z.object({
  file: z.string().nullable(),
  start_line: z.int().nonnegative().nullable().default(null),
  end_line: z.int().nonnegative().nullable().default(null),
  message: z.string().regex(/\S/, 'is empty'),
});
export type ReviewerFinding = z.output<typeof reviewerFinding>;

/** All that a reviewer is given for one run. */
export interface ReviewTask extends Omit<PreparedCase, 'release'> {
  pull: { number: number; title: string; body: string };
  patch: string;
  diff: DiffSummary;
  /** The paths of the files under test. */
  laidPaths: string[];
  /** The file to write. It does not exist yet, and its folder is empty. */
  outFile: string;
  /** Runs the reviewer's program in the repository, with the `RB_` variables set. */
  run(
    args: string[],
    more?: { input?: string; env?: Record<string, string> },
  ): Promise<ProgramEnding>;
}

export interface Reviewer {
  name: string;
  /** The full path of its program, or `./path` if that is under test. */
  program: string;
  /** Whatever, apart from the task, can change its findings. Runs are cached under it. */
  identity: unknown;
  /** It throws if the run failed in any way: an empty list means a clean review. */
  review(task: ReviewTask): Promise<ReviewerFinding[]>;
}

/** How to run one well-known program. Its name is also that of the program. */
export interface Preset {
  name: string;
  /** The npm package that installs it. */
  package: string;
  /** The variables that choose its model, or the server that has it. */
  modelVariables: string[];
  /** The arguments that are the same for every run. */
  args: string[];
  review(task: ReviewTask, args: string[]): Promise<ReviewerFinding[]>;
}

const LARGEST_OUTPUT = 64 * MEGABYTE;
const LOG_SHOWN = 300;

export function runFailure(problem: string, log = ''): ReviewgapError {
  const said = excerpt(log.trim().slice(-LOG_SHOWN), LOG_SHOWN);
  return new ReviewgapError(`The reviewer ${problem}.${said && ` It said: ${said}`}`);
}

export function requireSuccess({ failure, stdout, stderr }: ProgramEnding): void {
  if (failure) throw runFailure(failure, stderr || stdout);
}

export function readOutFile({ outFile }: ReviewTask): unknown {
  if (!existsSync(outFile)) throw runFailure('wrote no findings file');
  return parseJson(readText(outFile, LARGEST_OUTPUT), 'The findings file');
}

/** Makes each path count from the top of the repository, with forward slashes. */
export function inRepository(findings: ReviewerFinding[], repo: string): ReviewerFinding[] {
  return findings.map((each) => ({ ...each, file: each.file ? pathIn(repo, each.file) : null }));
}

/**
 * A reviewer in a container names `/workspace/src/a.ts`, and a model may copy `b/src/a.ts` from the
 * diff. So where a path names nothing here, its longest ending that does is taken.
 */
function pathIn(repo: string, given: string): string | null {
  const path = relative(repo, resolve(repo, given.replaceAll('\\', '/'))).replaceAll('\\', '/');
  if (!path.startsWith('../') && !path.startsWith('b/')) return path || null;
  const endings = path.split('/').map((_, at, parts) => parts.slice(at).join('/'));
  return endings.find((each) => !each.startsWith('..') && existsSync(join(repo, each))) ?? path;
}
