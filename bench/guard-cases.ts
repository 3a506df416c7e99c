// Decides each labelled command through the built hook. Usage: tsx bench/guard-cases.ts SHARED_DIR
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseJsonLines } from '../src/files/parse-json.js';
import { MEGABYTE, readText } from '../src/files/read-text.js';
import { packagePath } from '../src/util/package-files.js';

const [shared] = process.argv.slice(2);
if (!shared) throw new Error('Give the folder that holds corpus/guard-cases.jsonl.');
const file = join(shared, 'corpus', 'guard-cases.jsonl');
const cases = parseJsonLines(readText(file, 10 * MEGABYTE), file).map(({ value }) => value);

function decide({ origin, env, command }) {
  const cwd = mkdtempSync(join(tmpdir(), 'guard-'));
  execFileSync('git', ['init', '--quiet'], { cwd });
  if (origin) {
    execFileSync('git', ['remote', 'add', 'origin', `https://github.com/${origin}.git`], { cwd });
  }
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, cwd };
  const output = execFileSync(process.execPath, [packagePath('bin', 'reviewgap.cjs'), 'guard'], {
    input: JSON.stringify(call),
    env: { PATH: process.env.PATH, ...env },
    encoding: 'utf8',
  });
  rmSync(cwd, { recursive: true });
  return /"\[([\w-]+)\]/.exec(output)?.[1] ?? 'allow';
}

const wrong = cases
  .map((one) => ({
    id: one.id,
    want: one.expect === 'deny' ? one.rule : 'allow',
    got: decide(one),
  }))
  .filter(({ want, got }) => want !== got);
console.log(`${cases.length - wrong.length} of ${cases.length} decided rightly`);
if (wrong.length > 0) console.table(wrong);
process.exitCode = wrong.length > 0 ? 1 : 0;
