import { describe, expect, it } from 'vitest';
import { reply } from '../../../src/loop/reply/reply.js';
import { contextAt } from '../../support/github/context.js';
import {
  draftReview,
  feedbackAt,
  idOf,
  RABBIT,
  RABBIT_WALKTHROUGH,
  say,
  serve,
  threadState,
  urlOf,
  VIEWER,
} from '../../support/github-live/scenes.js';
import { onStep, PULL_URL, writesTo } from '../../support/github-live/server.js';
import { comment, inline, replyTo, review, sha } from '../../support/pull-files.js';
import { scratchDir } from '../../support/scratch.js';
import { auditFiles, gap } from '../../support/taxonomy.js';

const root = inline('reviewer-a', 'Hm.', {
  start_line: 9,
  original_start_line: 7,
  original_line: 8,
});
const asked = comment('outsider', 'Why is it 50?');

it('prints the published shape, and writes nothing', async () => {
  const answer = replyTo(root, 'reviewer-b', 'Same here.');
  const github = await serve([root, asked, answer, replyTo(root, RABBIT, 'Noted.')]);
  const common = { agent: null, status: 'new', reason: 'unanswered', category: null };
  expect(await feedbackAt(github)).toEqual({
    pr: 'acme/shop#1',
    url: PULL_URL,
    head_sha: sha(1),
    viewer: VIEWER,
    is_fork: false,
    pending_review: false,
    fingerprint: expect.stringMatching(/^[\da-f]{64}$/),
    counts: { new: 2, pending: 0, handled: 0 },
    items: [
      {
        ...common,
        id: idOf(root),
        kind: 'thread',
        url: urlOf(root),
        author: 'reviewer-a',
        trusted: true,
        text: 'Hm.',
        replies: [{ author: 'reviewer-b', text: 'Same here.', url: urlOf(answer) }],
        location: {
          path: 'src/pager.ts',
          outdated: false,
          state: 'current',
          current_line: 10,
          line: 10,
          start_line: 9,
          original_line: 8,
          original_start_line: 7,
        },
      },
      {
        ...common,
        id: idOf(asked),
        kind: 'comment',
        url: urlOf(asked),
        author: 'outsider',
        trusted: false,
        text: 'Why is it 50?',
        replies: [],
        location: null,
      },
    ],
    batches: [[idOf(root)], [idOf(asked)]],
    clusters: [],
  });
  expect(writesTo(github)).toEqual([]);
  expect(github.requests.filter(({ path }) => path.includes('/contents/'))).toEqual([]);
});

it("picks one item by a fragment, and a thread by its reply's", async () => {
  const answer = replyTo(root, 'reviewer-b', 'Same here.');
  const github = await serve([root, asked, answer]);
  const picked = await feedbackAt(github, `${PULL_URL}#r${answer.id}`);
  expect(picked.items.map(({ id }) => id)).toEqual([idOf(root)]);
  expect(picked.fingerprint).toBe((await feedbackAt(github)).fingerprint);
  await expect(feedbackAt(github, `${PULL_URL}#issuecomment-${root.id}`)).rejects.toMatchObject({
    code: 'no-match',
    exitCode: 1,
  });
});

it('shows nothing of a draft review, and warns only of our own', async () => {
  for (const login of [VIEWER, 'reviewer-a']) {
    const draft = draftReview(login);
    const unsent = inline(login, 'Unsent.', { pull_request_review_id: draft.id });
    const found = await feedbackAt(await serve([draft, unsent]));
    expect(found).toMatchObject({ items: [], pending_review: login === VIEWER });
  }
});

