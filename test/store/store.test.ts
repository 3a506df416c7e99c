import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { createPullSaver } from '../../src/gather/pull-saver.js';
import { gatherScope } from '../../src/pipeline/report/gather-scope.js';
import { parseReportOptions } from '../../src/pipeline/report/request.js';
import { openPulls } from '../../src/pipeline/stored-pulls.js';
import { ensureRepo } from '../../src/store/repos.js';
import { readStore, withStore } from '../../src/store/store.js';
import { loadTracking, saveTracking } from '../../src/store/tracking.js';
import { contextAt } from '../support/github/context.js';
import { storedRecords } from '../support/github/stored.js';
import { comment, inline } from '../support/pull-files.js';
import { pullRecord } from '../support/records.js';

const REF = { repo: 'acme/shop', number: 1 };

function emptyWorkspace() {
  const context = contextAt();
  mkdirSync(context.workspace.paths.data);
  return { context, path: context.workspace.paths.database };
}

function runSql(path, text) {
  const db = new Database(path);
  db.exec(text);
  db.close();
}

async function save(context, store, parts) {
  return createPullSaver(context, store).save(
    await ensureRepo(store, REF.repo),
    pullRecord(parts),
    'import',
  );
}

async function classified(context, ref = REF) {
  const pulls = await openPulls(context);
  return pulls.classified(ref).finally(pulls.close);
}

test('reading creates nothing, and sees a database that appears later', async () => {
  const context = contextAt();
  const pulls = await openPulls(context);
  expect(await pulls.list()).toEqual([]);
  expect(await storedRecords(context)).toEqual([]);
  expect(existsSync(context.workspace.paths.data)).toBe(false);

  await withStore(context.workspace.paths.database, (store) => save(context, store));
  expect(await pulls.key(REF)).toMatchObject(REF);
  await pulls.close();
});

test('other settings classify the stored text afresh', async () => {
  const { context, path } = emptyWorkspace();
  await withStore(path, (store) =>
    save(context, store, { review_comments: [inline('house-bot[bot]', 'This loop never ends.')] }),
  );
  expect((await classified(context)).agent_findings).toEqual([]);

  context.workspace.config.customAgents = [{ id: 'house', logins: ['house-bot[bot]'] }];
  expect((await classified(context)).agent_findings).toMatchObject([{ agent: 'house' }]);
});

test('a database of format 1 opens whole', async () => {
  const { context, path } = emptyWorkspace();
  runSql(
    path,
    readFileSync(new URL('../fixtures/formats/database-1.sql', import.meta.url), 'utf8'),
  );
  expect(await classified(context)).toMatchObject({
    pr: 'acme/shop#1',
    items: [{ author: 'reviewer-a', text: 'This loop never ends.' }],
  });
  expect(await gatherScope(context, await parseReportOptions(context, {}))).toMatchObject({
    repos: ['acme/shop'],
    period: { since: '2026-03-01T00:00:00Z' },
    missing: { pulls: [{ pr: 'acme/shop#2' }], periods: [] },
  });
  expect(await readStore(path, (store) => loadTracking(store, REF.repo))).toMatchObject({
    label: 'agent/review',
  });
});

test.each([
  ['a newer database', (path) => runSql(path, 'pragma user_version = 99'), 'is in format 99'],
  ['a file that is no database', (path) => writeFileSync(path, 'x'.repeat(5000)), 'not a database'],
])('%s is refused untouched', async (_name, make, message) => {
  const { context, path } = emptyWorkspace();
  make(path);
  const before = readFileSync(path);
  await expect(openPulls(context)).rejects.toThrow(message);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a full disk is a clear error, and leaves no half of a PR', async () => {
  const { context, path } = emptyWorkspace();
  await withStore(path, async (store) => {
    await save(context, store);
    await sql`pragma max_page_count = 1`.execute(store);
    const large = { number: 2, issue_comments: [comment('reviewer-a', 'word '.repeat(10_000))] };
    await expect(save(context, store, large)).rejects.toThrow('the disk is full');
  });
  expect(await storedRecords(context)).toMatchObject([{ number: 1 }]);
});

test("keeps each repository's latest tracking search", async () => {
  const search = (label) => ({ label, searched: [REF.repo], issues: [] });
  await withStore(':memory:', async (store) => {
    await saveTracking(store, REF.repo, search('old'));
    await saveTracking(store, REF.repo, search('new'));
    expect(await loadTracking(store, 'ACME/shop')).toEqual(search('new'));
    expect(await loadTracking(store, 'acme/docs')).toBeUndefined();
  });
});
