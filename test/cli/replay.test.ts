import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { gather, mine } from '../../src/index.js';
import { replay } from '../../src/pipeline/replay/replay.js';
import { summarise } from '../../src/pipeline/replay/summary.js';
import { createContext } from '../../src/workspace/context.js';
import { compareByTags } from '../support/audit-cases.js';
import { runCli, startCli } from '../support/cli.js';
import { inline, pullFile } from '../support/pull-files.js';
import {
  CONFIG,
  commitAll,
  MISS,
  USUAL_RULES,
  writeHistory,
  writePulls,
} from '../support/replay/history.js';
import { scratchDir, unignoredFiles, writeFiles } from '../support/scratch.js';

const SCRIPT = fileURLToPath(new URL('../support/replay/reviewer.cjs', import.meta.url));
const REVIEWER = ['--', process.execPath, SCRIPT];

/** A checkout and a workspace with its audits. `edit` may change the PRs before they are imported. */
async function setUp(folder, size, edit = () => {}) {
  const { checkout, pulls, prs, ids } = writeHistory(folder, size);
  edit(pulls);
  writePulls(prs, pulls);
  const [dir, log] = [join(folder, 'workspace'), join(folder, 'log')];
  writeFiles(dir, { 'reviewgap.config.json': CONFIG });
  await gather({ dir, offline: true, from: prs });
  await mine({ dir, offline: true, repos: pulls.map(({ repo }) => repo), since: '2020-01-01' });
  function start(rules, args, env = {}) {
    writeFileSync(log, '');
    writeFileSync(join(checkout, 'AGENTS.md'), rules);
    const options = { cwd: checkout, env: { REVIEW_LOG: log, ...env } };
    return startCli(['replay', '--dir', dir, '--offline', ...args], options);
  }
  const runs = () =>
    readFileSync(log, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const tryRules = (rules, ...args) =>
    start(rules, ['--with', 'AGENTS.md', ...args, ...REVIEWER]).done;
  return { dir, checkout, ids, start, runs, tryRules };
}

const filesOf = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((path) => [path, statSync(join(dir, path))])
    .filter(([path, stats]) => stats.isFile() && path !== 'AGENTS.md')
    .map(([path, { size, mtimeMs }]) => [path, size, mtimeMs]);

describe('on seven PRs with a miss and a catch each, and a clean one', () => {
  const HELPFUL = `${USUAL_RULES}Look for races, as in https://github.com/acme/shop/pull/7#discussion_r1.\n`;
  const folder = mkdtempSync(join(tmpdir(), 'reviewgap test '));
  const team = {};
  beforeAll(async () => {
    Object.assign(team, await setUp(folder, { faulty: 7 }));
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it('lists the cases and the runs, and runs nothing', async () => {
    const { stdout } = await team.tryRules(HELPFUL, '--list', '--repeats', '2', '--no-cache');
    expect(stdout).toContain(
      '15 cases: 13 ready, 0 unavailable and 2 left out.\nThey take 28 runs',
    );
    expect(stdout).toContain(
      `miss       ${team.ids['seen 3'].slice(0, 7)}  https://github.com/acme/shop/pull/3#`,
    );
    expect(team.runs()).toEqual([]);
  });

  it('finds that a rule helps, without the PR that it cites, and changes no file of the user', async () => {
    const watched = [team.checkout, join(team.dir, 'audits')];
    const before = watched.map(filesOf);
    const result = await team.tryRules(HELPFUL, '--json', '--fail-on', 'worse');
    expect(result.code).toBe(0);
    expect(result.json()).toEqual({
      cases: { total: 15, run: 13, unavailable: 0, failed: 0, left_out: 2 },
      control: { caught: 0, of: 6, kept: 6, findings_per_pr: 6 / 7 },
      candidate: { caught: 6, of: 6, kept: 6, findings_per_pr: 12 / 7 },
      gained: [1, 2, 3, 4, 5, 6].map((number) =>
        expect.objectContaining({ pr: `acme/shop#${number}`, text: MISS }),
      ),
      lost: [],
      verdict: 'better',
    });
    expect(watched.map(filesOf)).toEqual(before);
    expect(unignoredFiles(team.dir).filter((path) => path.startsWith('data/replay'))).toEqual([]);

    const { stdout } = await team.tryRules(HELPFUL);
    expect(team.runs()).toEqual([]);
    expect(stdout).toContain(
      'With this change the reviewer raised 6 of 6 past misses, against 0 without. It lost none of 6 past catches, and made 0.9 more comments a PR.',
    );
    expect(stdout).toMatch(
      /\| \[acme\/shop#1\]\S+ \| The `sessions` map is read .* \| Data race: /,
    );
    expect(stdout).toContain(
      '2 cases are left out, because the new rules cite the PR: [acme/shop#7]',
    );
  });

  it('finds that a rule harms', async () => {
    const result = await team.tryRules('Be brief.\n', '--json', '--fail-on', 'worse');
    expect(result.code).toBe(1);
    expect(result.json()).toMatchObject({
      verdict: 'worse',
      control: { kept: 7 },
      candidate: { kept: 0 },
      gained: [],
    });
    expect(result.json().lost).toHaveLength(7);
  });

  it('finds that a rule changes nothing, and pays for the control once', async () => {
    await team.tryRules('Be brief.\n');
    const rules = `${USUAL_RULES}Be kind.\n`;
    expect((await team.tryRules(rules, '--json')).json()).toMatchObject({
      verdict: 'no-change',
      gained: [],
      lost: [],
    });
    expect(team.runs().map((run) => run.rules)).toEqual(Array(8).fill(rules));
  });

  it('gives a flood of comments no credit', async () => {
    const result = await team.tryRules(`${USUAL_RULES}Flag every line.\n`, '--json');
    expect(result.code).toBe(0);
    expect(result.json()).toMatchObject({
      verdict: 'worse',
      candidate: { caught: 0, findings_per_pr: 13 },
    });
  });

  it('narrows the misses to a topic, and keeps the other cases', async () => {
    const list = (...args) => team.start('', ['--list', '--json', ...args]).done;
    expect((await list('--topic', 'concurrency')).json()).toMatchObject({
      cases: { total: 15 },
      runs: 8,
    });
    expect((await list('--topic', 'logging')).json().error.code).toBe('no-cases');
    expect((await list('--until', '2021-01-01')).json().error.code).toBe('no-cases');
  });

  it.each([
    [USUAL_RULES, [], 2, 'AGENTS.md is the same in the working tree and at HEAD'],
    [
      'New.\n',
      ['--max-runs', '3', '--no-cache'],
      1,
      'needs 16 runs of the reviewer, and the cap is 3',
    ],
    ['New.\n', ['--judge', 'command'], 2, '--judge-command node'],
    ['New.\n', ['CLAUDE.md'], 2, '"CLAUDE.md" belongs to no option'],
  ])('stops before any run on %j with %j', async (rules, args, code, message) => {
    expect(await team.tryRules(rules, ...args)).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
    expect(team.runs()).toEqual([]);
  });
});

it('shows a reviewer that looks for the answers no later commit, remote or token', async () => {
  const folder = scratchDir({
    'spy.cjs': `
      const { spawnSync } = require('node:child_process');
      const { readFileSync, writeFileSync } = require('node:fs');
      const git = (...args) => spawnSync('git', args, { encoding: 'utf8' }).stdout;
      const { env } = process;
      writeFileSync(env.REVIEW_LOG, JSON.stringify({
        everything: git('cat-file', '--batch-all-objects', '--batch') + git('log', '--all', '--reflog'),
        config: git('config', '--list'),
        pr: JSON.parse(readFileSync(env.RB_PR_JSON)),
        env,
      }));
      writeFileSync(env.RB_OUT, '{"findings": []}');`,
  });
  const { start, runs, ids, checkout } = await setUp(folder, { faulty: 1, clean: 0 });
  const env = {
    GH_TOKEN: 'a-secret-token',
    INPUT_TOKEN: 'a-secret-token',
    GITHUB_WORKSPACE: checkout,
    GIT_DIR: join(checkout, '.git'),
  };
  const result = await start('', ['--json', '--', process.execPath, '../spy.cjs'], env).done;
  expect(result.json()).toMatchObject({
    control: null,
    candidate: { caught: 0, of: 1 },
    verdict: 'too-few-to-tell',
  });

  const [seen] = runs();
  expect(seen.everything).toContain('seen 1');
  expect(seen.everything).not.toMatch(/fixed 1|mended|today/);
  expect(seen.config).not.toMatch(/remote|credential/);
  expect(
    Object.values(seen.env).filter(
      (value) => /a-secret-token/.test(value) || value.includes(checkout),
    ),
  ).toEqual([]);
  const [base, head] = [ids['merged 0'], ids['seen 1']];
  expect(seen.env).toMatchObject({
    RB_NWO: 'acme/shop',
    RB_PR_NUMBER: '1',
    RB_BASE: base,
    RB_HEAD: head,
    RB_ATTEMPT: '1',
  });
  expect(seen.pr).toEqual({
    ...{ repo: 'https://github.com/acme/shop', pr_number: 1, base, head, nwo: 'acme/shop' },
    ...{ title: 'Page through orders', body: 'Loads every page of orders.' },
  });
});

it('counts a lost commit, a crash, a timeout and unreadable output apart, and skips a fork', async () => {
  const team = await setUp(scratchDir(), { faulty: 6, clean: 0 }, (pulls) => {
    pulls[0].review_comments = ['alpha[bot]', 'maya'].map((login) =>
      inline(login, login === 'maya' ? MISS : 'Rename this constant.', {
        commit_id: 'f'.repeat(40),
      }),
    );
    Object.assign(pulls[5].pull, {
      merged_at: null,
      head: { ...pulls[5].pull.head, repo: { full_name: 'eve/shop' } },
    });
  });
  const rules = `${USUAL_RULES}Look for races. Crash on 2. Stammer on 3. Hang on 4.\n`;
  const result = await team.tryRules(rules, '--json', '--timeout', '8s');
  expect(result.code).toBe(1);
  expect(result.json()).toMatchObject({
    cases: { total: 9, run: 2, unavailable: 1, failed: 6, left_out: 0 },
    control: { caught: 0, of: 1, kept: 1 },
    candidate: { caught: 1, of: 1, kept: 1 },
  });
  for (const said of [
    'Skipped 1 unmerged PR',
    'exited with code 3',
    'not valid JSON',
    'did not finish in 8s',
  ]) {
    expect(result.stderr).toContain(said);
  }
  // The three failed runs are to be made again, with the fork's two.
  expect((await team.tryRules(rules, '--list', '--json', '--forks')).json()).toMatchObject({
    runs: 10,
    cached_runs: 5,
  });
});

it.each(['SIGINT', 'SIGKILL'])('goes on where it stopped after %s', async (signal) => {
  const team = await setUp(scratchDir(), { faulty: 2, clean: 0 });
  const rules = `${USUAL_RULES}Look for races. Hang on 2.\n`;
  const args = ['--with', 'AGENTS.md', '--concurrency', '1', '--json', ...REVIEWER];
  const first = team.start(rules, args, { TMPDIR: scratchDir() });
  await vi.waitFor(() => expect(team.runs()).toHaveLength(4), 90_000);
  const hanging = team.runs()[3];
  first.child.kill(signal);
  await first.done;
  if (signal === 'SIGKILL') process.kill(hanging.pid);
  else expect(existsSync(hanging.cwd)).toBe(false);

  const second = await team.start(rules, args, { AWAKE: '1' }).done;
  expect(second.json()).toMatchObject({ cases: { run: 4, failed: 0 }, candidate: { caught: 2 } });
  expect(team.runs()).toMatchObject([{ pr: '2', rules }]);
});

it('lets no older run stand in for one that fails under --no-cache', async () => {
  const team = await setUp(scratchDir(), { faulty: 1, clean: 0 });
  const run = (args, env) => team.start(USUAL_RULES, [...args, ...REVIEWER], env).done;
  expect((await run([])).code).toBe(0);
  const broken = await run(['--no-cache'], { REVIEW_LOG: team.checkout });
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringContaining('**2 cases failed**') });
  expect((await run(['--list', '--json'])).json().cached_runs).toBe(0);
});

it('scores with the chosen judge, which sees no arm, and fails a case that it cannot judge', async () => {
  const { dir, checkout } = await setUp(scratchDir(), { faulty: 2, clean: 0 });
  const env = { ...process.env, REVIEW_LOG: join(dir, 'log') };
  const context = { ...createContext({ dir, offline: true }), cwd: checkout, env };
  const asked = [];
  const judge = {
    identity: { name: 'generous', model: null, version: '1' },
    async compare(evidence) {
      asked.push(evidence);
      if (evidence.pr === 'acme/shop#2') throw new Error('Out of credit.');
      const match = { answer: 'yes', confidence: 1, reason: '', ids: ['finding-1'] };
      const { comments } = compareByTags(evidence);
      return { comments: comments.map((labels) => ({ ...labels, match })), shared: [] };
    },
  };
  writeFileSync(join(checkout, 'AGENTS.md'), `${USUAL_RULES}Be kind.\n`);
  const options = { with: ['AGENTS.md'], repeats: 2, command: REVIEWER.slice(1), judge };
  expect(summarise(await replay(context, options))).toMatchObject({
    cases: { total: 4, run: 2, failed: 2 },
    control: { caught: 1, of: 1, kept: 1 },
  });
  expect(asked.filter(({ pr }) => pr === 'acme/shop#1')).toEqual(Array(4).fill(asked[0]));
});

it("takes the cases of the checkout's own repository, among several", async () => {
  const folder = scratchDir();
  const team = await setUp(folder, { faulty: 1, clean: 0 }, (pulls) => {
    const review_comments = [inline('alpha[bot]', 'Rename this constant.'), inline('maya', MISS)];
    pulls.push(pullFile({ repo: 'acme/other', number: 2, review_comments }));
  });
  const list = async (...args) => (await team.start('', ['--list', '--json', ...args]).done).json();
  expect((await list()).list.map(({ pr }) => pr)).toEqual(['acme/shop#1', 'acme/shop#1']);
  commitAll(join(folder, 'unrelated'), [{ name: 'root' }]);
  expect((await list('--checkout', '../unrelated')).error.message).toContain('a clone of none');
});

it('says what is missing outside a checkout, and without a reviewer', async () => {
  const cwd = scratchDir();
  const run = (...args) => runCli(['replay', '--offline', ...args], { cwd });
  expect(await run('--list')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--checkout'),
  });
  expect(await run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No reviewer was named'),
  });
  expect(readdirSync(cwd)).toEqual([]);
});
