import { describe, expect, it } from 'vitest';
import { replyOutcomes } from '../../src/text/english/replies.js';
import { classified, itemFor } from '../support/classified.js';
import { at, comment, inline, replyTo } from '../support/pull-files.js';

const RABBIT = 'coderabbitai[bot]';
const LEAK = 'The cursor is never closed when loading a page throws an error.';
const eventsOf = ({ agent_findings }) => agent_findings[0].events.map(({ type, by }) => [type, by]);

describe('the stance of a reply', () => {
  const cases = {
    endorsed: [
      'Good catch!',
      '+1',
      '👍',
      '@pr-author I agree with the bot here.',
      'Copilot is right, it leaks.',
      'Yes, agreed.',
      'Please fix this.',
      'Should be removed.',
      'Right again.',
      'Right again, thanks.',
    ],
    addressed: [
      'Done',
      'Taken.',
      'Taken, thanks!',
      'Fixed in `2222222` — it was never a problem before.',
      'Thanks, updated.',
      '> The bot is wrong\n\nAddressed: closed it.',
      'Trimmed in 2222222.',
      'I have removed this.',
    ],
    disputed: [
      'No, the caller closes it.',
      'False positive.',
      "I don't agree.",
      'This is intentional.',
      'Not addressing: it cannot throw.',
      'Declined: too slow.',
      'The bot is wrong here.',
      '👎',
      'Not an issue in practice.',
      'Out of scope for this PR.',
      'That is already handled by the caller.',
      'It is needed because the pool is shared.',
      'The current wording is clearer.',
      "I'll ignore this one.",
      'Keeping it as is.',
      'Not a good suggestion.',
      'Wrong again.',
      'We deliberately leave it open.',
    ],
    'endorsed addressed': ['Nice catch, fixed.', "You're right. Fixed in 2222222."],
    '': [
      'Is this a false positive?',
      'Not fixed yet.',
      'No idea.',
      'Good catch! However, no page can throw.',
      'Good point, but this is intended.',
      'It has a fixed size.',
      'Right now it is unused.',
      '`done`',
      'Is it fixed?',
      '',
    ],
  };
  it.each(
    Object.entries(cases).flatMap(([stances, texts]) => texts.map((text) => [text, stances])),
  )('%j is "%s"', (text, stances) => {
    expect(replyOutcomes(text).join(' ')).toBe(stances);
  });

  it.each([
    'This needs to be fixed.',
    "It's safe to remove.",
    "Don't leave it as is.",
    'This is not a false positive.',
  ])('%j sides with the finding, so it is neither a dispute nor a fix', (text) => {
    expect(replyOutcomes(text).filter((stance) => stance !== 'endorsed')).toEqual([]);
  });
});

describe('what became of a finding', () => {
  const root = inline(RABBIT, LEAK);

  it('records each answer, and who resolved the thread', () => {
    const agreement = replyTo(root, 'reviewer-a', 'Good catch, this should be closed.');
    const pull = classified({
      review_comments: [root, agreement, replyTo(root, 'pr-author', 'Fixed.')],
      review_threads: [
        { comment_ids: [root.id], isResolved: true, isOutdated: true, resolvedBy: 'pr-author' },
      ],
    });
    expect(eventsOf(pull)).toEqual([
      ['endorsed', 'reviewer-a'],
      ['addressed', 'pr-author'],
      ['resolved', 'pr-author'],
    ]);
    expect(itemFor(pull, agreement)).toMatchObject({
      findings: [],
      inline: { thread_id: root.id, outdated: true },
    });
  });

  it('reads a retraction, which is no finding and keeps no hidden text', () => {
    const retraction = replyTo(
      root,
      RABBIT,
      '`@pr-author` My mistake, the caller closes it.\n\n<!-- a secret note -->',
      { created_at: at(40) },
    );
    const pull = classified({
      review_comments: [root, replyTo(root, 'pr-author', 'No, it is closed.'), retraction],
    });
    expect(eventsOf(pull)).toEqual([
      ['disputed', 'pr-author'],
      ['withdrawn', RABBIT],
    ]);
    expect(itemFor(pull, retraction)).toMatchObject({
      kind: 'reply',
      findings: [],
      text: expect.not.stringContaining('secret'),
    });
  });

  it.each([
    ['No, the caller closes it.', 'Agreed.', ['disputed']],
    ['Is the bot ever right?', 'No.', []],
    ['Good catch.', '+1', ['endorsed', 'endorsed']],
    ['No, the caller closes it.', 'I agree with the bot.', ['disputed', 'endorsed']],
  ])('after %j, reads %j', (first, second, types) => {
    const replies = [replyTo(root, 'pr-author', first), replyTo(root, 'reviewer-a', second)];
    expect(
      eventsOf(classified({ review_comments: [root, ...replies] })).map(([type]) => type),
    ).toEqual(types);
  });

  it('reads the mark that a bot edits into its finding', () => {
    const pull = classified({
      review_comments: [inline(RABBIT, `${LEAK}\n\n✅ Addressed in commit 2222222`)],
    });
    expect(eventsOf(pull)).toEqual([['addressed', RABBIT]]);
  });

  it("takes a machine's word for a fix, but not its praise", () => {
    const reply = replyTo(root, 'copilot-swe-agent[bot]', 'Good catch! Fixed in 2222222.');
    expect(eventsOf(classified({ review_comments: [root, reply] }))).toEqual([
      ['addressed', 'copilot-swe-agent[bot]'],
    ]);
  });

  it.each([
    [`> ${LEAK}\n\nThis is intended.`, [['disputed', 'reviewer-a']]],
    [
      `Agreed with https://github.com/acme/shop/pull/1#discussion_r${root.id}`,
      [['endorsed', 'reviewer-a']],
    ],
    ['> Something that another person wrote earlier on.\n\nAgreed.', []],
    ['Agreed.', []],
  ])('reads the conversation comment %j', (body, events) => {
    expect(
      eventsOf(
        classified({ review_comments: [root], issue_comments: [comment('reviewer-a', body)] }),
      ),
    ).toEqual(events);
  });
});
