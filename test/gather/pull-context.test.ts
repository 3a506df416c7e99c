import { mkdirSync, readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { linesChanged } from '../../src/model/pull-record.js';
import { gather } from '../../src/pipeline/gather.js';
import { digest } from '../../src/util/digest.js';
import { contextAt } from '../support/github/context.js';
import { schemaWithout } from '../support/github/graphql.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH, manyPulls, storedRecords } from '../support/github/stored.js';
import { at, inline, pullFile, sha } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const SIZE = { additions: 40, deletions: 4, changed_files: 2 };

function forkPull() {
  const review_comments = [
    inline('Copilot', 'Current.'),
    inline('Copilot', 'Outdated.', { line: null, original_line: 7 }),
    inline('Copilot', 'On the file.', { line: 1, subject_type: 'file' }),
  ];
  const head = { sha: sha(1), repo: { full_name: 'visitor/shop' } };
  return pullFile({
    pull: { head, author_association: 'CONTRIBUTOR', ...SIZE },
    review_comments,
    review_threads: [
      { comment_ids: [review_comments[0].id], isResolved: true, resolutionReason: 'WONT_FIX' },
    ],
    history: [
      { __typename: 'ReadyForReviewEvent', createdAt: at(5) },
      { __typename: 'HeadRefForcePushedEvent', createdAt: at(8), afterCommit: { oid: sha(1) } },
    ],
  });
}

async function recordBy(route, file) {
  const github = await startGitHub({ pulls: [file] });
  const context = contextAt(github, route === 'rest' ? { env: { PATH: '' } } : {});
  await gather(context, route === 'import' ? { from: scratchDir({ 'a.json': file }) } : MARCH);
  return (await storedRecords(context))[0];
}

const NO_HISTORY = { was_draft: null, ready_at: null, force_pushes: null };
const HISTORY = {
  was_draft: true,
  ready_at: at(5),
  force_pushes: [{ sha: sha(1), pushed_at: at(8) }],
};

test.each([
  ['graphql', HISTORY, 'WONT_FIX'],
  ['rest', NO_HISTORY, undefined],
  ['import', NO_HISTORY, 'WONT_FIX'],
])('%s tells what kind of PR it is, and which lines changed', async (route, history, reason) => {
  const record = await recordBy(route, forkPull());
  expect(record).toMatchObject({
    from_fork: true,
    author_association: 'CONTRIBUTOR',
    base_ref: 'main',
    base_sha: sha(0),
    size: SIZE,
    ...history,
  });
  expect(record.threads?.[0].resolution_reason).toBe(reason);
  expect(record.review_comments.map((each) => [each.on_file, linesChanged(each)])).toEqual([
    [false, false],
    [false, true],
    [true, null],
  ]);
});

test('what a file does not tell is null', async () => {
  const lineless = inline('Copilot', 'Where?', { line: null });
  const file = pullFile({
    pull: { base: undefined, additions: 'many' },
    review_comments: [lineless],
  });
  expect(await recordBy('import', file)).toMatchObject({
    from_fork: null,
    author_association: null,
    base_ref: null,
    size: null,
    review_comments: [{ on_file: null, outdated: null }],
  });
});

test('a server without resolutionReason refuses one query, and the rest is read', async () => {
  const schema = schemaWithout('PullRequestReviewThread', 'resolutionReason');
  const github = await startGitHub({ pulls: [forkPull(), ...manyPulls(3).slice(1)], schema });
  const context = contextAt(github);
  expect(await gather(context, MARCH)).toMatchObject({ fetched: 3, failed: 0, requests: 3 });
  const [record] = await storedRecords(context);
  expect(record.threads[0]).toMatchObject({ resolved: true, resolution_reason: null });
  expect(record.from_fork).toBe(true);
});

test('a PR of the first release gains its context without looking changed', async () => {
  const comment = inline('reviewer-a', 'This loop never ends.', { id: 1001 });
  const pull = { updated_at: at(601), author_association: 'OWNER' };
  const context = contextAt(
    await startGitHub({ pulls: [pullFile({ pull, review_comments: [comment] })] }),
  );
  mkdirSync(context.workspace.paths.data);
  const db = new Database(context.workspace.paths.database);
  db.exec(readFileSync(new URL('../fixtures/formats/database-1.sql', import.meta.url), 'utf8'));
  db.exec("delete from facts where name = 'api_url'");
  const fingerprint = () => db.prepare('select fingerprint from pulls').pluck().get();
  // As the first release works it out.
  const sample = JSON.parse(db.prepare('select record from pull_records').pluck().get());
  const before = digest({ ...sample, repo: undefined, updated_at: undefined }).slice(0, 32);
  expect(await storedRecords(context)).toMatchObject([
    {
      author_association: null,
      size: null,
      review_comments: [{ on_file: false }],
      threads: [{ resolution_reason: null }],
    },
  ]);
  await gather(context, { ...MARCH, refresh: true });
  expect(await storedRecords(context)).toMatchObject([{ author_association: 'OWNER' }]);
  expect(fingerprint()).toBe(before);
  db.close();
});
