// Times the making of each case's repository against `git clone`, taking turns.
//   npx tsx bench/replay-prepare.ts PR_FOLDER OWNER/NAME CHECKOUT
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gather, mine } from '../src/index.js';
import { planReplay } from '../src/pipeline/replay/plan.js';
import { isolatedEnvironment } from '../src/replay/isolation.js';
import { casePreparer } from '../src/replay/prepare.js';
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

const files = [{ path: 'AGENTS.md', content: Buffer.from('A rule.\n'), isExecutable: false }];
const prepareCase = casePreparer(checkout, scratch, process.env);
const prepare = async (folder, revision) => (await prepareCase(folder, revision, files)).release();
const env = isolatedEnvironment(process.env, scratch);
function clone(folder) {
  const { status, stderr } = spawnSync('git', ['clone', '--quiet', resolve(source), folder], {
    env,
  });
  // A copy that lacks a few large files is checked out without them, as each case is.
  if (status !== 0 && !stderr.includes('Clone succeeded')) throw new Error(String(stderr));
}
const subjects = Object.entries({
  'git clone of the folder': clone,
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
    'over the clone': over(times, subjects[0]),
  })),
);
