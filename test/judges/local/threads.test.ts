import { describe, expect, it } from 'vitest';
import { judged, labelsOf, NO_PLACE, said, turn } from '../../support/judge-evidence.js';

const LEAK = 'The cursor is never closed when the request throws, which leaks a connection.';
const answerTo = async (text, more) => (await labelsOf(said(text, more))).finding.answer;

describe("a reply in an agent's thread", () => {
  const before = [turn('agent', LEAK, 'f1')];

  it.each([
    'Good catch, this should be fixed.',
    '+1',
    'Yes, this is a real bug. @dana can you take care of it?',
    'Agreed. Please close the cursor in a finally block before merging.',
    'Please fix this.',
    'We should close the cursor here.',
    'This is wrong, the pool reclaims idle handles by itself.',
    'False positive.',
    'This is deliberate, the pool never keeps an unhandled socket open.',
    'Fixed in abc1234. The old code crashed on retries and should have used a pool.',
  ])('is no finding: %j', async (text) => {
    expect(await answerTo(text, { before })).toBe('no');
  });

  it.each([
    'Agreed. Also, the retry counter is never reset between batches.',
    'The bigger problem is that the token is written to the log.',
    'The page size is hard-coded and should come from the settings.',
  ])('is a finding when it makes another point: %j', async (text) => {
    expect(await answerTo(text, { before })).toBe('yes');
  });
});

describe('what follows a comment', () => {
  it('shows that a question was a request', async () => {
    const question = 'What is the second argument for?';
    expect(await answerTo(question, { after: [turn('pr-author', 'It sets the locale.')] })).toBe(
      'no',
    );
    expect(await answerTo(question, { after: [turn('pr-author', 'Oops, removed.')] })).toBe('yes');
  });

  it('puts a finding in doubt when its writer takes it back', async () => {
    expect(await answerTo(LEAK, { after: [turn('same-reviewer', 'Never mind, I misread.')] })).toBe(
      'unclear',
    );
  });
});

it('cannot tell what a bare question on the code means', async () => {
  expect(await answerTo('Why a list?')).toBe('unclear');
});

describe('a plain statement in the conversation', () => {
  const conversation = { ...NO_PLACE, channel: 'issue_comment' };

  it.each(['This doubles the bundle size.', 'The worker keeps polling after shutdown.'])(
    'may be a fault when it is about the software: %j',
    async (text) => {
      expect(await answerTo(text, conversation)).not.toBe('no');
    },
  );

  it.each([
    'The release is planned for Thursday.',
    'This halves the bundle size.',
    'A few fixups and suggestions.',
    '/deploy the branch to the test cluster',
  ])('is none when it is about the project, or good news: %j', async (text) => {
    expect(await answerTo(text, conversation)).toBe('no');
  });
});

it.each([
  'I like that you fixed the race condition here.',
  'This is the same approach we use in billing, makes sense.',
  'Note for other reviewers: this was moved from utils.ts unchanged.',
])('finds nothing in a friendly remark on the code: %j', async (text) => {
  expect(await answerTo(text)).toBe('no');
});

it('takes the words of a request for changes as a finding, unless they only point elsewhere', async () => {
  const review = { ...NO_PLACE, channel: 'review', review_state: 'CHANGES_REQUESTED' };
  const text = 'Negative amounts get through to the ledger.';
  expect(await answerTo(text, review)).toBe('yes');
  expect(await answerTo(text, { ...review, review_state: 'APPROVED' })).toBe('no');
  const steps = 'I tried it on my phone. I opened the cart. The app crashes. I tapped again.';
  expect(await answerTo(steps, review)).toBe('yes');
  expect(await answerTo('Several small remarks, listed inline.', review)).toBe('no');
});

describe('repeats', () => {
  const repeatsOf = async (...comments) =>
    (await judged(comments)).comments.map(({ repeats }) => repeats);
  const before = [turn('same-reviewer', LEAK, 'c1'), turn('pr-author', 'Is that likely?')];

  it('carry on a finding in its thread, unless they add a point', async () => {
    const pressing = said('Yes, like this:\n```suggestion\n} finally {\n```', {
      before,
    });
    const adding = said('Separately, the retry counter is never reset between batches.', {
      before,
    });
    expect(await repeatsOf(said(LEAK), pressing, adding)).toEqual([null, 'c1', null]);
  });

  it.each(['Same here.', 'ditto', 'See above.'])('point back with %j', async (text) => {
    expect(await repeatsOf(said('Typo.'), said(LEAK), said(text, { line: 90 }))).toEqual([
      null,
      null,
      'c2',
    ]);
  });

  it('say a point again on its lines or in a summary', async () => {
    const again = said('This still leaks the connection: the cursor is never closed.');
    const summary = said(LEAK, { ...NO_PLACE, channel: 'review' });
    expect(await repeatsOf(said(LEAK), again, summary)).toEqual([null, 'c1', 'c1']);
  });

  it.each([
    ['at another place', said('Missing await.'), said('Missing await.', { line: 90 })],
    ['about another name', said('Add a test for `readNext`.'), said('Add a test for `readLast`.')],
    ['about another problem', said(LEAK), said('The cursor should be typed.')],
    ['of what was no finding', said('Nice!'), said('Nice, but it leaks.')],
  ])('are not like words %s', async (_, first, second) => {
    expect(await repeatsOf(first, second)).toEqual([null, null]);
  });
});
