import { describe, expect, test } from 'vitest';
import { gather } from '../../src/pipeline/gather.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH, storedRecords } from '../support/github/stored.js';
import {
  account,
  at,
  byFileName,
  comment,
  commit,
  inline,
  pullFile,
  replyTo,
  review,
  sha,
} from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const ROUTES = {
  graphql: (github) => [contextAt(github), MARCH],
  rest: (github) => [contextAt(github, { env: { PATH: '' } }), MARCH],
  import: (github) => [contextAt(), { from: scratchDir(byFileName(github.pulls)) }],
};

async function gathered(route, parts) {
  const [context, options] = ROUTES[route](await startGitHub({ pulls: [pullFile(parts)] }));
  await gather(context, options);
  return (await storedRecords(context))[0];
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe.each(Object.keys(ROUTES))('by %s', (route) => {
  test("an app has one name, and so have Copilot's review and its comments", async () => {
    const record = await gathered(route, {
      reviews: [review('copilot-pull-request-reviewer[bot]', 'Overview')],
      review_comments: [inline('Copilot', 'This loop never ends.')],
      issue_comments: [comment('acme-review[bot]', 'Reviewed.')],
    });
    const copilot = { login: 'copilot-pull-request-reviewer[bot]', is_bot: true };
    expect(record.reviews[0].author).toEqual(copilot);
    expect(record.review_comments[0].author).toEqual(copilot);
    expect(record.issue_comments[0].author).toEqual({ login: 'acme-review[bot]', is_bot: true });
  });

  test('a deleted account is ghost, and an id above 2^32 is kept exactly', async () => {
    const record = await gathered(route, {
      reviews: [review(null, 'Rename it.', { id: 2 ** 40 + 1 })],
    });
    expect(record.reviews).toMatchObject([
      { id: 2 ** 40 + 1, author: { login: 'ghost', is_bot: false } },
    ]);
  });

  test('a comment stays where it was written when later pushes move it', async () => {
    const moved = { commit_id: sha(3), original_commit_id: sha(2), line: 40, original_line: 12 };
    const record = await gathered(route, { review_comments: [inline('reviewer-a', 'Hm.', moved)] });
    expect(record.review_comments).toMatchObject([{ commit: sha(2), line: 12 }]);
  });

  test.each([
    [{ line: 40, original_line: 12 }, false],
    [{ line: null, original_line: 12 }, true],
    [{ line: null, original_line: null }, null],
    [{ line: 1, subject_type: 'file' }, null],
  ])('a comment at %o is outdated: %s', async (place, outdated) => {
    const record = await gathered(route, { review_comments: [inline('reviewer-a', 'Hm.', place)] });
    expect(record.review_comments).toMatchObject([{ outdated }]);
  });

  test("a pending review and its comments are left out, since only the token's owner sees them", async () => {
    const draft = review('token-owner', 'Draft', { state: 'PENDING', submitted_at: null });
    const record = await gathered(route, {
      reviews: [draft],
      review_comments: [inline('token-owner', 'Draft', { pull_request_review_id: draft.id })],
    });
    expect([record.reviews, record.review_comments, record.threads ?? []]).toEqual([[], [], []]);
  });

  test('every list is read to its end', async () => {
    const roots = times(135, (index) => inline('reviewer-a', `Thread ${index}`));
    const longThreads = [roots[0], roots[134]].flatMap((root) =>
      times(129, () => replyTo(root, 'pr-author', 'Reply')),
    );
    const record = await gathered(route, {
      pull: { labels: times(101, (index) => ({ name: `label-${index}` })) },
      reviews: times(102, () => review('reviewer-a', '')),
      review_comments: [...roots, ...longThreads],
      issue_comments: times(203, () => comment('reviewer-b', 'Hello')),
      commits: times(104, (index) => commit(`${index}`.padStart(40, '0'))),
      files: times(105, (index) => ({ filename: `${index}.ts`, additions: 1, deletions: 0 })),
    });
    const lists = ['labels', 'reviews', 'review_comments', 'issue_comments', 'commits', 'files'];
    expect(lists.map((list) => record[list].length)).toEqual([101, 102, 393, 203, 104, 105]);
    expect(
      record.review_comments.filter((each) => each.in_reply_to_id === roots[134].id),
    ).toHaveLength(129);
  });
});

test('all three routes store the same record', async () => {
  const verdict = review('acme-review[bot]', 'One issue.\r\n"Quoted" 中文', {
    state: 'CHANGES_REQUESTED',
  });
  const root = inline('acme-review[bot]', 'Off by one.', {
    pull_request_review_id: verdict.id,
    side: 'LEFT',
    original_start_line: 8,
  });
  const onFile = inline('reviewer-a', 'Split this file.', { subject_type: 'file' });
  const parts = {
    pull: { body: null, merged_at: null, labels: [{ name: 'rejected' }] },
    reviews: [verdict],
    review_comments: [root, replyTo(root, 'pr-author', 'Fixed.', { side: 'LEFT' }), onFile],
    issue_comments: [comment('reviewer-a', 'Old', { minimized: { reason: 'outdated' } })],
    commits: [commit(sha(1), 'Page orders\n\nIn full.')],
    files: [{ filename: 'src/pager.ts', additions: 3, deletions: 1 }],
  };
  const imported = await gathered('import', parts);
  expect(await gathered('rest', parts)).toEqual(imported);
  expect(await gathered('graphql', parts)).toEqual({
    ...imported,
    // The file does not tell these.
    threads: expect.any(Array),
    author_association: 'MEMBER',
    from_fork: false,
    was_draft: false,
    force_pushes: [],
  });
});

test('GraphQL adds thread state, what a dismissed review said, and reactions', async () => {
  const root = inline('reviewer-a', 'Off by one.');
  const record = await gathered('graphql', {
    reviews: [review('reviewer-a', '', { state: 'DISMISSED', previous_state: 'APPROVED' })],
    review_comments: [root],
    review_threads: [
      { isResolved: true, isOutdated: true, resolvedBy: 'pr-author', comment_ids: [root.id] },
    ],
    reactions: [{ content: '+1', user: account('acme-review[bot]'), created_at: at(5) }],
  });
  expect(record).toMatchObject({
    reviews: [{ state: 'DISMISSED', state_before_dismissal: 'APPROVED' }],
    threads: [{ root_id: root.id, resolved: true, resolved_by: 'pr-author', outdated: true }],
    reactions: [{ content: '+1', author: { login: 'acme-review[bot]', is_bot: true } }],
  });
});
