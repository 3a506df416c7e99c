import { expect, test } from 'vitest';
import { ensurePull, gather } from '../../src/pipeline/gather.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { countsOf, storedRecords } from '../support/github/stored.js';
import { at, byFileName, comment, pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const importing = (context, files, options) =>
  gather(context, { from: scratchDir(byFileName(files)), ...options });

const OLD = pullFile({ repo: 'acme/old', pull: { closed_at: '2019-05-01T10:00:00Z' } });
const OPEN = pullFile({ number: 2, pull: { state: 'open', closed_at: null, merged_at: null } });

test.each([
  [{}, ['acme/old', 'acme/shop'], '2019-05-01T00:00:00Z', '2026-03-03T00:00:00Z'],
  [{ since: '2026-01-01' }, ['acme/shop'], '2026-01-01T00:00:00Z', '2026-03-03T00:00:00Z'],
  [{ until: '2025-12-31' }, ['acme/old'], '2019-05-01T00:00:00Z', '2026-01-01T00:00:00Z'],
  [{ repos: ['Acme/Shop'] }, ['acme/shop'], '2026-03-02T00:00:00Z', '2026-03-03T00:00:00Z'],
])('with %o it imports the closed PRs of %o', async (options, repos, since, until) => {
  const context = contextAt();
  expect(await importing(context, [OLD, OPEN, pullFile()], options)).toMatchObject({
    fetched: repos.length,
    repos,
    period: { since, until },
  });
  expect((await storedRecords(context)).map(({ repo }) => repo)).toEqual(repos);
});

test.each([
  ['{"repo": ', 'not valid JSON'],
  ['', 'is empty'],
  [[], 'expected object'],
  [{ ...pullFile(), reviews: undefined }, 'reviews is missing'],
  [pullFile({ repo: '../outside' }), 'repo is not owner/name'],
  [pullFile({ pull: { closed_at: 'last week' } }), 'pull.closed_at is not a timestamp'],
  [pullFile({ pull: { closed_at: null, merged_at: null } }), 'pull.closed_at is missing'],
  [pullFile({ pull: { html_url: 'file:///etc/motd' } }), 'pull.html_url is not a web address'],
  [pullFile({ issue_comments: [{ body: 'No id' }] }), 'issue_comments[0].id is missing'],
])('bad file %# is named, and the others are kept', async (content, problem) => {
  const from = scratchDir({ 'bad.json': content, 'good.json': pullFile({ number: 7 }) });
  const context = contextAt();
  const result = await gather(context, { from });
  expect(countsOf(result)).toEqual({ listed: 2, fetched: 1, unchanged: 0, failed: 1 });
  expect(result.missing.files).toEqual([expect.stringContaining('bad.json')]);
  expect(result.missing.files[0]).toContain(problem);
  expect(await storedRecords(context)).toMatchObject([{ number: 7 }]);
});

test('files read the same however they were saved, and other files are passed over', async () => {
  const text = (number) =>
    `\ufeff${JSON.stringify(pullFile({ number, repo: number === 1 ? 'acme/shop' : 'ACME/Shop' }), null, 1).replaceAll('\n', '\r\n')}`;
  const from = scratchDir({
    '1.json': text(1),
    '2.JSON': Buffer.from(text(2), 'utf16le'),
    'README.md': '# PRs',
    'issues.json': [],
    '._1.json': 'x',
  });
  expect(await gather(contextAt(), { from })).toMatchObject({
    fetched: 2,
    failed: 0,
    repos: ['acme/shop'],
  });
});

test('a PR in two files, or a comment twice in one, counts once', async () => {
  const hello = comment('reviewer-a', 'Hello');
  const file = pullFile({ issue_comments: [hello, hello] });
  const context = contextAt();
  expect(
    await gather(context, { from: scratchDir({ 'a.json': file, 'b.json': file }) }),
  ).toMatchObject({ listed: 1, fetched: 1 });
  expect((await storedRecords(context))[0].issue_comments).toHaveLength(1);
});

test.each([
  ['a newer file', { pull: { updated_at: at(700) } }, true],
  ['an older file', { pull: { updated_at: at(500) } }, false],
  ['a partial file', { pull: { updated_at: at(700) }, partial: true }, false],
])('a comment that %s lacks is kept', async (_name, parts, gone) => {
  const context = contextAt();
  const file = pullFile({ issue_comments: [comment('acme-review[bot]', 'One issue.')] });
  await importing(context, [file]);
  expect(await importing(context, [file])).toMatchObject({ fetched: 0, unchanged: 1 });
  await importing(context, [pullFile(parts)]);
  expect((await storedRecords(context))[0].issue_comments).toMatchObject([
    { body: 'One issue.', gone },
  ]);
});

test('a stored PR follows a file that shows it reopened', async () => {
  const context = contextAt();
  await importing(context, [pullFile({ number: 2 })]);
  await importing(context, [OPEN]);
  expect(await storedRecords(context)).toMatchObject([{ state: 'open', closed_at: null }]);
});

test('an imported PR needs no network', async () => {
  const github = await startGitHub();
  const context = contextAt(github);
  await importing(context, [pullFile()]);
  expect(await ensurePull(context, { repo: 'acme/shop', number: 1 })).toEqual({
    repo: 'acme/shop',
    number: 1,
  });
  expect(github.requests).toEqual([]);
});

test("nothing is stored in the demo's workspace", async () => {
  const context = contextAt(await startGitHub({ pulls: [pullFile()] }));
  context.workspace.isDemo = true;
  await expect(importing(context, [pullFile()])).rejects.toThrow('invented');
  await expect(gather(context, { repos: ['acme/shop'] })).rejects.toThrow('invented');
  await expect(ensurePull(context, { repo: 'acme/shop', number: 1 })).rejects.toThrow('invented');
});
