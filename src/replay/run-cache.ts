import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from '../files/write-text.js';
import { repoKey } from '../model/repo-name.js';
import { digest } from '../util/digest.js';
import type { Reviewer } from './reviewers/reviewer.js';
import { type Run, type RunOutput, runOutput } from './runs.js';

export interface RunCache {
  get(run: Run): RunOutput | undefined;
  set(run: Run, output: RunOutput): void;
  forget(run: Run): void;
}

/** Raise it when a reviewer is given something new, or read in a new way, so that older runs are not reused. */
const CACHE_VERSION = 2;

/** One file a finished run. A file that cannot be read counts as no run. */
export function openRunCache(folder: string, reviewer: Reviewer): RunCache {
  function fileOf({ pull, revision, files, repeat }: Run): string {
    const task = [repoKey(pull.repo), pull.number, pull.title, pull.body, revision];
    const laid = files.map((file) => ({ ...file, content: file.content?.toString('base64') }));
    return join(folder, `${digest([CACHE_VERSION, reviewer.identity, task, laid, repeat])}.json`);
  }
  return {
    get(run) {
      try {
        return runOutput.parse(JSON.parse(readFileSync(fileOf(run), 'utf8')));
      } catch {
        return undefined;
      }
    },
    set: (run, output) => writeText(fileOf(run), JSON.stringify(output)),
    forget: (run) => rmSync(fileOf(run), { force: true }),
  };
}
