import { describe, expect, it } from 'vitest';
import { areaOf } from '../../../src/text/english/area.js';
import { severityOf } from '../../../src/text/english/severity.js';
import { findingChance, statesFinding } from '../../../src/text/english/states-finding.js';

const CHANNELS = ['review', 'review_comment', 'issue_comment'];
const inEachChannel = (text) =>
  CHANNELS.map((channel) => statesFinding({ text, channel, isReply: false }));

describe('statesFinding', () => {
  it.each([
    'Please close the socket when the handshake fails.',
    'LGTM, but the counter is never reset.',
    'Great work! One thing: the limit should be a setting.',
    'This panics on an empty slice.',
    'Could we drop the second lookup?',
    "Isn't this a breaking change?",
    'The handler does not check the return code.',
    'nit: trailing comma',
    'SQL injection via the sort column.',
    'Thanks for the fix, but it still crashes on Windows.',
    'This must be fixed before merging: the export omits archived rows.',
    '```suggestion\nreturn total;\n```',
    '@copilot please rename the option.',
    '这里应该先检查空指针。',
  ])('finds one in %j', (text) => {
    expect(inEachChannel(text)).toEqual([true, true, true]);
  });

  it.each([
    'LGTM',
    'Looks great, thank you!',
    'Thanks for fixing the leak.',
    'Fixed.',
    'Acknowledged, will do.',
    'Good catch!',
    '/fs-review',
    '/fs-fix the lock is never released',
    '@coderabbitai full review',
    'What does this constant mean?',
    'Just curious, how long does a run take?',
    'No issues from me.',
    '> This should be fixed.\n\nAgreed.',
    '🎉',
    '',
  ])('finds none in %j', (text) => {
    expect(inEachChannel(text)).toEqual([false, false, false]);
  });

  it('takes a bare remark for a finding only where it opens a thread on the code', () => {
    const text = 'Billing has had one since March.';
    expect(inEachChannel(text)).toEqual([false, true, false]);
    expect(statesFinding({ text, channel: 'review_comment', isReply: true })).toBe(false);
  });

  it.each(['Should we merge this today?', 'Please take another look.'])(
    'finds none in the talk around a pull request: %j',
    (text) => expect(statesFinding({ text, channel: 'issue_comment', isReply: false })).toBe(false),
  );

  it('quotes the clause that decided', () => {
    const text = 'Nice one. The file is never closed.';
    expect(findingChance({ text, channel: 'review', isReply: false }).reason).toBe(
      'It names a defect: “The file is never closed.”',
    );
  });
});

it.each([
  ['**[Critical]** The key is logged.', 'critical'],
  ['This is a critical bug.', 'critical'],
  ['Blocker: the build fails.', 'high'],
  ['issue (blocking): the total is wrong', 'high'],
  ['This must be fixed before we merge.', 'high'],
  ['Severity: medium. The retry is unbounded.', 'medium'],
  ['**P2** — the label is cut off', 'medium'],
  ['nit: spacing', 'low'],
  ['Not a blocker, but the name is odd.', 'low'],
  ['Not a major issue, just noisy.', 'low'],
  ['FYI: this moves next year.', 'info'],
  ['High memory use here.', 'unknown'],
  ['Low values overflow the buffer.', 'unknown'],
  ['This is a critical section, so take the lock.', 'unknown'],
  ['This is a blocking call on the main thread.', 'unknown'],
  ['> **Critical**: it leaks\n\nRename it.', 'unknown'],
  ['Use the `critical` level.', 'unknown'],
])('severityOf(%j) is %s', (text, severity) => {
  expect(severityOf(text)).toBe(severity);
});

it.each([
  ['The loop stops one short, so the last page is never fetched.', 'correctness'],
  ['This throws when the user has no address.', 'correctness'],
  ['Two writers race on the counter.', 'correctness'],
  ['The sort column goes into the query unescaped, which allows SQL injection.', 'security'],
  ['The token is a secret and must not be logged.', 'security'],
  ['Anyone can call this, there is no authorization check.', 'security'],
  ['This is an N+1 query and will be slow for large accounts.', 'performance'],
  ['The table is recomputed on every call, which is expensive.', 'performance'],
  ['Typo in the comment.', 'maintainability'],
  ['```suggestion\nreturn total;\n```', 'maintainability'],
  ['Rename this, and remove the unused import.', 'maintainability'],
  ['constructor toString __proto__ hasOwnProperty returns the wrong value', 'correctness'],
])('areaOf(%j) is %s', (text, area) => {
  expect(areaOf(text, 'src/a.ts')).toBe(area);
});

it.each([
  ['Shall we merge? Nit: dates are in ISO form elsewhere, not a blocker.', true],
  ['Approving, though the limit should be a setting.', true],
  ['Looks fine, except that the migration has no down step.', true],
  ['Please shorten these lines.', true],
  ['Please see the tracking issue.', false],
  ["The bot's advice is wrong.", false],
])('in the conversation, %j is a finding: %s', (text, expected) => {
  expect(statesFinding({ text, channel: 'issue_comment', isReply: false })).toBe(expected);
});

it('takes a reply that reports a fix as no finding, whatever it says of the defect', () => {
  const text = 'Fixed in `abc1234`. The old `save` leaks the lock and should have released it.';
  expect(statesFinding({ text, channel: 'review_comment', isReply: true })).toBe(false);
});
