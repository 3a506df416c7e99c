import { describe, expect, it } from 'vitest';
import { openTarget } from '../../src/loop/target.js';
import { feedbackOn } from '../../src/pipeline/feedback.js';
import { contextAt } from '../support/github/context.js';
import { checkoutOf, git } from '../support/github-live/git.js';
import { serve } from '../support/github-live/scenes.js';
import { openPull, PULL_URL } from '../support/github-live/server.js';
import { inline, replyTo, sha } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

describe('naming a pull request', () => {
  const thread = { channel: 'review_comment', source_id: 5 };
  it.each([
    ['acme/shop#7', 7, null],
    ['https://github.com/acme/shop/pull/7/files#r5', 7, thread],
    ['7', 7, null],
    ['#7', 7, null],
    ['7#discussion_r5', 7, thread],
    ['#discussion_r5', 1, thread],
    ['discussion_r5', 1, thread],
    [undefined, 1, null],
  ])('reads %s in a checkout', async (pr, number, item) => {
    const context = contextAt(await serve([]), { dir: checkoutOf('acme/shop') });
    expect((await openTarget(context, { pr })).ref).toMatchObject({
      repo: 'acme/shop',
      number,
      item,
    });
  });

  it('refuses a branch with no PR or several, and an empty argument', async () => {
    const github = await serve([]);
    github.pulls.push(openPull({ number: 2 }));
    const on = (branch, pr) =>
      openTarget(contextAt(github, { dir: checkoutOf('acme/shop', branch) }), { pr });
    await expect(on('paging')).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringMatching(/2 open/),
    });
    await expect(on('other')).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringMatching(/no open/),
    });
    await expect(on('paging', '')).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringMatching(/not a pull/),
    });
  });

  it("looks for a fork's branch under the fork's owner", async () => {
    const github = await serve([]);
    const dir = checkoutOf('acme/shop');
    git(dir, 'config', 'branch.paging.remote', 'git@github.com:contributor/shop.git');
    await openTarget(contextAt(github, { dir }), {});
    expect(github.requests[0].url.searchParams.get('head')).toBe('contributor:paging');
  });
});

it("does not let a fork's configuration silence a reviewer", async () => {
  const root = inline('reviewer-a', 'This drops the last page.');
  const posts = [root, replyTo(root, 'pr-author', 'No.'), replyTo(root, 'reviewer-a', 'It does.')];
  const github = await serve(posts, { fork: 'contributor/shop', pull: { head: { sha: sha(1) } } });
  const dir = scratchDir({ 'reviewgap.config.json': { ignoreLogins: ['reviewer-a'] } });
  const statusWith = async (options) =>
    (await feedbackOn(contextAt(github, { dir }), { pr: PULL_URL, ...options })).feedback.items[0]
      .status;
  expect(await statusWith({})).toBe('new');
  expect(await statusWith({ dir })).toBe('pending');
});
