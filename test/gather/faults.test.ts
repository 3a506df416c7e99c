import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { gather } from '../../src/pipeline/gather.js';
import { typedError } from '../support/github/connection.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import {
  countsOf,
  MARCH,
  manyPulls,
  pullsAskedIn,
  storedRecords,
} from '../support/github/stored.js';
import { comment, commit, sha } from '../support/pull-files.js';

const BAD_GATEWAY = { status: 502, body: '<h1>Bad Gateway</h1>' };
const SPENT = {
  headers: { 'x-ratelimit-remaining': 0, 'retry-after': 1800 },
  body: { errors: [{ type: 'RATE_LIMITED' }] },
};

const withComments = (count) => ({
  issue_comments: Array.from({ length: count }, () => comment('reviewer-a', 'Hello')),
});
const batchSizes = (github) =>
  github.requests.map((request) => pullsAskedIn(request).length).filter(Boolean);

test('batches shrink on a timeout, and grow back when it passes', async () => {
  const github = await startGitHub({ pulls: manyPulls(400) });
  github.fault = (request) =>
    batchSizes(github).length <= 8 && pullsAskedIn(request).length > 6 ? BAD_GATEWAY : undefined;
  expect(await gather(contextAt(github), MARCH)).toMatchObject({ fetched: 400, failed: 0 });
  const sizes = batchSizes(github);
  expect(sizes[0]).toBe(25);
  expect(Math.min(...sizes.slice(0, 8))).toBeLessThanOrEqual(6);
  expect(Math.max(...sizes.slice(8))).toBe(25);
});

test('a PR that times out even alone is read in shorter pages', async () => {
  const github = await startGitHub({ pulls: manyPulls(1, () => withComments(50)) });
  github.fault = ({ body }) =>
    body.query.includes('comments(first: 100') ? BAD_GATEWAY : undefined;
  const context = contextAt(github);
  await gather(context, MARCH);
  expect((await storedRecords(context))[0].issue_comments).toHaveLength(50);
});

test('faults of every kind leave the same data as none', async () => {
  const pulls = manyPulls(60, (number) => withComments(number % 20 === 0 ? 120 : 1));
  const clean = contextAt(await startGitHub({ pulls }));
  await gather(clean, MARCH);

  const github = await startGitHub({ pulls });
  github.fault = async (_request, answer) => {
    const turn = github.requests.length % 6;
    if (turn !== 5) return [undefined, BAD_GATEWAY, undefined, 'drop'][turn];
    const { body } = await answer();
    return {
      body: {
        data: { ...body.data, q0: { ...body.data.q0, reviews: null } },
        errors: [{ type: 'RESOURCE_LIMITS_EXCEEDED', path: ['q0', 'reviews'] }],
      },
    };
  };
  const faulty = contextAt(github);
  expect(await gather(faulty, MARCH)).toMatchObject({ fetched: 60, failed: 0 });
  expect(await storedRecords(faulty)).toEqual(await storedRecords(clean));
});

test.each([
  [
    'GraphQL',
    undefined,
    ({ body }) =>
      body.query.includes('after: "100"') && {
        body: { errors: [{ type: 'RESOURCE_LIMITS_EXCEEDED' }] },
      },
  ],
  [
    'REST',
    { env: { PATH: '' } },
    ({ url }) => url.searchParams.get('page') === '2' && { status: 422, body: {} },
  ],
])(
  'by %s, a PR whose second page fails is not stored, and is fetched next time',
  async (_route, more, fault) => {
    const github = await startGitHub({
      pulls: manyPulls(3, (number) => withComments(number === 2 ? 101 : 1)),
    });
    github.fault = (request) => fault(request) || undefined;
    const context = contextAt(github, more);
    const result = await gather(context, MARCH);
    expect(countsOf(result)).toEqual({ listed: 3, fetched: 2, unchanged: 0, failed: 1 });
    expect(result.missing.pulls).toMatchObject([{ pr: 'acme/shop#2' }]);
    expect(await storedRecords(context)).toMatchObject([{ number: 1 }, { number: 3 }]);

    github.fault = undefined;
    expect(countsOf(await gather(context, MARCH))).toEqual({
      listed: 3,
      fetched: 1,
      unchanged: 2,
      failed: 0,
    });
    expect((await storedRecords(context))[1].issue_comments).toHaveLength(101);
  },
);

test.each([
  ['an error', () => Promise.reject(typedError('FORBIDDEN', 'Not accessible.')), 'Not accessible.'],
  ['a null with no error', () => null, 'reviews: expected object'],
])('%s in place of a list is never read as an empty list', async (_name, reviews, reason) => {
  const github = await startGitHub({
    pulls: manyPulls(1),
    resolvers: { PullRequest: { reviews } },
  });
  const context = contextAt(github);
  expect((await gather(context, MARCH)).missing.pulls[0].reason).toContain(reason);
  expect(await storedRecords(context)).toEqual([]);
});

