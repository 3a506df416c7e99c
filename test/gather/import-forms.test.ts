import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gather } from '../../src/pipeline/gather.js';
import { contextAt } from '../support/github/context.js';
import { storedRecords } from '../support/github/stored.js';
import { comment, commit, inline, pullFile, review, sha } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

/** A PR whose objects have the addresses that GitHub gives them. */
function exported(number, pull = {}) {
  const html_url = `https://github.com/acme/shop/pull/${number}#anchor`;
  const summary = review('Copilot', 'Two comments.', { html_url });
  const part = { html_url, pull_request_review_id: summary.id };
  return pullFile({
    number,
    pull,
    reviews: [summary],
    review_comments: [inline('Copilot', 'It leaks.', part), inline('Copilot', 'It races.', part)],
    issue_comments: [comment('reviewer-a', 'Please add a test.', { html_url })],
  });
}

const [ONE, TWO] = [exported(1), exported(2)];
const pages = (list) => list.map((item) => [item]);
const both = (list) => [...ONE[list], ...TWO[list]];
const backup = (file) => ({
  ...file.pull,
  review_data: file.reviews,
  comment_data: file.review_comments,
  comment_regular_data: file.issue_comments,
});
const slurped = ({ pull, reviews, review_comments, issue_comments }) => ({
  pull: [pull],
  reviews: [reviews],
  review_comments: pages(review_comments),
  issue_comments: [issue_comments, []],
});
const withTimes = (form) => JSON.stringify([ONE, TWO]).replace(/(\d)T([\d:]+)Z/g, form);

const BACKUP = {
  'repositories/shop/pulls/1.json': backup(ONE),
  'repositories/shop/pulls/2.json': backup(TWO),
  'repositories/shop/issues/3.json': { number: 3, comment_data: [] },
  'repositories/shop/repository/package.json': {},
};
const API_LISTS = {
  'pulls.json': pages([ONE.pull, TWO.pull]),
  'inline.json': pages(both('review_comments')),
  'comments.json': [
    ...both('issue_comments'),
    comment('a', 'On an issue.', { html_url: 'https://github.com/acme/shop/issues/3#c' }),
  ],
  'reviews-1.json': [ONE.reviews],
  'reviews-2.json': [TWO.reviews],
};

async function importing(files, folder = '.') {
  const context = contextAt();
  const result = await gather(context, { from: join(scratchDir(files), folder) });
  return { problems: result.missing.files, records: await storedRecords(context), ...context };
}

test.each([
  ['lists of pages in a PR file', { 'a.json': slurped(ONE), 'b.json': slurped(TWO) }],
  ['a list of PR files', { 'all.json': [ONE, TWO] }],
  ['one file for each list of the API', API_LISTS],
  ['a backup', BACKUP],
  ["a backup's repositories", BACKUP, 'repositories'],
  ['one repository of a backup', BACKUP, 'repositories/shop'],
  ["a backup's PRs", BACKUP, 'repositories/shop/pulls'],
  ['times with a space', { 'all.json': withTimes('$1 $2Z') }],
  ['times from PostgreSQL', { 'all.json': withTimes('$1 $2+00') }],
  ['times from BigQuery', { 'all.json': withTimes('$1 $2.000 UTC') }],
])('%s read like PR files', async (_name, files, folder) => {
  const { records } = await importing({ 'a.json': ONE, 'b.json': TWO });
  expect(await importing(files, folder)).toMatchObject({ records, problems: [], said: [] });
});

const VIEW = { number: 1, url: ONE.pull.html_url, headRefOid: sha(1), reviews: [], comments: [] };

