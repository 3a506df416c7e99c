// An invented repository with real commits, and the PRs that made it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inline, pullFile, review } from '../pull-files.js';

export const MISS = 'The `sessions` map is read without holding the mutex, which is a data race.';
export const CATCH = 'The file handle from `openLedger` is never closed, so descriptors leak.';
export const USUAL_RULES = 'Look for leaks.\n';
export const CONFIG = { customAgents: [{ id: 'alpha', logins: ['alpha[bot]'] }] };

const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const options = { cwd, env: GIT_ENV, encoding: 'utf8', stdio: 'pipe' };
  return execFileSync('git', [...identity, ...args], options).trim();
}

/**
 * Makes commits in order, and gives their ids by name. Each is `{name, ref, parents, files}`, and a
 * file is its text, or `{linkTo}`.
 */
export function commitAll(dir, commits) {
  mkdirSync(dir, { recursive: true });
  git(dir, 'init', '--quiet', '--initial-branch=main');
  const markOf = (name) => `:${commits.findIndex((each) => each.name === name) + 1}`;
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const script = commits.flatMap(({ name, ref = 'heads/main', parents = [], files = {} }, at) => [
    `commit refs/${ref}\nmark ${markOf(name)}\n`,
    `committer Test <test@example.invalid> ${1_700_000_000 + at} +0000\n${data(name)}`,
    ...parents.map((parent, place) => `${place ? 'merge' : 'from'} ${markOf(parent)}\n`),
    ...Object.entries(files).map(
      ([path, file]) =>
        `M ${file.linkTo ? 120000 : 100644} inline ${path}\n${data(file.linkTo ?? file)}`,
    ),
    `\nget-mark ${markOf(name)}\n`,
  ]);
  const options = { cwd: dir, env: GIT_ENV, input: script.join(''), encoding: 'utf8' };
  const ids = execFileSync('git', ['fast-import', '--quiet'], options).split('\n');
  git(dir, 'reset', '--quiet', '--hard');
  return Object.fromEntries(commits.map(({ name }, at) => [name, ids[at]]));
}

/** Twelve lines. Line 3 has the race that the bot missed, and line 9 the leak that it caught. */
function moduleText(number, isFaulty) {
  const lines = Array.from({ length: 12 }, (_, at) => `export const step${at} = ${number};`);
  if (isFaulty) lines[2] = 'export const session = sessions.get(id);';
  if (isFaulty) lines[8] = 'export const ledger = openLedger(path);';
  return `${lines.join('\n')}\n`;
}

/**
 * Writes `checkout` and `prs` into a folder. Each faulty PR is reviewed at the commit `seen N`, mended
 * in `fixed N` and merged. The clean PRs come after them.
 */
export function writeHistory(folder, { faulty, clean = 1, firstFiles = {} }) {
  const numbers = Array.from({ length: faulty + clean }, (_, at) => at + 1);
  const checkout = join(folder, 'checkout');
  const ids = commitAll(checkout, [
    { name: 'merged 0', files: { 'AGENTS.md': 'Old rules.\n', ...firstFiles } },
    ...numbers.flatMap((n) => {
      const [ref, base] = [`pull/${n}/head`, `merged ${n - 1}`];
      const files = (isFaulty, more = '') => ({
        [`src/part${n}.ts`]: moduleText(n, isFaulty) + more,
      });
      return [
        { name: `seen ${n}`, ref, parents: [base], files: files(n <= faulty) },
        { name: `fixed ${n}`, ref, parents: [`seen ${n}`], files: files(false, '// mended\n') },
        { name: `merged ${n}`, parents: [base, `fixed ${n}`], files: files(false, '// mended\n') },
      ];
    }),
    { name: 'today', parents: [`merged ${numbers.length}`], files: { 'AGENTS.md': USUAL_RULES } },
  ]);
  const pulls = numbers.map((n) => pullOf(n, ids, n <= faulty));
  return { checkout, ids, pulls, prs: writePulls(join(folder, 'prs'), pulls) };
}

export function writePulls(dir, pulls) {
  mkdirSync(dir, { recursive: true });
  for (const file of pulls) {
    writeFileSync(join(dir, `acme__shop__${file.pull.number}.json`), JSON.stringify(file));
  }
  return dir;
}

function pullOf(number, ids, isFaulty) {
  const commit_id = ids[`seen ${number}`];
  const at = (line) => ({ path: `src/part${number}.ts`, line, commit_id, diff_hunk: '' });
  const repo = { full_name: 'acme/shop' };
  return pullFile({
    number,
    pull: {
      head: { sha: ids[`fixed ${number}`], ref: `part${number}`, repo },
      base: { sha: ids[`merged ${number - 1}`], ref: 'main', repo },
    },
    reviews: [review('maya', '', { state: 'APPROVED', commit_id: ids[`fixed ${number}`] })],
    review_comments: isFaulty
      ? [
          inline('alpha[bot]', CATCH, at(9)),
          inline('maya', CATCH, at(9)),
          inline('maya', MISS, at(3)),
        ]
      : [],
  });
}