test.each([
  ['GraphQL', undefined],
  ['REST', { env: { PATH: '' } }],
])('by %s, a PR whose diff is too large is stored with its files unknown', async (_route, more) => {
  const message = 'Server Error: Sorry, this diff is taking too long to generate.';
  const github = await startGitHub({
    pulls: manyPulls(1, () => withComments(2)),
    resolvers: { PullRequest: { files: () => null } },
    routes: {
      'GET /repos/acme/shop/pulls/1/files': () => ({ status: 422, body: { message } }),
    },
  });
  const context = contextAt(github, more);
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 1, failed: 0 });
  expect(await storedRecords(context)).toMatchObject([{ files: null, issue_comments: [{}, {}] }]);
});

test('files that an error left out fail the PR', async () => {
  const files = () => Promise.reject(typedError('RESOURCE_LIMITS_EXCEEDED'));
  const github = await startGitHub({ pulls: manyPulls(1), resolvers: { PullRequest: { files } } });
  expect(await gather(contextAt(github), MARCH)).toMatchObject({ fetched: 0, failed: 1 });
});

test('a null among the commits is passed over, but one among the comments fails the PR', async () => {
  const nodes = (source) => [null, ...source.nodes()];
  const pulls = manyPulls(1, () => ({ commits: [commit(sha(1))] }));
  const github = await startGitHub({ pulls, resolvers: { IssueCommentConnection: { nodes } } });
  const context = contextAt(github);
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 0, failed: 1 });

  github.resolvers = { PullRequestCommitConnection: { nodes } };
  await gather(context, MARCH);
  expect(await storedRecords(context)).toMatchObject([{ commits: [{ sha: sha(1) }] }]);
});

test('after a secondary limit, queries go one at a time', async () => {
  const github = await startGitHub({ pulls: manyPulls(80) });
  github.fault = async () => {
    if (github.requests.length === 1) return { status: 403, headers: { 'retry-after': 1 } };
    await sleep(50);
  };
  expect(await gather(contextAt(github), MARCH)).toMatchObject({ fetched: 80 });
  expect(github.peakInFlight).toBe(1);
});

test('a run ends when every query goes wrong, without trying every PR', async () => {
  const github = await startGitHub({ pulls: manyPulls(90) });
  const errors = [{ message: 'Something went wrong while executing your query.' }];
  github.fault = (request) => (pullsAskedIn(request).length > 0 ? { body: { errors } } : undefined);
  expect(await gather(contextAt(github), MARCH)).toMatchObject({ fetched: 0, failed: 90 });
  expect(github.requests.length).toBeLessThan(90);
});

test('without a token, a spent limit says that a token raises it', async () => {
  const github = await startGitHub({ fault: () => ({ ...SPENT, status: 403 }) });
  await expect(gather(contextAt(github, { env: { PATH: '' } }), MARCH)).rejects.toMatchObject({
    hint: expect.stringContaining('A token raises the limit. Set GH_TOKEN'),
  });
});

test('a failed PR that has since been deleted is no longer missing', async () => {
  const github = await startGitHub({
    pulls: manyPulls(2),
    resolvers: { PullRequest: { reviews: () => null } },
  });
  const context = contextAt(github);
  await gather(context, MARCH);
  Object.assign(github, { pulls: github.pulls.slice(1), resolvers: {} });
  expect(countsOf(await gather(context, MARCH))).toEqual({
    listed: 1,
    fetched: 1,
    unchanged: 0,
    failed: 0,
  });
});

test('a limit longer than --max-wait ends the run, and the next goes on from there', async () => {
  const github = await startGitHub({ pulls: manyPulls(90) });
  github.fault = () => (github.requests.length > 3 ? SPENT : undefined);
  const context = contextAt(github);
  const cut = await gather(context, { ...MARCH, maxWait: '10m' });
  expect(cut.fetched).toBeGreaterThan(0);
  expect(countsOf(cut)).toEqual({
    listed: 90,
    fetched: cut.fetched,
    unchanged: 0,
    failed: 90 - cut.fetched,
  });
  expect(cut.missing.pulls[0].reason).toContain('rate limit lasts another 30m');
  expect(cut.hints).toEqual([expect.stringContaining('--max-wait 31m')]);

  github.fault = undefined;
  expect(await gather(context, MARCH)).toMatchObject({
    fetched: cut.failed,
    unchanged: cut.fetched,
  });
});

test('a list that fails halfway leaves its period ungathered', async () => {
  const github = await startGitHub({ pulls: manyPulls(120) });
  github.fault = () => (github.requests.length > 1 ? SPENT : undefined);
  const context = contextAt(github);
  await expect(gather(context, { ...MARCH, maxWait: 0 })).rejects.toMatchObject({
    code: 'rate-limited',
  });
  github.fault = undefined;
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 120 });
});