describe('an outdated thread', () => {
  const code = 'const page = first();\nwhile (page.next) load(page);\n';
  const rename = {
    filename: 'src/a b#.ts',
    additions: 0,
    deletions: 0,
    previous_filename: 'src/pager.ts',
    status: 'renamed',
  };
  async function locationOf(parts, more = {}) {
    const old = inline('reviewer-a', 'Hm.', {
      line: null,
      original_line: 10,
      commit_id: sha(9),
      ...more,
    });
    const github = await serve([old], {
      review_threads: [threadState(old, { isOutdated: true })],
      ...parts,
    });
    return (await feedbackAt(github)).items[0].location;
  }

  it.each([
    ['moved', { contents: { 'src/pager.ts': `\n\n${code}` } }, 'src/pager.ts', 'relocated', 4],
    [
      'in a large file',
      { contents: { 'src/pager.ts': `${'x'.repeat(2 ** 20)}\n${code}` } },
      'src/pager.ts',
      'relocated',
      3,
    ],
    [
      'in a renamed file',
      { contents: { 'src/a b#.ts': code }, files: [rename] },
      'src/a b#.ts',
      'relocated',
      2,
    ],
    [
      'in a file that the PR added, then renamed',
      { contents: { 'b.ts': code }, renames: { 'src/pager.ts': 'b.ts' } },
      'b.ts',
      'relocated',
      2,
    ],
    ['in a deleted file', {}, 'src/pager.ts', 'lost', null],
  ])('is followed when its code is %s', async (_, parts, path, state, current_line) => {
    const kept = { outdated: true, line: null, original_line: 10 };
    expect(await locationOf(parts)).toMatchObject({ path, state, current_line, ...kept });
  });

  it('has no line if it is on the whole file, and no place outside the checkout', async () => {
    expect(await locationOf({}, { subject_type: 'file' })).toMatchObject({
      state: 'file',
      current_line: null,
    });
    for (const path of ['../secrets', '/etc/passwd', 'a\\..\\..\\b', '.git/config']) {
      expect(await locationOf({}, { path })).toBeNull();
    }
  });

  it('is a failure, not lost, if the file cannot be read', async () => {
    const github = await serve([root], {
      review_threads: [threadState(root, { isOutdated: true })],
    });
    onStep(github, 'GET', () => ({ status: 403, body: { message: 'Resource not accessible' } }));
    await expect(feedbackAt(github)).rejects.toMatchObject({ code: 'forbidden' });
  });
});

describe('clusters', () => {
  const untested = (login) => inline(login, 'Please add a unit test for this.');
  const posts = [
    untested('reviewer-a'),
    untested('reviewer-b'),
    untested('reviewer-c'),
    root,
    asked,
  ];
  const review_threads = [threadState(posts[2], { isResolved: true })];

  it('join open items of one category, and count its past gaps', async () => {
    const github = await serve(posts, { review_threads });
    const { items, clusters } = await feedbackAt(github);
    const members = { items: posts.slice(0, 2).map(idOf), authors: ['reviewer-a', 'reviewer-b'] };
    expect(clusters).toEqual([{ category: items[0].category, ...members, past_gaps: null }]);

    const gaps = ['Add a test for it.', 'This needs a unit test.', 'Typo in the heading.'];
    const dir = scratchDir(auditFiles(gaps.map((text) => gap(text))));
    expect((await feedbackAt(github, PULL_URL, { dir })).clusters[0].past_gaps).toBe(2);
  });
});

describe('the fingerprint', () => {
  const verdict = review('reviewer-b', 'Split this up.', { state: 'CHANGES_REQUESTED' });
  async function changes(act) {
    const github = await serve([root, asked, verdict]);
    const before = (await feedbackAt(github)).fingerprint;
    await act(github, github.file);
    return (await feedbackAt(github)).fingerprint !== before;
  }
  const answer = (github, post) =>
    reply(contextAt(github), { pr: urlOf(post), verdict: 'replied', body: 'So.' });

  it.each([
    ['our reply and resolve', (github) => answer(github, root)],
    ['our top-level answer', (github) => answer(github, asked)],
    ['thanks', (github) => say(github, 'reviewer-a', 'Thanks!')],
    ["a bot's walkthrough", (github) => say(github, RABBIT, RABBIT_WALKTHROUGH)],
    ["a bot's reply", (github) => say(github, RABBIT, 'Confirmed.', root)],
    [
      'a bare approval',
      (_, file) => file.reviews.push(review('reviewer-c', '', { state: 'APPROVED' })),
    ],
    ['a push', (_, file) => Object.assign(file.pull.head, { sha: sha(2) })],
  ])('outlasts %s', async (_, act) => {
    expect(await changes(act)).toBe(false);
  });

  it.each([
    ['a new request', (github) => say(github, 'reviewer-a', 'Please rename it.')],
    ["a person's reply", (github) => say(github, 'reviewer-a', 'Also the first.', root)],
    ['an edit', (_, file) => Object.assign(file.review_comments[0], { body: 'Hm?' })],
    ['a dismissal', (_, file) => Object.assign(file.reviews[0], { state: 'DISMISSED' })],
    [
      'a wordless request for changes',
      (_, file) => file.reviews.push(review('reviewer-c', '', { state: 'CHANGES_REQUESTED' })),
    ],
  ])('changes with %s', async (_, act) => {
    expect(await changes(act)).toBe(true);
  });
});

it('fails on errors beside data, and on a page that does not come', async () => {
  const github = await serve(Array.from({ length: 101 }, () => inline('reviewer-a', 'Hm.')));
  onStep(github, 'Page', () => ({ body: { data: { q0: { list: null } } } }));
  await expect(feedbackAt(github)).rejects.toThrow(/not as expected/);
  onStep(github, 'LivePull', async (answer) => ({
    body: { ...(await answer()).body, errors: [{ type: 'FORBIDDEN', message: 'Not for you.' }] },
  }));
  await expect(feedbackAt(github)).rejects.toThrow(/Not for you/);
});
