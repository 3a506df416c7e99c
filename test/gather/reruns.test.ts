import { expect, test } from 'vitest';
import { gather } from '../../src/pipeline/gather.js';
import { openPulls } from '../../src/pipeline/stored-pulls.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import {
  countsOf,
  MARCH,
  manyPulls,
  pullsAskedIn,
  storedRecords,
} from '../support/github/stored.js';
import { at, byFileName, comment, inline, pullFile, replyTo } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const HOUR = 60;
const closedAt = (minutes) => ({
  pull: { closed_at: at(minutes), merged_at: at(minutes), updated_at: at(minutes) },
});
const hourly = (count) => manyPulls(count, (number) => closedAt(number * HOUR));
const TOKENLESS = { env: { PATH: '' } };

async function gatheredOnce(pulls, more, options = MARCH) {
  const github = await startGitHub({ pulls });
  const context = contextAt(github, more);
  const first = await gather(context, options);
  github.requests.length = 0;
  return { github, context, first };
}

async function keysOf(context, scope) {
  const pulls = await openPulls(context);
  return pulls.list(scope).finally(pulls.close);
}

test('stores what closed in the period, merged or not, and nothing else', async () => {
  const pulls = [
    pullFile({ number: 1, pull: { closed_at: '2026-02-28T23:59:59Z' } }),
    pullFile({ number: 2, pull: { closed_at: '2026-03-01T00:00:00Z' } }),
    pullFile({ number: 3, pull: { merged_at: null } }),
    pullFile({ number: 4, pull: { state: 'open', closed_at: null, merged_at: null } }),
    pullFile({ number: 5, pull: { closed_at: '2026-03-03T00:00:00Z', updated_at: at(9000) } }),
  ];
  const { context } = await gatheredOnce(pulls, {}, { ...MARCH, until: '2026-03-02' });
  expect(await storedRecords(context)).toMatchObject([
    { number: 2, merged: true },
    { number: 3, merged: false },
  ]);
});

test('a period of 1,250 PRs is stored whole, with two queries in flight at most', async () => {
  const { github, context, first } = await gatheredOnce(manyPulls(1250, closedAt));
  expect(countsOf(first)).toEqual({ listed: 1250, fetched: 1250, unchanged: 0, failed: 0 });
  expect(first.requests).toBeLessThan(80);
  expect(await keysOf(context)).toHaveLength(1250);
  expect(github.peakInFlight).toBeLessThanOrEqual(2);
});

test('a second run takes one request, and a late retro changes the key though not the head', async () => {
  const { github, context } = await gatheredOnce(hourly(150));
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 0, unchanged: 150, requests: 1 });

  const [before] = await keysOf(context);
  github.pulls[0].issue_comments.push(comment('reviewer-a', 'Retro'));
  github.pulls[0].pull.updated_at = at(200 * HOUR);
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 1, unchanged: 149, requests: 2 });
  const [after] = await keysOf(context);
  expect(after.head_sha).toBe(before.head_sha);
  expect(after.fingerprint).not.toBe(before.fingerprint);
});

test('an update that changes nothing that is stored keeps the key', async () => {
  const { github, context } = await gatheredOnce([pullFile()]);
  const before = await keysOf(context);
  github.pulls[0].pull.updated_at = at(700);
  await gather(context, MARCH);
  expect(await keysOf(context)).toEqual(before);
});

test.each([
  ['GraphQL', {}],
  ['REST', TOKENLESS],
])('by %s, a longer period reaches past the watermark', async (_route, more) => {
  const older = manyPulls(110, () => closedAt(-40 * 24 * HOUR)).map((file) =>
    Object.assign(file, { pull: { ...file.pull, number: file.pull.number + 10, state: 'open' } }),
  );
  const pulls = [pullFile(), ...older, pullFile({ number: 2, ...closedAt(-50 * 24 * HOUR) })];
  const { context } = await gatheredOnce(pulls, more);
  expect(await gather(context, { ...MARCH, since: '2026-01-01' })).toMatchObject({
    fetched: 1,
    unchanged: 1,
  });
});

test("gathering one period does not hide a change in another's PRs", async () => {
  const { github, context } = await gatheredOnce(hourly(130));
  github.pulls[0].pull.updated_at = at(131 * HOUR);
  for (const { pull } of github.pulls.slice(20)) pull.updated_at = at(140 * HOUR);
  await gather(context, { ...MARCH, since: at(20 * HOUR) });
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 1, unchanged: 129 });
});

test('a PR that is updated during the walk is not missed', async () => {
  const github = await startGitHub({ pulls: hourly(120) });
  github.fault = () => {
    if (github.requests.length === 2) github.pulls[0].pull.updated_at = at(200 * HOUR);
  };
  expect(await gather(contextAt(github), MARCH)).toMatchObject({ listed: 120, fetched: 120 });
});

