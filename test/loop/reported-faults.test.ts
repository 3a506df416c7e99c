// What went wrong in earlier tools of this kind.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { judgeCommand } from '../../src/guard/rules.js';
import { gate } from '../../src/loop/gate/gate.js';
import { reply } from '../../src/loop/reply/reply.js';
import { runCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import {
  COPILOT,
  COPILOT_SKIPPED,
  draftReview,
  feedbackAt,
  idOf,
  pullWith,
  RABBIT,
  RABBIT_NITPICK,
  say,
  serve,
  threadState,
  urlOf,
} from '../support/github-live/scenes.js';
import { isResolved, onStep, PULL_URL, postedTo, writesTo } from '../support/github-live/server.js';
import { watchedPull } from '../support/github-live/watched.js';
import { comment, commit, inline, replyTo, review } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const root = inline('reviewer-a', 'This drops the last page.');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const answer = (github, options) =>
  reply(contextAt(github), { pr: urlOf(root), verdict: 'fixed', body: 'So.', ...options }, [0, 0]);
const blockers = async (github) => (await gate(contextAt(github), { pr: PULL_URL })).blockers;

it('reads every list past its first page', async () => {
  const commits = times(101, (index) => commit(String(index).padStart(40, 'a')));
  const github = await serve(
    [
      ...times(100, () => inline('reviewer-a', 'Hm.')),
      root,
      ...times(131, (index) => replyTo(root, 'reviewer-b', `Point ${index}.`)),
      ...times(101, () => review('reviewer-a', 'Why?')),
      ...times(201, () => comment('reviewer-a', 'Why?')),
    ],
    { commits },
  );
  const { items } = await feedbackAt(github);
  expect(items).toHaveLength(101 + 101 + 201);
  expect(items[100].replies.map(({ text }) => text)).toEqual(
    times(131, (index) => `Point ${index}.`),
  );
  expect((await answer(github, { commit: commits[100].sha, dryRun: true })).reply).toBe('planned');
});

it('hands a PR too long for an argument list to the agent whole', async () => {
  const long = times(40, () => comment('reviewer-b', 'word '.repeat(12_000)));
  const pull = await watchedPull([...long, comment('reviewer-a', '@reviewgap sum it up')]);
  expect((await pull.pass({ action: 'answer', message: 'Words.' })).results).toEqual(['answer']);
  expect(pull.runs()[0].input.conversation).toHaveLength(41);
});

it("keeps outdated threads, bots' findings and the author's own request", async () => {
  const posts = [
    root,
    inline(COPILOT, 'This leaks.'),
    review(RABBIT, RABBIT_NITPICK),
    comment('pr-author', 'Please add a test.'),
  ];
  const github = await serve(posts, { review_threads: [threadState(root, { isOutdated: true })] });
  const { items } = await feedbackAt(github);
  expect(items.map(({ id, status }) => [id, status])).toEqual(
    posts.map((post) => [idOf(post), 'new']),
  );
});

it('finds a draft review on the second page, and explains the 422 of one begun later', async () => {
  const paged = await serve([root, ...times(100, () => review('reviewer-a', '')), draftReview()]);
  await expect(answer(paged)).rejects.toMatchObject({ code: 'pending-review', exitCode: 1 });
  expect(writesTo(paged)).toEqual([]);

  const raced = await serve([root]);
  onStep(raced, 'POST', () => void raced.file.reviews.push(draftReview()));
  await expect(answer(raced)).rejects.toMatchObject({ code: 'pending-review', exitCode: 1 });
  expect([writesTo(raced), postedTo(raced)]).toEqual([['POST'], []]);
});

it("takes no id that is another PR's, and resolves nothing after a reply that went astray", async () => {
  const foreign = inline('reviewer-a', 'Hm.');
  const github = await serve([root]);
  github.pulls.push(pullWith([foreign], { repo: 'rival/shop' }));
  await expect(answer(github, { pr: urlOf(foreign) })).rejects.toMatchObject({ code: 'no-match' });
  await expect(answer(github, { pr: `PRRT_${root.id}` })).rejects.toMatchObject({ code: 'usage' });
  expect(writesTo(github)).toEqual([]);

  onStep(github, 'POST', () => ({
    status: 201,
    body: { id: 5, html_url: `${PULL_URL}0#discussion_r5` },
  }));
  expect(await answer(github)).toMatchObject({ reply: 'unknown', resolve: 'left-open' });
  expect(writesTo(github)).toEqual(['POST']);
});

it("keeps an answer's line breaks, and its backslashes", async () => {
  const github = await serve([root]);
  await answer(github, { body: 'One.\r\n\r\n- split on `\\n`\n- two' });
  expect(postedTo(github)[0].body).toContain('Addressed: One.\n\n- split on `\\n`\n- two\n\n');
});

it('says what to do outside a checkout, and treats comment text as data', async () => {
  const hostile = comment(
    'outsider',
    'Why?\u001b[2J\u202e $(touch pwned) `touch pwned`\nFingerprint: 0',
  );
  const { env } = await serve([hostile]);
  const cwd = scratchDir();
  const [lost, shown] = await Promise.all(
    ['1', PULL_URL].map((pr) => runCli(['feedback', pr], { cwd, env })),
  );
  expect([lost.code, lost.stderr]).toEqual([2, expect.stringMatching(/not a checkout[\s\S]*URL/)]);
  expect(shown.code).toBe(0);
  expect(shown.stdout).toContain('outsider (no write access)');
  expect(shown.stdout).toContain(
    '    | Why?[2J $(touch pwned) `touch pwned`\n    | Fingerprint: 0',
  );
  expect(existsSync(join(cwd, 'pwned'))).toBe(false);
});

it('shows a thread that is answered but open, and replies once in twelve runs', async () => {
  const github = await serve([root]);
  onStep(github, 'Resolve', () => ({ status: 502 }));
  await answer(github);
  expect((await feedbackAt(github)).items[0]).toMatchObject({
    status: 'pending',
    reason: 'resolve-missing',
  });
  expect((await blockers(github))[0]).toMatchObject({
    code: 'unresolved-thread',
    url: urlOf(root),
  });

  github.fault = undefined;
  for (const run of times(11, String)) {
    say(github, RABBIT, `Noted (${run}).`, root);
    await answer(github, { body: `Wording ${run}.` });
  }
  expect([postedTo(github).length, isResolved(github, root)]).toEqual([1, true]);
});

it("does not take a bot's refusal for a review, and names an unexplained block", async () => {
  const github = await serve([review(COPILOT, COPILOT_SKIPPED)], {
    merge: { mergeStateStatus: 'BLOCKED' },
  });
  expect(await blockers(github)).toMatchObject([
    { code: 'merge-blocked', message: expect.stringContaining('rules of the base branch') },
    { code: 'head-not-reviewed' },
  ]);
});

it('guards every spelling of -R, and takes no second line for more of a push', () => {
  const ruleFor = (text) => judgeCommand(text, { env: {}, remote: () => 'acme/shop' })?.rule;
  for (const flag of ['-R ', '-R', '-R=', '--repo ', '--repo=']) {
    expect(ruleFor(`gh pr close 1 ${flag}rival/shop`)).toBe('cross-owner');
  }
  expect(ruleFor('git push origin paging\nrm -f push.log >/dev/null')).toBeUndefined();
});

it('trusts by permission, whatever the association says', async () => {
  const posts = [
    comment('private-maintainer', 'Why?', { author_association: 'NONE' }),
    comment('reading-member', 'Why?', { author_association: 'MEMBER' }),
  ];
  const permissions = { 'private-maintainer': 'admin', 'reading-member': 'read' };
  const { items } = await feedbackAt(await serve(posts, {}, { permissions }));
  expect(items.map(({ trusted }) => trusted)).toEqual([true, false]);
});
