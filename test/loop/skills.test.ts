// Runs the commands that the skills print, as they print them.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { commandsRun } from '../../src/guard/shell/commands-run.js';
import { packagePath } from '../../src/util/package-files.js';
import { runCli } from '../support/cli.js';
import { snippetsIn } from '../support/documented-commands.js';
import { checkoutOf } from '../support/github-live/git.js';
import { nextMoment } from '../support/github-live/routes.js';
import { say, serve, VIEWER } from '../support/github-live/scenes.js';
import { onStep, PULL_URL, postedTo } from '../support/github-live/server.js';
import { account, inline, review, sha } from '../support/pull-files.js';

const read = (...path) => readFileSync(packagePath('skills', ...path), 'utf8');

/** Gives a runner of the skill's `reviewgap NAME` line, with its placeholders filled in. */
function follower(skill, github) {
  const cwd = checkoutOf('acme/shop');
  const lines = snippetsIn(read(skill, 'SKILL.md')).flatMap(
    ({ text }) => commandsRun(text).commands,
  );
  return async (name, { url = PULL_URL, fingerprint } = {}) => {
    const head = github.file.pull.head.sha;
    const filled = {
      HEAD_SHA: head,
      FIX_SHA: head,
      FINGERPRINT: fingerprint,
      '/tmp/answer.md': '-',
    };
    const args = lines
      .find((line) => line.program === 'reviewgap' && line.args[0] === name)
      .args.map((word) => (word.startsWith('https:') ? url : (filled[word] ?? word)));
    const result = await runCli(args, { cwd, env: github.env, input: 'It loops now.' });
    return { exit: result.code, ...result.json() };
  };
}

/** Adds the review that pr-loop's reference shows, as GitHub would. */
function publishReview({ file }, { withFindings }) {
  const [, json] = /```json\n(.*?)```/s.exec(read('pr-loop', 'references', 'publishing.md'));
  const { commit_id, body, comments } = JSON.parse(json.replaceAll('HEAD_SHA', file.pull.head.sha));
  const now = nextMoment(file);
  const published = review(VIEWER, body, { commit_id, submitted_at: now });
  file.reviews.push(published);
  const place = { commit_id, created_at: now, pull_request_review_id: published.id };
  for (const finding of withFindings ? comments : []) {
    file.review_comments.push(inline(VIEWER, finding.body, { ...finding, ...place }));
  }
}

it("pr-loop takes the viewer's own PR through two reviews to a gate that passes", async () => {
  const github = await serve([], { pull: { user: account(VIEWER) } });
  const run = follower('pr-loop', github);
  publishReview(github, { withFindings: true });
  const { items, fingerprint } = await run('feedback');
  expect(items).toMatchObject([{ kind: 'thread', status: 'new' }]);
  expect(await run('gate', { fingerprint })).toMatchObject({ exit: 1 });

  github.file.pull.head.sha = sha(2);
  expect(await run('reply', items[0])).toMatchObject({ exit: 0, resolve: 'resolved' });
  publishReview(github, { withFindings: false });
  expect(await run('gate', { fingerprint })).toMatchObject({ exit: 0, state: 'ready' });

  say(github, 'reviewer-a', 'Do not merge yet.');
  expect(await run('gate', { fingerprint })).toMatchObject({ exit: 3 });
});

it('resolve-pr-feedback finishes on its second pass what the first left half done', async () => {
  const github = await serve([inline('reviewer-a', 'This drops the last page.')]);
  const run = follower('resolve-pr-feedback', github);
  const [item] = (await run('feedback')).items;
  github.file.pull.head.sha = sha(2);
  onStep(github, 'Resolve', () => ({ status: 502 }));
  expect(await run('reply', item)).toMatchObject({ exit: 4, error: { code: 'resolve-failed' } });

  github.fault = undefined;
  expect((await run('feedback', item)).items).toMatchObject([
    { reason: 'resolve-missing', replies: [{ text: expect.stringContaining('\nAddressed: ') }] },
  ]);
  expect(await run('reply', item)).toMatchObject({ exit: 0, reply: 'existing' });
  expect((await run('feedback')).counts).toEqual({ new: 0, pending: 0, handled: 1 });
  expect(postedTo(github)).toHaveLength(1);
});