test('a stored PR is followed when it is reopened, and then merged', async () => {
  const { github, context } = await gatheredOnce([pullFile({ pull: { merged_at: null } })]);
  const { pull } = github.pulls[0];
  Object.assign(pull, { state: 'open', closed_at: null, updated_at: at(700) });
  expect(countsOf(await gather(context, MARCH))).toEqual({
    listed: 0,
    fetched: 0,
    unchanged: 0,
    failed: 0,
  });
  expect(await keysOf(context)).toEqual([]);

  Object.assign(pull, { state: 'closed', ...closedAt(800).pull });
  await gather(context, MARCH);
  expect(await storedRecords(context)).toMatchObject([{ merged: true, closed_at: at(800) }]);
});

test('what a bot has deleted or edited is kept, and a reply to a deleted comment stays a reply', async () => {
  const root = inline('acme-review[bot]', 'Off by one.');
  const reply = replyTo(root, 'reviewer-a', 'Agreed.');
  const sticky = comment('acme-review[bot]', 'One issue.');
  const { github, context } = await gatheredOnce([
    pullFile({ review_comments: [root, reply], issue_comments: [sticky] }),
  ]);
  const later = replyTo(root, 'pr-author', 'Fixed.', { created_at: at(40) });
  github.pulls[0].review_comments = [reply, later];
  sticky.body = 'No issues.';

  for (const _again of [1, 2]) {
    await gather(context, { ...MARCH, refresh: true });
    expect((await storedRecords(context))[0]).toMatchObject({
      review_comments: [
        { id: root.id, body: 'Off by one.', gone: true },
        { id: reply.id, in_reply_to_id: root.id, gone: false },
        { id: later.id, in_reply_to_id: root.id },
      ],
      threads: [{ root_id: root.id }],
      issue_comments: [{ body: 'No issues.', earlier_bodies: ['One issue.'], gone: false }],
    });
  }
});

test('a recently closed PR with threads is read again until it has settled', async () => {
  const root = inline('reviewer-a', 'Off by one.');
  const pulls = [pullFile({ review_comments: [root] }), pullFile({ number: 2 })];
  const { github, context } = await gatheredOnce(pulls, { now: new Date(at(700)) });
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 0, unchanged: 2 });
  expect(github.requests.flatMap(pullsAskedIn)).toEqual([pulls[0].pull.node_id]);

  pulls[0].review_threads = [{ isResolved: true, comment_ids: [root.id] }];
  const weeksLater = { ...context, now: new Date('2026-04-01') };
  expect(await gather(weeksLater, MARCH)).toMatchObject({ fetched: 1, unchanged: 1 });
  expect((await storedRecords(context))[0].threads).toMatchObject([{ resolved: true }]);
  expect(await gather(weeksLater, MARCH)).toMatchObject({ fetched: 0, requests: 1 });
});

test('--refresh reads every PR again', async () => {
  const { context } = await gatheredOnce(hourly(3));
  expect(await gather(context, { ...MARCH, refresh: true })).toMatchObject({
    fetched: 3,
    unchanged: 0,
  });
});

test('without a token it uses REST, says what the limit allows, and then sends its ETag', async () => {
  const github = await startGitHub({ pulls: hourly(2) });
  const headers = { 'x-ratelimit-limit': 60, 'x-ratelimit-remaining': 59, 'x-ratelimit-reset': 1 };
  const statuses = [];
  github.fault = async (_request, answer) => {
    const reply = await answer();
    statuses.push(reply.status ?? 200);
    return { ...reply, headers: { ...reply.headers, ...headers } };
  };
  const context = contextAt(github, TOKENLESS);
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 2, requests: 11 });
  expect(context.said[0]).toContain('60 requests an hour, and what is left allows about 11 PRs');

  expect(await gather(context, MARCH)).toMatchObject({ unchanged: 2, requests: 1 });
  expect(statuses.at(-1)).toBe(304);
  github.pulls[0].pull.updated_at = at(900);
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 1, unchanged: 1 });
});

test('what came from a file or by REST is fetched again once there is a better source', async () => {
  const github = await startGitHub({ pulls: hourly(2) });
  const context = contextAt(github);
  const from = scratchDir(byFileName(github.pulls));
  await gather(context, { from });
  expect(await gather({ ...context, ...TOKENLESS }, MARCH)).toMatchObject({ fetched: 2 });
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 2 });
  expect(await gather({ ...context, ...TOKENLESS }, MARCH)).toMatchObject({ fetched: 0 });
  expect(await gather(context, { from })).toMatchObject({ fetched: 0, unchanged: 2 });
  expect((await storedRecords(context))[0].threads).toEqual([]);
});
