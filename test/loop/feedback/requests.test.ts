import { describe, expect, it } from 'vitest';
import {
  COPILOT,
  COPILOT_SKIPPED,
  copilotSummary,
  feedbackAt,
  RABBIT,
  RABBIT_NITPICK,
  RABBIT_WALKTHROUGH,
  replyMarker,
  serve,
  VIEWER,
} from '../../support/github-live/scenes.js';
import { comment, inline, review } from '../../support/pull-files.js';
import { buildTable } from '../../support/robots.js';

const ACTIONS = 'github-actions[bot]';
const itemsOf = async (post) => (await feedbackAt(await serve([post]))).items;

describe('bodies and comments', () => {
  it.each([
    ['a bare approval', review('reviewer-a', '', { state: 'APPROVED' })],
    ['an approval in words', review('reviewer-a', 'Looks good to me, thanks! 🎉')],
    ['a reaction in text', comment('reviewer-a', '👍')],
    [
      'a badge',
      comment('reviewer-a', '[![build](https://img.shields.io/b.svg)](https://ci.example)'),
    ],
    ['a command to a bot', comment('pr-author', '@coderabbitai full review')],
    ['a slash command', comment('reviewer-a', '/azp run shop - tests')],
    ["the author's news", comment('pr-author', 'Rebased on main. The pager now uses cursors.')],
    ["a bot's wrapper", review(COPILOT, copilotSummary('no'))],
    ["a bot's refusal", review(COPILOT, COPILOT_SKIPPED)],
    ['a walkthrough', comment(RABBIT, RABBIT_WALKTHROUGH)],
    [
      'a coverage report',
      comment('codecov[bot]', '## Codecov Report\n3 lines are missing. Please review.'),
    ],
    ['a CI summary', comment(ACTIONS, '### Test results\n\n2 failed. Please fix them.')],
    [
      'our own answer',
      comment(VIEWER, `Should we?\n\n${replyMarker(comment('x', ''), 'replied')}`),
    ],
  ])('drop %s', async (_, post) => {
    expect(await itemsOf(post)).toEqual([]);
  });

  it.each([
    ['a question', comment('reviewer-a', 'What does the cursor stand for?')],
    [
      'a request behind praise',
      review('reviewer-a', 'LGTM, but add a test.', { state: 'APPROVED' }),
    ],
    ['a defect behind thanks', comment('reviewer-a', 'Thanks, the last page comes out empty.')],
    ['a plain remark', comment('reviewer-a', 'We dropped this endpoint last spring.')],
    [
      "the viewer's own remark as a reviewer",
      comment(VIEWER, 'We dropped this endpoint last spring.'),
    ],
    ['an errand', comment('reviewer-a', 'Please rebase.')],
    ['a request beside a command', comment('reviewer-a', '/retest\nAlso rename the flag.')],
    ['a request in another language', comment('reviewer-a', '这里需要加一个测试')],
    ["the author's own request", comment('pr-author', 'Also rename `load` to `loadPage`.')],
    [
      "an unknown bot's finding",
      comment('house-linter[bot]', 'src/pager.ts:12 builds SQL from input.'),
    ],
    [
      "a workflow's request",
      comment(ACTIONS, 'Thanks for the change! You should close the cursor.'),
    ],
    ['a layout that we cannot read', review(COPILOT, 'Observations in a brand-new layout')],
    [
      "a stranger's marked comment",
      comment('outsider', `Should we?\n\n${replyMarker(comment('x', ''), 'replied')}`),
    ],
    ['a thread that only thanks', inline('reviewer-a', 'Thanks!')],
  ])('keep %s', async (_, post) => {
    expect(await itemsOf(post)).toMatchObject([{ status: 'new' }]);
  });

  const keptOf = async (login, texts) =>
    (await feedbackAt(await serve(texts.map((text) => comment(login, text))))).items.map(
      ({ text }) => text,
    );

  it("keep a reviewer's objections that sound like news, approval or a command", async () => {
    const objections = [
      'Do not merge',
      'Hold off on merging this.',
      'Not fixed.',
      '-1',
      '👎',
      'Merge conflicts',
      'LGTM modulo the naming',
      'LGTM once the docs are updated',
      'Fixed the wrong function.',
      'Updated benchmarks show a 2x slowdown',
      '/tmp is not writable on CI',
      '@pr-author resolve conflicts',
      ...['/hold', '/lgtm cancel', 'bors r-', '🛑', 'Approved by mistake', 'Great, regression'],
      ...['I tested this and it failed', 'Looking forward to the tests', 'Thanks, this needs work'],
      ...['We need a fix', 'Nice, we need this released with a flag', 'Great, a huge problem'],
      ...['Thanks, this is too big', 'Thanks, I am seeing the same issue'],
      '![](https://github.com/user-attachments/assets/1)',
    ];
    expect(await keptOf('reviewer-a', objections)).toEqual(objections);
  });

  it("drop a reviewer's praise, news and commands", async () => {
    const idle = [
      'Approved',
      ':shipit:',
      'ACK 1474f0d, tested on Ubuntu.',
      'LGTM once CI is green.',
      'Nice work! This is a great improvement.',
      'No further comments.',
      'My comments have been addressed. LGTM.',
      'Merged, thanks!',
      '@dependabot squash and merge',
      '@claude review this PR',
      '/hold cancel',
      ...['+1, we hit this too', 'Would love to see this merged!', 'Much needed, thank you'],
      ...['This will save us a lot of time, thanks!', 'Subscribing.', 'Merci beaucoup'],
    ];
    expect(await keptOf('reviewer-a', idle)).toEqual([]);
  });

  it("tell a machine's findings from its reports and answers", async () => {
    const findings = [
      'The cache entry becomes stale after a write. You should clear it in `save()`.',
      'The backport helper swallows errors; it should raise.',
      '> const first = pages[0]\n\nThis throws on an empty list.',
    ];
    const others = [
      'This pull request has been marked as stale. Please update it.',
      'Build #12 failed. Please fix the tests.',
      buildTable(1),
      "> Guard the list\n\nI've changed the two places that needed to be guarded.",
    ];
    expect(await keptOf(ACTIONS, [...findings, ...others])).toEqual(findings);
  });

  it('keep a folded finding with its place, and without its wrapper', async () => {
    const [item] = await itemsOf(review(RABBIT, RABBIT_NITPICK));
    expect(item).toMatchObject({ kind: 'review', agent: 'coderabbit', location: null });
    expect(item.text).toMatch(/^`src\/pager\.ts:42`: .*Give the limit a name/);
    expect(item.text).not.toMatch(/Actionable|details/);
  });
});
