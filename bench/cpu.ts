// The CPU time from gather to report, of this build beside another. Build both first.
// Usage: npx tsx bench/cpu.ts SHARED OTHER_BUILD [COPIES] [TURNS] [import|server]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sum } from '../src/util/collections.js';
import { packagePath } from '../src/util/package-files.js';
import { inWorkspace, printFigure, succeeded, timeCli } from './gather/measure.js';
import { withStandin } from './gather/standin.js';

const MOST_SHARE = 0.5;
const PERIOD = ['--since', '1970-01-01'];

const [shared, other, copies = '5', turns = '3', ...asked] = process.argv.slice(2);
if (!shared || !other || !(Number(copies) > 1 && Number(turns) > 0)) {
  throw new Error(
    'Usage: npx tsx bench/cpu.ts SHARED OTHER_BUILD [COPIES] [TURNS] [import|server]',
  );
}
const corpus = resolve(shared, 'corpus', 'prs');

/** Each way to gather calls `work` with the flags of `gather` and those of `report`. */
const SOURCES = {
  import: (folder, work) => work(['--from', folder, '--offline'], [...PERIOD, '--offline']),
  server: (folder, work) =>
    withStandin(shared, ['--dir', folder], ({ url }) => {
      const scope = ['--repo', 'all/prs', ...PERIOD, '--api-url', url];
      return work(scope, scope);
    }),
};

/**
 * Each copy has an owner of its own and lies four years before the last, so that no cache can meet
 * the same text twice in a row. Its people are its own too, or their repeats would look like a robot's.
 */
function multiply(folder) {
  for (const name of readdirSync(corpus).filter((each) => /__\d+\.json$/.test(each))) {
    const text = readFileSync(join(corpus, name), 'utf8');
    for (let copy = 0; copy < Number(copies); copy++) {
      const file = JSON.parse(text, (key, value) => {
        if (value?.type === 'User') return { ...value, login: `${value.login}${copy || ''}` };
        if (typeof value !== 'string') return value;
        if (key === 'node_id' || key === 'id') return `${value}-${copy}`;
        return value.replace(/^\d{4}(?=-\d\d-\d\dT)/, (year) => String(year - 4 * copy));
      });
      const repo = `copy${copy}-${file.repo}`;
      const moved = JSON.stringify({ ...file, repo }).replaceAll(`/${file.repo}/`, `/${repo}/`);
      writeFileSync(join(folder, `copy${copy}-${name}`), moved);
    }
  }
}

function gatherToReport(root, gatherFlags, reportFlags) {
  return inWorkspace(async (dir) => {
    const run = async (...args) => succeeded(await timeCli([...args, '--dir', dir], root));
    const runs = [await run('gather', ...gatherFlags), await run('report', ...reportFlags)];
    const audits = readdirSync(join(dir, 'audits'), { recursive: true });
    return {
      pulls: audits.filter((name) => name.endsWith('.json')).length,
      cpu: sum(runs.map(({ cpuSeconds }) => cpuSeconds)),
    };
  });
}

/** The quickest turn of each build, this one first. They run at once, to meet the same load. */
async function inTurns(gatherFlags, reportFlags) {
  const tries = [[], []];
  for (let turn = 0; turn < Number(turns); turn++) {
    const results = await Promise.all(
      [packagePath(), other].map((root) => gatherToReport(root, gatherFlags, reportFlags)),
    );
    for (const [build, result] of results.entries()) tries[build].push(result);
  }
  const [ours, theirs] = tries.map((list) => list.sort((a, b) => a.cpu - b.cpu)[0]);
  if (ours.pulls !== theirs.pulls) {
    throw new Error(`This build audited ${ours.pulls} PRs, and the other ${theirs.pulls}.`);
  }
  printShare(`${ours.pulls} PRs, whole processes`, ours.cpu, theirs.cpu, 's');
  return [ours, theirs];
}

function printShare(name, ours, theirs, unit) {
  const share = ours / theirs;
  printFigure(
    name,
    `${ours.toFixed(1)} ${unit} against ${theirs.toFixed(1)} ${unit}: ${share.toFixed(2)} times`,
    `at most ${MOST_SHARE}`,
    share <= MOST_SHARE,
  );
}

await inWorkspace(async (multiplied) => {
  multiply(multiplied);
  for (const source of asked.length > 0 ? asked : Object.keys(SOURCES)) {
    console.log(source);
    const small = await SOURCES[source](corpus, inTurns);
    const large = await SOURCES[source](multiplied, inTurns);
    const [ours, theirs] = large.map(
      ({ cpu, pulls }, build) => (1000 * (cpu - small[build].cpu)) / (pulls - small[build].pulls),
    );
    printShare('Each further PR', ours, theirs, 'ms');
  }
});
