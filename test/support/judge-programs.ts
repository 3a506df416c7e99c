import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchDir } from './scratch.js';

export const JUDGE_PROGRAM = fileURLToPath(new URL('./judge-program.cjs', import.meta.url));

/** Stand-ins under these names. `env` has a PATH of them alone, so no real program can be reached. */
export function standInJudges(...names) {
  const script = `#!${process.execPath}\n${readFileSync(JUDGE_PROGRAM, 'utf8')}`;
  const folder = scratchDir(Object.fromEntries(names.map((name) => [name, script])));
  for (const name of names) chmodSync(join(folder, name), 0o755);
  const log = join(folder, 'calls.jsonl');
  return {
    folder,
    env: { PATH: folder, JUDGE_LOG: log },
    calls: () =>
      existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse) : [],
  };
}
