// Times cold starts against a bare `node`, taking turns so that noise falls on all alike.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../src/util/package-files.js';

const RUNS = 61;
// Settings such as NODE_EXTRA_CA_CERTS slow every start, which would flatter the ratios.
const env = { PATH: process.env.PATH };
const bin = packagePath('bin', 'reviewgap.cjs');
const cwd = mkdtempSync(join(tmpdir(), 'startup-'));
spawnSync('git', ['init', '--quiet'], { cwd });
spawnSync('git', ['remote', 'add', 'origin', 'https://github.com/ours/app.git'], { cwd });
writeFileSync(join(cwd, 'empty.cjs'), '');

const guard = (command) => ({
  args: [bin, 'guard'],
  input: JSON.stringify({
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
    cwd,
  }),
  target: 1.5,
});

const subjects = Object.entries({
  'node, an empty file': { args: ['empty.cjs'] },
  'guard, an ordinary command': guard('npm test && git push origin HEAD 2>&1 | tee push.log'),
  'guard, reading the remotes': guard('gh pr comment 5 -R theirs/lib --body "$(date)"'),
  '--help': { args: [bin, '--help'], target: 2 },
}).map(([name, subject]) => ({ name, ...subject, times: [] }));

for (let run = 0; run < RUNS; run++) {
  for (const { args, input, times } of subjects) {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, input, env });
    times.push(performance.now() - start);
    if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  }
}
rmSync(cwd, { recursive: true });

const median = ({ times }) => times.toSorted((a, b) => a - b)[(RUNS - 1) / 2];
const rows = subjects.map((subject) => ({
  command: subject.name,
  'median ms': Math.round(median(subject)),
  ratio: Number((median(subject) / median(subjects[0])).toFixed(2)),
  target: subject.target ?? 1,
}));
console.table(rows);
process.exitCode = rows.some(({ ratio, target }) => ratio > target) ? 1 : 0;
