import { expect, test } from 'vitest';
import { ensurePull, gather } from '../../src/pipeline/gather.js';
import { openPulls } from '../../src/pipeline/stored-pulls.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH, storedRecords } from '../support/github/stored.js';
import { comment, pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const { since } = MARCH;
const onePullEach = (repos) => repos.map((repo) => pullFile({ repo }));
const ACME = ['acme/shop', 'acme/shop-docs', 'acme/.github', 'other/shop'];

test.each([
  [{}, ['acme/.github', 'acme/shop', 'acme/shop-docs']],
  [{ include: ['SHOP*'] }, ['acme/shop', 'acme/shop-docs']],
  [{ exclude: ['acme/*-docs', '.*'] }, ['acme/shop']],
  [{ include: ['shop'], repos: ['other/shop', 'ACME/Shop'] }, ['acme/shop', 'other/shop']],
])('--org with %o gathers %o', async (options, repos) => {
  const github = await startGitHub({ pulls: onePullEach(ACME) });
  for (const context of [contextAt(github), contextAt(github, { env: { PATH: '' } })]) {
    expect(await gather(context, { org: 'Acme', since, ...options })).toMatchObject({
      repos,
      fetched: repos.length,
    });
  }
});

test('many small repositories share their requests', async () => {
  const repos = Array.from({ length: 110 }, (_, index) => `acme/service-${index}`);
  const context = contextAt(await startGitHub({ pulls: onePullEach(repos) }));
  const first = await gather(context, { org: 'acme', since });
  expect(first.fetched).toBe(110);
  expect(first.requests).toBeLessThanOrEqual(15);
});

test('the configuration names the repositories when no flag does', async () => {
  const dir = scratchDir({
    'reviewgap.config.json': { org: 'acme', exclude: ['shop*'], repos: ['other/shop'] },
  });
  const context = contextAt(await startGitHub({ pulls: onePullEach(ACME) }), { dir });
  expect((await gather(context, { since })).repos).toEqual(['acme/.github', 'other/shop']);
  expect((await gather(context, MARCH)).repos).toEqual(['acme/shop']);
});

test('a repository that cannot be read is named, and the rest go on', async () => {
  const context = contextAt(await startGitHub({ pulls: onePullEach(ACME) }));
  expect(await gather(context, { repos: ['acme/secret', 'acme/shop'], since })).toMatchObject({
    fetched: 1,
    missing: { repos: [{ repo: 'acme/secret', reason: expect.stringContaining('was not found') }] },
  });
});

test('a repository that its organisation no longer lists is not dropped in silence', async () => {
  const github = await startGitHub({ pulls: onePullEach(ACME) });
  const context = contextAt(github);
  await gather(context, { org: 'acme', repos: ['other/shop'], since });
  github.pulls = github.pulls.filter(({ repo }) => repo !== 'acme/shop');
  await gather(context, { org: 'acme', since });
  await gather(context, { org: 'acme', exclude: ['shop'], since });
  await gather(context, { org: 'acme', since: '2026-03-10' });
  expect(context.said.filter((text) => text.includes('left out'))).toEqual([
    expect.stringMatching(/^acme\/shop is left out/),
  ]);
});

async function afterRename() {
  const github = await startGitHub({
    pulls: [pullFile({ issue_comments: [comment('reviewer-a', 'Hello')] })],
  });
  const context = contextAt(github);
  await gather(context, MARCH);
  github.pulls[0].repo = 'acme/store';
  github.renamed = { 'acme/shop': 'acme/store' };
  return { github, context };
}

test.each(['acme/shop', 'acme/store'])(
  'a renamed repository keeps its history, asked for as %s',
  async (name) => {
    const { context } = await afterRename();
    expect(await gather(context, { repos: [name], since })).toMatchObject({
      repos: ['acme/store'],
      fetched: 0,
      unchanged: 1,
    });
    const pulls = await openPulls(context);
    expect(await pulls.list()).toMatchObject([{ repo: 'acme/store', number: 1 }]);
    expect(await pulls.classified({ repo: 'acme/shop', number: 1 })).toMatchObject({
      pr: 'acme/store#1',
      items: [{ text: 'Hello' }],
    });
    await pulls.close();
  },
);

test('a new repository with a former name does not inherit its PRs', async () => {
  const { github, context } = await afterRename();
  github.pulls.push(pullFile({ pull: { title: 'Start again' } }));
  await gather(context, MARCH);
  await gather(context, { org: 'acme', since });
  expect(await storedRecords(context)).toMatchObject([
    { repo: 'acme/shop', title: 'Start again', issue_comments: [] },
    { repo: 'acme/store', issue_comments: [{ gone: false }] },
  ]);
});

test('a workspace serves one host, which it remembers but does not trust with the token', async () => {
  const github = await startGitHub({ pulls: [pullFile()] });
  const context = contextAt(github);
  await gather(context, MARCH);
  const elsewhere = { ...context, apiUrl: 'http://127.0.0.2:1' };
  await expect(gather(elsewhere, MARCH)).rejects.toThrow('holds PRs from 127.0.0.1, not 127.0.0.2');

  github.requests.length = 0;
  expect(await gather({ ...context, apiUrl: undefined }, MARCH)).toMatchObject({ unchanged: 1 });
  expect(github.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('ensurePull fetches one PR, brings it up to date, and falls back on the store', async () => {
  const github = await startGitHub({ pulls: [pullFile(), pullFile({ number: 2 })] });
  const context = contextAt(github);
  const offline = { ...context, offline: true };
  const pasted = { repo: 'ACME/shop', number: 2, host: 'github.com' };
  const ref = { repo: 'acme/shop', number: 2 };
  await expect(ensurePull(offline, pasted)).rejects.toThrow('is not stored, and --offline');
  await expect(ensurePull(context, { ...ref, number: 9 })).rejects.toThrow(
    'acme/shop#9 was not found',
  );

  expect(await ensurePull(context, pasted)).toEqual(ref);
  github.pulls[1].pull.title = 'Retitled';
  await ensurePull(context, pasted);
  expect(await storedRecords(context)).toMatchObject([{ number: 2, title: 'Retitled' }]);

  github.fault = () => ({ status: 429, headers: { 'retry-after': 9000 } });
  expect(await ensurePull(offline, pasted)).toEqual(ref);
  expect(await ensurePull(context, pasted)).toEqual(ref);
  expect(context.said).toEqual([expect.stringContaining('Using the stored copy of acme/shop#2')]);
});