test.each([
  [VIEW, /gh pr view.*inline comments.*--slurp repos\/acme\/shop\/pulls\/1\/comments/s],
  [[VIEW, { ...VIEW, number: 2 }], /gh pr list.*inline comments.*gh api/s],
  [ONE.pull, /inline comments.*--pull-comments.*gh api/s],
  [[[ONE.pull, TWO.pull]], /inline comments.*gh api/s],
  [{ ...backup(ONE), comment_data: undefined }, /no inline comments.*--pull-comments/],
  [{ ...ONE, review_comments: undefined }, /review_comments is missing.*gh api/s],
  [[ONE.review_comments], /1 PR that no file describes.*pulls\/1 >/s],
  [`${JSON.stringify([ONE.pull])}${JSON.stringify([TWO.pull])}`, /several JSON values.*--slurp/s],
  [[{ data: { repository: {} } }], /GraphQL.*gh api/s],
])(
  'a form that lacks something is named, with the command that works (%#)',
  async (file, words) => {
    expect(await importing({ 'a.json': file })).toMatchObject({
      records: [],
      problems: [expect.stringMatching(words)],
    });
  },
);

const thirtyReviews = Array.from({ length: 30 }, () => review('reviewer-a', ''));
const { 'reviews-2.json': _reviews, ...STOPPED_EARLY } = API_LISTS;

test.each([
  [{ 'a.json': exported(2, { review_comments: 45 }) }, 'inline comments'],
  [{ 'a.json': exported(2, { comments: 2 }) }, 'conversation comments'],
  [{ 'a.json': { ...exported(2, { commits: 2 }), commits: [commit(sha(1))] } }, 'commits'],
  [{ 'a.json': { ...exported(2, { changed_files: 2 }), files: [{ filename: 'a' }] } }, 'files'],
  [{ 'a.json': { ...TWO, reviews: thirtyReviews } }, 'reviews'],
  [{ 'a.json': { ...backup(TWO), review_data: undefined } }, '--pull-reviews'],
  [STOPPED_EARLY, 'reviews'],
])('a short export is marked partial (%#)', async (files, words) => {
  const { records, said } = await importing(files);
  expect(records.filter(({ partial }) => partial)).toMatchObject([{ number: 2 }]);
  expect(said).toEqual([expect.stringMatching(new RegExp(`acme/shop#2.*${words}`))]);
});

test('counts that the lists meet, or of lists that were not exported, leave a PR whole', async () => {
  const file = exported(1, { review_comments: 2, comments: 1, commits: 9, changed_files: 9 });
  expect((await importing({ 'a.json': file })).records).toMatchObject([{ partial: false }]);
});

test('empty lists count as exported', async () => {
  const files = { 'pull.json': [ONE.pull], 'a.json': [[]], 'b.json': [[]], 'c.json': [] };
  expect(await importing(files)).toMatchObject({ problems: [], records: [{ partial: false }] });
});

test('a short copy does not make a whole PR partial', async () => {
  const file = exported(1, { review_comments: 2 });
  const { records } = await importing({
    'a.json': file,
    'b.json': { ...file, review_comments: [] },
  });
  expect(records).toMatchObject([{ partial: false, review_comments: [{}, {}] }]);
});

test('an export that stopped before the last reviews marks that PR, though it has no threads', async () => {
  const quiet = { ...API_LISTS, 'inline.json': ONE.review_comments };
  const partialOf = async (files) => (await importing(files)).records.map(({ partial }) => partial);
  const { 'reviews-2.json': _lost, ...stopped } = quiet;
  expect(await partialOf(stopped)).toEqual([false, true]);
  expect(await partialOf({ ...stopped, 'reviews-2.json': [[]] })).toEqual([false, false]);
});

test('a list of exactly one page gets a warning, unless it was saved as pages', async () => {
  const list = Array.from({ length: 30 }, (_, index) => exported(index + 1).pull);
  const saidOf = async (pulls) =>
    (await importing({ ...API_LISTS, 'pulls.json': pulls })).said.join('\n');
  expect(await saidOf(list)).toContain(
    "pulls.json holds 30 entries, which is one page of GitHub's",
  );
  expect(await saidOf([list])).not.toContain('one page');
});

test.each(['more.jsonl', 'more.json.gz', 'week2/b.json'])(
  '%s is not passed over in silence',
  async (name) => {
    const { said } = await importing({
      'a.json': ONE,
      'notes.txt': '',
      [name]: JSON.stringify(TWO),
    });
    expect(said.join('\n')).toMatch(/Did not read .+(?:more\.\S+|week2)\. An import/);
  },
);
