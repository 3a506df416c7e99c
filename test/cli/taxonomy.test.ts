import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { acquireLock } from '../../src/files/lock.js';
import { addTopic, linkTopic } from '../../src/pipeline/taxonomy/edits.js';
import { loadTaxonomy, pinTaxonomy } from '../../src/pipeline/taxonomy/pin.js';
import { listTopics } from '../../src/pipeline/taxonomy/survey.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { runCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { scratchDir } from '../support/scratch.js';
import { auditFiles, gap } from '../support/taxonomy.js';

const FILE = 'taxonomy/taxonomy.yaml';
const OWN =
  '# Ours\r\ntopics:\r\n  - id: money # keep\r\n    definition: Cents.\r\n    aliases: [cash]\r\n';
const GAPS = [
  gap('Put this behind a feature flag.'),
  gap('Which feature flag \u001b[31mcovers the banner?'),
  gap('A deadlock in the feature flag.', {
    pr: 'acme/web#1',
    created_at: '2026-01-05T00:00:00Z',
    by_agent: { copilot: 'missed' },
  }),
];

it('takes a user from a proposal to a linked topic, and writes only when asked', async () => {
  const dir = scratchDir(auditFiles(GAPS));
  const run = (...args) => runCli(['taxonomy', ...args, '--dir', dir, '--offline']);
  const { stdout } = await run('propose');
  expect(stdout).toContain(GAPS[0].url);
  expect(stdout).not.toContain('\u001b');
  expect(existsSync(join(dir, FILE))).toBe(false);

  const command = /reviewgap taxonomy (add .*)/.exec(stdout)[1];
  const args = command.match(/"[^"]*"|\S+/g).map((arg) => arg.replaceAll('"', ''));
  expect((await run(...args, '--json')).json()).toMatchObject({
    topic: 'feature-flag',
    revision: 2,
    gaps: 2,
    kept_elsewhere: 1,
  });
  await run(
    'link',
    'Feature-Flag',
    'https://github.com/acme/shop/issues/5',
    '--fixed-on',
    '2026-03-01',
  );
  const list = (await run('list')).stdout;
  expect(list).toMatch(
    /^feature-flag +2 +2 +Feature flag \(tracked in acme\/shop#5\) \(fixed on 2026-03-01\)$/m,
  );
  expect(list).toMatch(/^concurrency +1 +1 /m);
  expect((await run('list', 'concurrency')).stdout).toContain('Why: says "deadlock"');
});

it('keeps every one of several edits made at once, the first of which creates the file', async () => {
  const dir = scratchDir();
  const edits = [
    ...['a', 'b', 'c'].map((name) => ['add', `topic-${name}`, '--definition', 'Something.']),
    ['link', 'concurrency', 'acme/shop#5'],
  ];
  const results = await Promise.all(
    edits.map((args) => runCli(['taxonomy', ...args, '--dir', dir, '--offline'])),
  );
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  const { topics, revision } = loadTaxonomy(contextAt(null, { dir }));
  expect(
    topics
      .slice(-3)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['topic-a', 'topic-b', 'topic-c']);
  expect(topics.find(({ id }) => id === 'concurrency').issues).toEqual(['acme/shop#5']);
  expect(revision).toBe(starterTaxonomy().revision + 3);
});

it('does not pin the starter over an edit that is under way', async () => {
  const dir = scratchDir();
  const release = await acquireLock(join(dir, FILE), 0);
  const pinned = pinTaxonomy(contextAt(null, { dir }));
  expect(existsSync(join(dir, FILE))).toBe(false);
  writeFileSync(join(dir, FILE), OWN);
  await release();
  expect((await pinned).topics.map(({ id }) => id)).toEqual(['money']);
});

it('exits 2 on wrong usage and 1 on a broken file', async () => {
  const dir = scratchDir({ [FILE]: OWN.replace('aliases', 'alaises') });
  const usage = await runCli(['taxonomy', 'propose', '--limit', '0', '--dir', dir]);
  const broken = await runCli(['taxonomy', '--dir', dir]);
  expect([usage.code, broken.code]).toEqual([2, 1]);
  expect(broken.stderr).toMatch(/taxonomy\.yaml:5: .*Did you mean "aliases"/);
});

it.each([
  [{}, 3],
  [{ repos: ['ACME/web'] }, 1],
  [{ since: '2026-02-01' }, 2],
  [{ until: '2026-01-05' }, 1],
  [{ agents: ['Copilot'] }, 1],
])('counts the gaps under %j', async (filter, count) => {
  const { topics, uncategorised } = await listTopics(
    contextAt(null, { dir: scratchDir(auditFiles(GAPS)) }),
    filter,
  );
  expect(topics.reduce((sum, { gaps }) => sum + gaps, uncategorised.gaps)).toBe(count);
});

it("keeps comments and CRLF, links once, and takes a bare number in the workspace's one repository", async () => {
  const dir = scratchDir({ [FILE]: OWN, 'reviewgap.config.json': { repos: ['acme/shop'] } });
  const link = async (issue) =>
    (await linkTopic(contextAt(null, { dir }), 'cash', { issue })).changed;
  expect([await link('#5'), await link('ACME/shop#5')]).toEqual([true, false]);
  expect(readFileSync(join(dir, FILE), 'utf8')).toBe(
    `${OWN}    issues:\r\n      - acme/shop#5\r\n`,
  );
});

it.each([
  [
    (context) => addTopic(context, { id: 'Cash', definition: 'D.' }),
    /"cash" already names the topic money/,
  ],
  [(context) => addTopic(context, { id: 'a b', definition: 'D.' }), /is not an id/],
  [(context) => addTopic(context, { id: 'a', definition: ' ' }), /definition is empty/],
  [(context) => addTopic(context, { id: 'uncategorised', definition: 'D.' }), /kept for gaps/],
  [(context) => linkTopic(context, 'mony', { issue: 'a/b#1' }), /no topic "mony"/],
  [(context) => linkTopic(context, 'money', { issue: '5' }), /is not an issue/],
  [(context) => linkTopic(context, 'money', { issue: 'a/b#1', fixedOn: 'May' }), /is not a date/],
  [(context) => linkTopic(context, 'money', {}), /nothing to link/],
])('refuses a bad edit and leaves the file alone (%#)', async (edit, message) => {
  const dir = scratchDir({ [FILE]: OWN });
  await expect(edit(contextAt(null, { dir }))).rejects.toThrow(
    expect.objectContaining({ exitCode: 2, message: expect.stringMatching(message) }),
  );
  expect(readFileSync(join(dir, FILE), 'utf8')).toBe(OWN);
});
