import { describe, expect, it } from 'vitest';
import { isBotCommand } from '../../../src/text/english/bot-commands.js';
import { replyOutcomes } from '../../../src/text/english/replies.js';
import { isPleasantry, makesRequest } from '../../../src/text/english/requests.js';
import { isStatusRelay } from '../../../src/text/english/status-relay.js';
import { workReported } from '../../../src/text/english/work-done.js';
import { labelsOf, said } from '../../support/judge-evidence.js';

/** What the audit, the feedback on an open PR and a bot's thread each make of one text. */
async function readings(text) {
  const { finding } = await labelsOf(said(text));
  return {
    isFinding: finding.answer !== 'no',
    isFeedback: !isPleasantry(text),
    isRelay: isStatusRelay(text),
    isAddressed: replyOutcomes(text).includes('addressed'),
  };
}

describe('every reader', () => {
  it.each([
    'Added tests do not cover the error path.',
    "Removed code wasn't dead.",
    'Updated benchmarks show a 2x slowdown',
    'Renamed field breaks old clients.',
    'Moved helper lost its comment.',
    'Fixed timeout of 5s is too short.',
    'Resolved path can escape the root.',
    'Added `retry` option is never read.',
    'Updated docs still mention the old flag.',
    'Done callback is called twice.',
    'This is done twice.',
    'This should be fixed.',
    'Tested, and it crashes on Windows.',
    'Closing the stream here loses data.',
    '/health should return 503 while draining.',
    '/tmp is not writable on CI',
    '/login redirects to the wrong page',
    '/metrics endpoint needs auth',
    '/users and /orders are not paginated',
    '/test should be excluded from the package',
    '!important overrides the theme',
    '- ```js\n  close()\n  ```\n\nThis leaks the socket.',
  ])('takes %j for a point', async (text) => {
    expect(await readings(text)).toEqual({
      isFinding: true,
      isFeedback: true,
      isRelay: false,
      isAddressed: false,
    });
  });

  it.each([
    'Added tests.',
    'Added tests for the error path.',
    'Added a test that does not sleep.',
    'Removed unused import',
    'Updated docs to match the code.',
    'Should be fixed now.',
    'Fixed in `abc1234`.',
  ])('takes %j for work done', async (text) => {
    expect(await readings(text)).toEqual({
      isFinding: false,
      isFeedback: false,
      isRelay: true,
      isAddressed: true,
    });
  });

  it.each([
    '/retest',
    '/azp run shop - tests',
    '/run tests on linux',
    '/cherry-pick release-1.2',
    '/fs-fix the lock is never released',
    '@dependabot squash and merge',
    'bugbot run',
  ])('takes %j for a command', async (text) => {
    expect(isBotCommand(text)).toBe(true);
    expect(await readings(text)).toEqual({
      isFinding: false,
      isFeedback: false,
      isRelay: true,
      isAddressed: false,
    });
  });

  it('takes a command that holds the merge back for feedback, and for no finding', async () => {
    const text = '/hold until the release is out';
    expect(isBotCommand(text)).toBe(true);
    expect(await readings(text)).toMatchObject({ isFinding: false, isFeedback: true });
  });

  it('reads what stands beside a command', async () => {
    expect(await readings('/retest\nAlso rename the flag.')).toMatchObject({
      isFinding: true,
      isFeedback: true,
    });
  });
});

it.each([
  ['Done', 'changed'],
  ['Tested on Ubuntu', 'reviewed'],
  ['Rebased on main', 'news'],
  ['Will do', 'promised'],
  ['Fixed?', undefined],
])('the work that %j reports is %s', (text, report) => {
  expect(workReported(text)).toBe(report);
});

describe("a bystander's comment", () => {
  it.each([
    'Nice, we need this',
    '+1, we really need this in prod',
    "Can't wait for this",
    'Looking forward to it',
    'Any update on this?',
    'When will this be released?',
    'Please merge',
    'Can we merge this?',
    'This would help us a lot',
  ])('asks nothing in %j', (text) => {
    expect([makesRequest(text), isPleasantry(text)]).toEqual([false, true]);
  });

  it.each([
    'We need this to handle null',
    'Do we need this?',
    'Nice, but it breaks on Windows',
    'It crashes on start, and we need this',
    'We need this, but please keep the old flag.',
    'Any update on the failing test?',
    'Please merge main first.',
    'Please rebase.',
    'Needs a rebase',
  ])('waits for an answer in %j', (text) => {
    expect([makesRequest(text), isPleasantry(text)]).toEqual([true, false]);
  });
});
