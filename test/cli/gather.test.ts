import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub, TOKEN } from '../support/github/server.js';
import { manyPulls, storedRecords } from '../support/github/stored.js';
import { byFileName, inline, pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const MARCH = ['--repo', 'acme/shop', '--since', '2026-03-01', '--until', '2026-03-19'];

async function setUp(pulls) {
  const github = await startGitHub({ pulls });
  const dir = scratchDir();
  const start = (args, env) =>
    startCli(['gather', '--dir', dir, ...args], { cwd: dir, env: { ...github.env, ...env } });
  return { github, dir, start, run: (...args) => start(...args).done };
}

function integrityOf(dir) {
  const db = new Database(join(dir, 'data', 'reviewgap.db'));
  const result = db.pragma('integrity_check', { simple: true });
  db.close();
  return result;
}

test('sums up a gather, tells of an unknown bot, and keeps the token to itself', async () => {
  const { github, dir, run } = await setUp([
    pullFile({ review_comments: [inline('house-bot[bot]', 'This loop never ends.')] }),
  ]);
  const headers = {
    'x-ratelimit-limit': 5000,
    'x-ratelimit-remaining': 4990,
    'x-ratelimit-reset': 3600,
    'x-ratelimit-resource': 'graphql',
  };
  github.fault = async (_request, answer) => ({ ...(await answer()), headers });
  const { code, stdout, stderr } = await run([...MARCH, '--debug']);
  expect(code).toBe(0);
  expect(stdout.split('\n')).toEqual([
    '1 PR closed in acme/shop from 2026-03-01 to 2026-03-19: 1 fetched, 0 unchanged, 0 failed.',
    '2 requests; 4,990 of 5,000 points left until 01:00 UTC.',
    'Next, with the same --dir: reviewgap report',
    '',
  ]);
  expect(stderr).toMatch(/warning: house-bot\[bot\] .*customAgents/);
  const files = readdirSync(join(dir, 'data')).map((name) => readFileSync(join(dir, 'data', name)));
  expect([stdout, stderr, ...files].join()).not.toContain(TOKEN);
  expect((await run([...MARCH, '--json'])).json()).toEqual({
    listed: 1,
    fetched: 0,
    unchanged: 1,
    failed: 0,
    requests: 1,
  });
});

test('a period with no PRs says so', async () => {
  const { run } = await setUp([pullFile()]);
  const { code, stdout } = await run([
    '--repo',
    'acme/shop',
    '--since',
    '2025-01-01',
    '--until',
    '2025-01-31',
  ]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringContaining('No PRs closed in acme/shop from 2025-01-01 to 2025-01-31'),
  ]);
});

test('what could not be gathered is named, and the exit is 1', async () => {
  const { run } = await setUp([pullFile()]);
  const { code, stdout, stderr } = await run([...MARCH, '--repo', 'acme/shpo']);
  expect([code, stdout]).toEqual([1, expect.stringContaining('Incomplete')]);
  expect(stdout).toContain('1 PR closed in 1 of 2 repositories');
  expect(stderr).toContain('acme/shpo was not found');

  const from = scratchDir({ ...byFileName([pullFile()]), 'broken.json': '{' });
  const imported = await runCli(['gather', '--offline', '--from', from, '--dir', scratchDir()]);
  expect(imported).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('1 imported'),
    stderr: expect.stringContaining('broken.json'),
  });
});

test.each([
  [['--repo', 'acme/shop', '--since', 'soon'], {}, 2, '"soon" is not a period'],
  [['--repo', 'shop'], {}, 2, '"shop" is not a repository'],
  [[], {}, 2, 'No repository was named'],
  [['--include', 'shop'], {}, 2, 'Add --org'],
  [['--org', 'acme', '--include', 'nothing'], {}, 2, 'The globs leave none'],
  [[...MARCH, '--max-wait', 'long'], {}, 2, '--max-wait "long" is not a duration'],
  [[...MARCH, '--offline'], {}, 2, '--offline forbids'],
  [['--from', 'nowhere'], {}, 2, 'there is no such folder'],
  [['--repo', 'acme/shpo'], {}, 1, 'The repository acme/shpo was not found'],
  [['--org', 'acem'], {}, 1, 'The organisation or user acem was not found'],
  [MARCH, { GH_TOKEN: 'expired' }, 1, 'refused the token from GH_TOKEN'],
])('%j with %j exits %i: %s', async (args, env, code, message) => {
  const result = await (await setUp([pullFile()])).run(args, env);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).toMatch(/^error: .*\n(.*\n)?$/);
});

test.each(['SIGKILL', 'SIGINT'])(
  'after %s the database is sound, and the next run goes on',
  async (signal) => {
    const { github, dir, start, run } = await setUp(manyPulls(200));
    const { child, done } = start(MARCH);
    const countStored = async () => (await storedRecords(contextAt(undefined, { dir }))).length;
    // The sixth request is never answered, so the run cannot end by itself.
    await new Promise((reached) => {
      github.fault = () =>
        github.requests.length === 6 ? new Promise(() => reached()) : undefined;
    });
    await expect.poll(countStored, { timeout: 20_000 }).toBeGreaterThan(0);
    child.kill(signal);
    expect((await done).signal).toBe(signal);
    github.fault = undefined;
    expect(integrityOf(dir)).toBe('ok');
    const kept = await countStored();
    expect(kept).toBeLessThan(200);
    expect((await run([...MARCH, '--json'])).json()).toMatchObject({
      fetched: 200 - kept,
      unchanged: kept,
      failed: 0,
    });
  },
);

test('two runs at once both finish, and store each PR once', async () => {
  const { dir, run } = await setUp(manyPulls(150));
  const runs = await Promise.all([run([...MARCH, '--json']), run([...MARCH, '--json'])]);
  expect(runs.map((each) => [each.code, each.json().listed])).toEqual([
    [0, 150],
    [0, 150],
  ]);
  expect(integrityOf(dir)).toBe('ok');
  expect(await storedRecords(contextAt(undefined, { dir }))).toHaveLength(150);
});
