import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { gate } from '../../../src/loop/gate/gate.js';
import { contextAt } from '../../support/github/context.js';
import { feedbackAt } from '../../support/github-live/scenes.js';
import { startLiveGitHub } from '../../support/github-live/server.js';

it.each([
  ['same-job-name-in-two-workflows', 'blocked', ['check-failed'], []],
  ['approval-moved-by-force-push', 'waiting', ['head-not-reviewed'], []],
  ['codex-clean-comment', 'ready', [], []],
  ['stack-tool-comments-under-a-person', 'ready', [], []],
  ['copilot-changes-recommended-body-only', 'blocked', ['open-feedback'], ['divides by zero']],
  ['copilot-findings-in-file-table', 'blocked', ['open-feedback'], ['divides by zero']],
])('%s is %s', async (name, state, codes, texts) => {
  const path = new URL(`../../fixtures/open-pulls/${name}.json`, import.meta.url);
  const file = JSON.parse(readFileSync(path, 'utf8'));
  const github = await startLiveGitHub(file);
  const pr = file.pull.html_url;
  expect(await gate(contextAt(github), { pr })).toMatchObject({
    state,
    blockers: codes.map((code) => ({ code })),
  });
  expect((await feedbackAt(github, pr)).items).toMatchObject(
    texts.map((text) => ({ status: 'new', text: expect.stringContaining(text) })),
  );
});
