import { expect, test } from 'vitest';
import { gather } from '../../src/pipeline/gather.js';
import { gatherScope, isGathered } from '../../src/pipeline/report/gather-scope.js';
import { parseReportOptions } from '../../src/pipeline/report/request.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH, manyPulls, storedRecords } from '../support/github/stored.js';
import { byFileName, pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const WHOLE = { pulls: [], repos: [], periods: [], files: [] };
const PERIOD = { since: '2026-03-01T00:00:00Z', until: '2026-03-20T12:00:01Z' };
const SPENT = { status: 429, headers: { 'retry-after': 9000 } };

async function gatherForReport(context, options = {}) {
  const request = await parseReportOptions(context, options);
  const { missing, ...scope } = await gatherScope(context, request);
  return { scope, missing, leftOut: request.leftOut };
}

function configured(context, settings) {
  const config = { ...context.workspace.config, ...settings };
  return { ...context, workspace: { ...context.workspace, config } };
}

async function gathered(options = {}) {
  const github = await startGitHub({
    pulls: [...manyPulls(2), pullFile({ repo: 'acme/docs' })],
    ...options,
  });
  const context = contextAt(github);
  await gather(context, MARCH);
  context.said.length = 0;
  return { github, context, offline: { ...context, offline: true } };
}

test("takes the last gather's scope, says so, and brings it up to date", async () => {
  const { github, context } = await gathered();
  github.pulls.push(pullFile({ number: 3 }));
  expect(await gatherForReport({ ...context, now: new Date('2026-05-01') })).toMatchObject({
    scope: { repos: ['acme/shop'], period: PERIOD },
    missing: WHOLE,
  });
  expect(context.said[0]).toBe(
    'Using the period (2026-03-01 to 2026-03-20) and repository (acme/shop) of the last gather.',
  );
  expect(await storedRecords(context)).toHaveLength(3);
});

test('flags beat the last gather, and do not replace it', async () => {
  const { context } = await gathered();
  expect((await gatherForReport(context, { org: 'acme' })).scope).toEqual({
    repos: ['acme/docs', 'acme/shop'],
    period: PERIOD,
  });
  expect((await gatherForReport(context, { since: '2026-03-10' })).scope).toMatchObject({
    repos: ['acme/shop'],
    period: { since: '2026-03-10T00:00:00Z' },
  });
  expect((await gatherForReport(context)).scope).toEqual({ repos: ['acme/shop'], period: PERIOD });
});

test.each([[{ repos: ['ACME/shop', 'acme/docs'] }], [{ repos: [], org: 'acme' }]])(
  'follows the configuration %j, though the last gather read only a part of it',
  async (settings) => {
    const { context } = await gathered();
    expect(await gatherForReport(configured(context, settings))).toEqual({
      scope: { repos: ['acme/docs', 'acme/shop'], period: PERIOD },
      missing: WHOLE,
      leftOut: [],
    });
  },
);

test.each([
  [{ repos: ['acme/docs', 'acme/api'] }, ['acme/api', 'acme/docs']],
  [{ repos: [], org: 'other' }, [expect.stringContaining('repository of other')]],
])(
  'after a gather outside the configuration %j, names what it leaves out',
  async (settings, leftOut) => {
    const context = configured((await gathered()).context, settings);
    expect(await gatherForReport(context)).toMatchObject({
      scope: { repos: ['acme/shop'] },
      leftOut,
    });
    expect((await gatherForReport(context, { repos: ['acme/shop'] })).leftOut).toEqual([]);
  },
);

test('offline, it tells which parts were never gathered', async () => {
  const { offline } = await gathered();
  const { missing } = await gatherForReport(offline, {
    repos: ['acme/docs', 'ACME/SHOP'],
    since: '2026-02-01',
  });
  expect(missing.periods).toEqual([
    { repo: 'acme/docs', period: { since: '2026-02-01T00:00:00Z', until: '2026-03-20T12:00:00Z' } },
    { repo: 'acme/shop', period: { since: '2026-02-01T00:00:00Z', until: PERIOD.since } },
  ]);
  expect(await isGathered(offline, { repos: ['acme/shop'], period: PERIOD })).toBe(true);
  expect(await isGathered(offline, { repos: ['acme/docs'], period: PERIOD })).toBe(false);
});

test('offline, an open period ends at a gather of the last day, and lacks what follows an older one', async () => {
  const { offline } = await gathered();
  const reportAt = (now) => gatherForReport({ ...offline, now: new Date(now) }, MARCH);
  expect(await reportAt('2026-03-20T15:00:00Z')).toMatchObject({
    scope: { period: PERIOD },
    missing: WHOLE,
  });
  expect((await reportAt('2026-03-25T00:00:00Z')).missing.periods).toEqual([
    { repo: 'acme/shop', period: { since: PERIOD.until, until: '2026-03-25T00:00:00Z' } },
  ]);
});

test('PRs that failed to be gathered are missing from a later report', async () => {
  const { offline } = await gathered({ resolvers: { PullRequest: { reviews: () => null } } });
  expect((await gatherForReport(offline)).missing.pulls.map(({ pr }) => pr)).toEqual([
    'acme/shop#1',
    'acme/shop#2',
  ]);
  expect(await isGathered(offline, { repos: ['acme/shop'], period: PERIOD })).toBe(false);
});

test('when GitHub cannot be read, it goes on with what is stored, if anything is', async () => {
  const { github, context } = await gathered();
  github.fault = () => SPENT;
  expect((await gatherForReport(context)).missing).toEqual(WHOLE);
  expect(context.said.at(-1)).toContain('Using what is stored');
  expect((await gatherForReport(context, { since: '2026-01-01' })).missing).toEqual({
    ...WHOLE,
    repos: [{ repo: 'acme/shop', reason: expect.stringContaining('rate limit') }],
  });
  await expect(gatherForReport(context, { repos: ['acme/docs'] })).rejects.toThrow('rate limit');
});

test('what was imported needs no network, and a bad file stays missing until it is mended', async () => {
  const github = await startGitHub();
  const context = contextAt(github);
  const files = byFileName([pullFile()]);
  await gather(context, { from: scratchDir({ ...files, 'bad.json': '{' }) });
  expect((await gatherForReport(context)).missing.files).toEqual([
    expect.stringContaining('bad.json'),
  ]);

  await gather(context, { from: scratchDir(files) });
  for (const options of [{}, { since: '2020-01-01' }, { org: 'acme' }, MARCH]) {
    expect(await gatherForReport(context, options)).toMatchObject({
      scope: { repos: ['acme/shop'] },
      missing: WHOLE,
    });
  }
  expect(github.requests).toEqual([]);
});

test('an import does not vouch for the future of a repository that is then gathered', async () => {
  const github = await startGitHub({ pulls: [pullFile()] });
  const context = contextAt(github);
  await gather(context, { from: scratchDir(byFileName(github.pulls)) });
  await gather(context, MARCH);
  const later = { ...context, offline: true, now: new Date('2026-06-01') };
  expect((await gatherForReport(later, { since: '2026-05-01' })).missing.periods).toHaveLength(1);
});
