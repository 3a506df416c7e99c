// Times the making of each case's repository against `git clone`, taking turns.
//   npx tsx bench/replay-prepare.ts PR_FOLDER OWNER/NAME CHECKOUT
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gather, mine } from '../src/index.js';
import { planReplay } from '../src/pipeline/replay/plan.js';
import { historyPacks } from '../src/replay/history-packs.js';
import { isolatedEnvironment, prepareCase } from '../src/replay/prepare.js';
import { sum } from '../src/util/collections.js';
import { createContext } from '../src/workspace/context.js';

const [from, repo, source] = process.argv.slice(2);
if (!from || !repo || !source)
  throw new Error('Give a folder of PRs, a repository and a checkout.');
const scratch = mkdtempSync(join(tmpdir(), 'replay-bench-'));
const workspace = { dir: join(scratch, 'workspace'), offline: true };
await gather({ ...workspace, from });
await mine({ ...workspace, repos: [repo], since: '2000-01-01' });
const options = { checkout: source, repos: [repo], forks: true, unreviewed: true };
const { checkout, cases, unavailable, trials } = await planReplay(
  createContext(workspace),
  options,
);
console.log(
  `${cases.length} cases, ${unavailable.size} unavailable, the rest at ${trials.length} commits`,
);

const packsOf = historyPacks(checkout.git, scratch);
const files = [{ path: 'AGENTS.md', content: Buffer.from('A rule.\n'), isExecutable: false }];
const env = isolatedEnvironment(process.env, scratch);
const { shallowFile } = checkout;
const prepare = async (folder, revision) =>
  prepareCase(folder, { revision, packs: await packsOf(revision), shallowFile, files, env });
const clone = (how) => (folder) => {
  const { status, stderr } = spawnSync(
    'git',
    ['clone', '--quiet', ...how, resolve(source), folder],
    { env },
  );
  if (status !== 0) throw new Error(`git clone failed: ${stderr}`);
};
const subjects = Object.entries({
  'git clone of the folder, by hard links': clone([]),
  'git clone --no-local, as from a server': clone(['--no-local']),
  "a commit's first run": prepare,
  'each later run': prepare,
}).map(([name, work]) => ({ name, work, times: [] }));

for (const { revision } of trials) {
  for (const { work, times } of subjects) {
    const folder = join(scratch, 'work');
    const start = performance.now();
    await work(folder, revision);
    times.push(performance.now() - start);
    rmSync(folder, { recursive: true });
  }
}
rmSync(scratch, { recursive: true });

const over = (times, other) => Number((sum(times) / sum(other.times)).toFixed(2));
console.table(
  subjects.map(({ name, times }) => ({
    name,
    'mean ms': Math.round(sum(times) / times.length),
    'slowest ms': Math.round(Math.max(...times)),
    'over hard links': over(times, subjects[0]),
    'over --no-local': over(times, subjects[1]),
  })),
);
