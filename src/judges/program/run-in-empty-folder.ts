import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeFolder, writeText } from '../../files/write-text.js';
import { ReviewgapError } from '../../util/errors.js';
import { type ProgramEnding, runSupervised } from '../../util/run-supervised.js';
import { excerpt } from '../../util/text.js';
import type { Environment } from '../../workspace/context.js';
import type { JudgeRun } from './preset.js';

const TIMEOUT_MS = 20 * 60_000;
const LOG_SHOWN = 300;

/** Gives `work` a way to run one program in a folder that is empty, and is deleted afterwards. */
export async function inEmptyFolder<T>(
  program: string,
  env: Environment,
  work: (run: JudgeRun) => Promise<T>,
): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), 'reviewgap-judge-'));
  const cwd = join(scratch, 'empty');
  makeFolder(cwd);
  try {
    return await work({
      file(name, text) {
        writeText(join(scratch, name), text);
        return join(scratch, name);
      },
      start: (args, input, more) =>
        runSupervised({
          command: [program, ...args],
          cwd,
          env: { ...env, ...more },
          input,
          timeoutMs: TIMEOUT_MS,
        }).catch((cause) => {
          throw new ReviewgapError(cause.message, { code: 'judge-unusable', exitCode: 2, cause });
        }),
    });
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** `said` is the program's own account of what went wrong. Its end is the part that tells. */
export function programFailure(
  label: string,
  { failure }: Pick<ProgramEnding, 'failure'>,
  said: string,
): ReviewgapError {
  const tail = excerpt(said.trim().slice(-LOG_SHOWN), LOG_SHOWN);
  return new ReviewgapError(
    `${label} ${failure ?? 'reported an error'}.${tail && ` It said: ${tail.replace(/\.?$/, '.')}`}`,
    { hint: 'Run it again; what was answered is kept.', code: 'judge-failed' },
  );
}
