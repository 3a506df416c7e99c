import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findMissing } from '../../src/gather/find-missing.js';
import { gather } from '../../src/pipeline/gather.js';
import { saveFact } from '../../src/store/facts.js';
import { withStore } from '../../src/store/store.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH, manyPulls } from '../support/github/stored.js';
import { byFileName, pullFile } from '../support/pull-files.js';
import { scratchDir, writeFiles } from '../support/scratch.js';

const PERIOD = { since: '2026-03-01T00:00:00Z', until: '2026-03-10T00:00:00Z' };
const folderOf = (...numbers) =>
  scratchDir(byFileName(numbers.map((number) => pullFile({ number }))));
const inStore = (context, work) => withStore(context.workspace.paths.database, work);

function leftOut(context, repo = 'acme/shop') {
  return inStore(
    context,
    async (store) => (await findMissing(store, [repo], PERIOD, context.now)).files,
  );
}

/** A workspace that knows the repository, and whose second import stopped after one file. */
async function interrupted() {
  const context = contextAt(await startGitHub({ pulls: manyPulls(4) }));
  await gather(context, { from: folderOf(1) });
  const from = folderOf(2, 3, 4);
  const advance = () => {
    throw new Error('Killed.');
  };
  const reporter = { ...context.reporter, progress: () => ({ advance, finish() {} }) };
  await expect(gather({ ...context, reporter }, { from })).rejects.toThrow('Killed.');
  return { context, from };
}

function moved(from) {
  const to = scratchDir();
  cpSync(from, to, { recursive: true });
  return to;
}

test.each([
  ['another import', () => ({ from: folderOf(9) }), 1],
  ['one of its files', (from) => ({ from: join(from, 'acme__shop__3.json') }), 1],
  ['a part of its period', (from) => ({ from, since: '2026-03-05' }), 1],
  ['another repository in it', (from) => ({ from, repos: ['acme/docs'] }), 1],
  ['the same import', (from) => ({ from }), 0],
  ['the same files in another place', (from) => ({ from: moved(from) }), 0],
  ['a gather from GitHub', () => MARCH, 0],
  ['an import with --refresh', () => ({ from: folderOf(9), refresh: true }), 0],
])('an interrupted import, then %s', async (_name, optionsFor, warnings) => {
  const { context, from } = await interrupted();
  expect(await leftOut(context)).toEqual([expect.stringContaining(`${from} did not finish`)]);
  await gather(context, optionsFor(from));
  expect(await leftOut(context)).toHaveLength(warnings);
});

const CUT = JSON.stringify(pullFile({ number: 2 })).slice(0, 300);
const MENDED = { 'cut.json': pullFile({ number: 2 }) };

test.each([
  ['another import', () => folderOf(9), 1],
  ['its good file alone', (from) => join(from, 'acme__shop__1.json'), 1],
  ['its PR from elsewhere', () => folderOf(2), 0],
  ['the mended file', (from) => [writeFiles(from, MENDED), join(from, 'cut.json')][1], 0],
  ['its folder without it', (from) => [rmSync(join(from, 'cut.json')), from][1], 0],
])('a bad file, then %s', async (_name, next, warnings) => {
  const context = contextAt();
  const from = scratchDir({ ...byFileName([pullFile()]), 'cut.json': CUT });
  await gather(context, { from });
  await gather(context, { from: next(from) });
  expect(await leftOut(context)).toEqual(Array(warnings).fill(expect.stringContaining('cut.json')));
});

test('an import of one bad file counts against its repository, and no other', async () => {
  const context = contextAt();
  await gather(context, {
    from: scratchDir(byFileName([pullFile(), pullFile({ repo: 'acme/docs' })])),
  });
  await gather(context, { from: scratchDir({ 'cut.json': CUT }) });
  expect([await leftOut(context), await leftOut(context, 'acme/docs')]).toEqual([
    [expect.stringContaining('cut.json')],
    [],
  ]);
});

test('a bad file that the first release noted stays missing until its folder is imported', async () => {
  const context = contextAt();
  const from = folderOf(1);
  await gather(context, { from });
  const bad_files = [`${join(from, 'old.json')} is empty.`];
  await inStore(context, async (store) => {
    await store.deleteFrom('facts').execute();
    await saveFact(store, 'last_gather', {
      repos: MARCH.repos,
      period: PERIOD,
      import: { bad_files },
    });
  });
  await gather(context, { from: folderOf(9) });
  expect(await leftOut(context)).toEqual(bad_files);
  await gather(context, { from });
  expect(await leftOut(context)).toEqual([]);
});
