import { expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { checkoutOf } from '../support/github-live/git.js';
import {
  COPILOT,
  copilotSummary,
  RABBIT,
  RABBIT_NITPICK,
  RABBIT_WALKTHROUGH,
  reviewWithThread,
  serve,
  urlOf,
} from '../support/github-live/scenes.js';
import { onStep, PULL_URL, postedTo } from '../support/github-live/server.js';
import { comment, commit, inline, review, sha } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

it('takes a PR from its feedback to a gate that passes, until the next push', async () => {
  const github = await serve(
    [
      comment(RABBIT, RABBIT_WALKTHROUGH),
      review(RABBIT, RABBIT_NITPICK),
      ...reviewWithThread(COPILOT, copilotSummary(1), 'The cursor is never closed.'),
      ...reviewWithThread('reviewer-a', '', 'This drops the last page.', {
        state: 'CHANGES_REQUESTED',
      }),
    ],
    { checks: [{ name: 'test', conclusion: 'SUCCESS' }], commits: [commit(sha(1))] },
  );
  const { file } = github;
  const cwd = checkoutOf('acme/shop');
  const cli = (...args) => runCli([...args, '--json'], { cwd, env: github.env, input: 'Done.' });

  const { items, counts, fingerprint } = (await cli('feedback')).json();
  expect(counts).toEqual({ new: 3, pending: 0, handled: 0 });
  expect(items.map(({ agent }) => agent)).toEqual(['coderabbit', 'copilot', null]);
  expect((await cli('gate')).code).toBe(1);

  file.pull.head.sha = sha(2);
  for (const { id } of items) {
    const flags = ['--verdict', 'fixed', '--body-file', '-', '--head', sha(2), '--commit', sha(2)];
    expect((await cli('reply', '1', id, ...flags)).code).toBe(0);
  }
  expect(postedTo(github)).toHaveLength(3);

  file.reviews.push(
    review('reviewer-a', 'Thanks!', {
      state: 'APPROVED',
      commit_id: sha(2),
      submitted_at: file.pull.updated_at,
    }),
  );
  const gate = () => cli('gate', '--head', sha(2), '--fingerprint', fingerprint);
  const passed = await gate();
  expect([passed.code, passed.json()]).toMatchObject([0, { ready: true, blockers: [] }]);

  file.pull.head.sha = sha(3);
  const [pinned, unpinned] = await Promise.all([gate(), cli('gate')]);
  expect([pinned.code, pinned.json().state]).toEqual([3, 'stale']);
  expect([unpinned.code, unpinned.json().blockers]).toMatchObject([
    4,
    [{ code: 'head-not-reviewed' }],
  ]);
});

it('exits 4 from a reply that is half done, and 5 from a gate that cannot read', async () => {
  const root = inline('reviewer-a', 'This drops the last page.');
  const github = await serve([root]);
  onStep(github, 'LivePull', (_, count) => (count > 1 ? { status: 403 } : undefined));
  const half = await runCli(
    ['reply', urlOf(root), '--verdict', 'fixed', '--body', 'So.', '--json'],
    { env: github.env },
  );
  expect([half.code, half.json()]).toMatchObject([
    4,
    { reply: 'posted', error: { code: 'forbidden' } },
  ]);
  expect(half.stderr).toContain('Run the same command again');

  const cwd = scratchDir({ 'reviewgap.config.json': '{' });
  const gate = await runCli(['gate', PULL_URL, '--json'], { cwd, env: github.env });
  expect([gate.code, gate.json()]).toMatchObject([5, { ready: false, state: 'unknown' }]);
});
