import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { trackingStatus } from '../../src/mine/gaps/tracking-status.js';
import { gather } from '../../src/pipeline/gather.js';
import { trackingFor } from '../../src/pipeline/tracking.js';
import { withStore } from '../../src/store/store.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { contextAt } from '../support/github/context.js';
import { byFileName, pullFile } from '../support/pull-files.js';
import { scratchDir, writeFiles } from '../support/scratch.js';
import { issue, taxonomyOf } from '../support/taxonomy.js';
import { startTrackingServer } from '../support/tracking-server.js';

const SHOP = ['acme/shop'];
const UNLINKED = taxonomyOf([]);
const linking = (...issues) => taxonomyOf([{ id: 'a', definition: 'A.', issues }]);
const evidence = (number) => issue(number, 'Evidence for #1: again', { labels: [] });
const numbers = (search) => search.issues.map(({ number }) => number);
const ISSUES = () => [
  issue(1, 'Misses locks'),
  evidence(2),
  issue(3, 'No evidence of a bug', { labels: ['bug'] }),
];

async function withDatabase(github) {
  const context = contextAt(github);
  await withStore(context.workspace.paths.database, async () => {});
  return context;
}

it.each([true, false])(
  'finds labelled issues and unlabelled evidence (search works: %s)',
  async (hasSearch) => {
    const github = await startTrackingServer(ISSUES(), { hasSearch });
    const context = contextAt(github);
    expect(await trackingFor(context, SHOP, UNLINKED)).toEqual({
      label: 'agent/review',
      searched: SHOP,
      unsearched: [],
      unlabelled: [],
      issues: ISSUES().slice(0, 2),
    });
    expect([github.requests.length, context.said]).toEqual([hasSearch ? 2 : 3, []]);
  },
);

it('asks about twenty repositories in one request, and seeks no evidence for nothing', async () => {
  const repos = Array.from({ length: 40 }, (_, at) => `acme/r${at}`);
  const github = await startTrackingServer([], { repos });
  expect((await trackingFor(contextAt(github), repos, UNLINKED)).searched).toEqual(repos);
  // Two for the label, and two for the other issues.
  expect(github.requests).toHaveLength(4);
});

it('looks among the other issues of a repository where none has the label, and remembers', async () => {
  const others = [
    issue(1, 'Review agent misses a memory leak', { labels: ['bots'] }),
    issue(2, 'Add a dark theme', { labels: [] }),
  ];
  const github = await startTrackingServer(others);
  const context = await withDatabase(github);
  const search = await trackingFor(context, SHOP, UNLINKED);
  expect(search).toMatchObject({ searched: SHOP, unlabelled: SHOP });
  expect(await trackingFor({ ...context, offline: true }, SHOP, UNLINKED)).toEqual(search);
  const statuses = starterTaxonomy().topics.map((topic) => [
    topic.id,
    trackingStatus(topic, search).status,
  ]);
  expect(statuses).toContainEqual(['resource-leaks', 'possible-match']);
  expect(statuses.map(([, status]) => status)).not.toContain('novel');
});

it('reads only the latest of many other issues', async () => {
  const many = Array.from({ length: 450 }, (_, at) => issue(at + 1, 'A bug', { labels: [] }));
  const search = await trackingFor(contextAt(await startTrackingServer(many)), SHOP, UNLINKED);
  expect([numbers(search)[0], search.issues.length]).toEqual([151, 300]);
});

it("reads a trail past search's cap, and only what is new the next time", async () => {
  const trail = Array.from({ length: 1150 }, (_, at) => evidence(at + 2));
  const github = await startTrackingServer([issue(1, 'Misses locks'), ...trail]);
  const [context, taxonomy] = [await withDatabase(github), linking('acme/shop#1')];
  const count = async () =>
    trackingStatus(taxonomy.topics[0], await trackingFor(context, SHOP, taxonomy)).issues[0]
      .evidence.count;
  expect(await count()).toBe(1150);
  github.issues.push(evidence(2000));
  github.requests.length = 0;
  expect([await count(), github.requests.length]).toEqual([1151, 2]);
});

it('reads a linked issue without the label in another repository, and warns of one that is gone', async () => {
  const linked = issue(7, 'Ours', {
    repo: 'acme/meta',
    labels: [],
    closed_at: '2026-02-01T00:00:00Z',
  });
  const context = contextAt(await startTrackingServer([linked], { repos: [...SHOP, 'acme/meta'] }));
  const search = await trackingFor(context, SHOP, linking('acme/meta#7', 'acme/shop#99'));
  expect(search).toMatchObject({ searched: SHOP, issues: [linked] });
  expect(context.said).toEqual([expect.stringContaining('acme/shop#99, which a topic links')]);
});

it('follows an issue that closes or loses its label, and serves the last search offline', async () => {
  const github = await startTrackingServer([issue(1, 'One'), issue(2, 'Two')]);
  const context = await withDatabase(github);
  await trackingFor(context, SHOP, UNLINKED);
  github.issues = [
    issue(1, 'One', { closed_at: '2026-03-01T00:00:00Z' }),
    issue(2, 'Two', { labels: [] }),
  ];
  const online = await trackingFor(context, SHOP, UNLINKED);
  expect(online.issues).toEqual([github.issues[0]]);
  github.requests.length = 0;
  const offline = () => contextAt(github, { dir: context.cwd, offline: true });
  expect(await trackingFor(offline(), SHOP, UNLINKED)).toEqual(online);
  writeFiles(context.cwd, { 'reviewgap.config.json': { trackingLabel: 'bots' } });
  expect([await trackingFor(offline(), SHOP, UNLINKED), github.requests]).toEqual([null, []]);
});

it('marks a repository that cannot be read as unsearched', async () => {
  const context = contextAt(await startTrackingServer(ISSUES()));
  const search = await trackingFor(context, [...SHOP, 'acme/secret'], UNLINKED);
  expect(search).toMatchObject({ searched: SHOP, unsearched: ['acme/secret'] });
  expect(context.said).toEqual([expect.stringContaining('tracking issues of acme/secret')]);
});

it('keeps what it had when GitHub refuses, and calls it unsearched', async () => {
  const github = await startTrackingServer(ISSUES());
  const context = await withDatabase(github);
  await trackingFor(context, SHOP, UNLINKED);
  github.fault = () => ({ status: 401, body: { message: 'Bad credentials' } });
  const search = await trackingFor(context, SHOP, UNLINKED);
  expect([search.searched, search.unsearched, numbers(search)]).toEqual([[], SHOP, [1, 2]]);
  expect(context.said).toEqual([expect.stringContaining('were not searched')]);
});

it('sends a label as text', async () => {
  const trackingLabel = 'a"]) { id } \\ b';
  const github = await startTrackingServer([issue(1, 'One', { labels: [trackingLabel] })]);
  const dir = scratchDir({ 'reviewgap.config.json': { trackingLabel } });
  expect(numbers(await trackingFor(contextAt(github, { dir }), SHOP, UNLINKED))).toEqual([1]);
});

it('needs no network for what was imported, and no database offline', async () => {
  const github = await startTrackingServer(ISSUES());
  const context = contextAt(github);
  expect(await trackingFor({ ...context, offline: true }, SHOP, UNLINKED)).toBeNull();
  expect(existsSync(context.workspace.paths.database)).toBe(false);
  await gather(context, { from: scratchDir(byFileName([pullFile()])) });
  expect(await trackingFor(context, SHOP, linking('acme/meta#7'))).toBeNull();
  expect(github.requests).toEqual([]);
});
