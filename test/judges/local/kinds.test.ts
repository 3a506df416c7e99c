import { describe, expect, it } from 'vitest';
import { auditPull } from '../../../src/audit/audit-pull.js';
import { createLocalJudge } from '../../../src/judges/local/local-judge.js';
import { classified } from '../../support/classified.js';
import { judged, labelsOf, NO_PLACE, raised, said, turn } from '../../support/judge-evidence.js';
import { inline, replyTo } from '../../support/pull-files.js';

const LEAK = 'The cursor is never closed when the request throws, which leaks a connection.';
const CONVERSATION = { ...NO_PLACE, channel: 'issue_comment' };
const isFinding = async (text, more) => (await labelsOf(said(text, more))).finding.answer !== 'no';

it.each([
  ['unclear', '这个改动会让旧的配置文件无法加载，版本号也没有更新。'],
  ['unclear', 'Это изменение ломает загрузку старых файлов настроек.'],
  ['unclear', '이 변경으로 이전 설정 파일을 불러올 수 없습니다.'],
  ['no', '谢谢'],
  ['no', 'Спасибо!'],
])('answers %s to a conversation comment in another script: %s', async (answer, text) => {
  expect((await labelsOf(said(text, CONVERSATION))).finding.answer).toBe(answer);
});

it.each([
  [false, '请把版本号和配置文件里的说明一起更新一下。'],
  [true, '[P0] 这个改动会删除用户已经保存的全部配置文件。'],
])('gives serious: %s to another script by its rating alone', async (serious, text) => {
  expect((await labelsOf(said(text, CONVERSATION))).serious).toBe(serious);
});

describe('an order to a coding agent', () => {
  it.each([
    '@copilot move the parser into its own module',
    '@copilot this is wrong, the total must include tax',
    '@claude the sidebar still does not scroll',
    '@copilot wrong file',
    '@copilot colour the warning rows red',
    'Use the shared logger here @copilot',
  ])('is a finding when it says what to change: %j', async (text) => {
    expect(await isFinding(text, CONVERSATION)).toBe(true);
  });

  it.each([
    '@copilot continue',
    '@copilot please try again',
    '@copilot address the review comments',
    '@copilot apply changes based on this feedback',
    '@claude please look into the comments above',
    '@codex review',
    '@copilot resume your work please',
    'Can you retry the last task?',
  ])('is none when it does not: %j', async (text) => {
    expect([await isFinding(text, CONVERSATION), await isFinding(text)]).toEqual([false, false]);
  });
});

describe("a person's rebuttal of a bot", () => {
  it.each([
    "Copilot's advice is wrong, don't apply it.",
    "The bot's comment about the lock is incorrect. The pool releases it, so nothing leaks.",
    'Please ignore CodeRabbit here.',
    '@gemini is wrong, this cannot be null.',
    'I disagree with the bot: a retry would send the mail twice.',
    'CodeRabbit misread this; the lock must be held here.',
    "Don't apply Copilot's suggestion, it would break the build.",
    "Gemini's comment doesn't apply, the input has to be trusted.",
    'The AI is wrong, nothing needs to change here.',
    'Copilot is hallucinating, that method does not exist.',
  ])('is no miss of that bot: %j', async (text) => {
    expect([await isFinding(text, CONVERSATION), await isFinding(text)]).toEqual([false, false]);
  });

  it.each([
    'The bot is wrong about the lock, but the counter is never reset.',
    'Copilot is wrong here. Also, please rename the flag.',
    'The cursor is wrong after the last page.',
    'The bot token is wrong in staging.',
    'The Gemini client ignores the proxy setting.',
  ])('hides no point of its own: %j', async (text) => {
    expect(await isFinding(text)).toBe(true);
  });
});

describe('a comment in the conversation', () => {
  it.each([
    '"depends of" -> "depends on"',
    'LGTM modulo the naming of the flag.',
    'Thanks! Could the timeout be configurable?',
    'Copilot is wrong about the lock, but the timeout is never cleared.',
  ])('is a finding: %j', async (text) => {
    expect(await isFinding(text, CONVERSATION)).toBe(true);
  });

  it.each(['LGTM once CI passes.', 'All tests pass locally.', 'The failing job is unrelated.'])(
    'is none: %j',
    async (text) => expect(await isFinding(text, CONVERSATION)).toBe(false),
  );
});

it.each([
  'https://example.com/docs/page',
  'This is much cleaner than before.',
  'This kind of note is very valuable 👍',
])('finds nothing in a link or praise on the code: %j', async (text) => {
  expect(await isFinding(text)).toBe(false);
});

it.each([
  ['Two things:\n- the default should be false\n- the docs mention the old name', 2],
  ['First, the cache is never cleared. Second, the key should include the locale.', 2],
  ['We should write a real CRLF.\n\nand that should use an escape sequence for the terminal', 1],
  ['Please use the shared parser.\n\n(It also gives line numbers, so we should keep them.)', 1],
])('reads %j as %i points', async (text, count) => {
  const { further_points = [] } = await labelsOf(said(text, CONVERSATION));
  expect(further_points.length + 1).toBe(count);
});

describe('seriousness', () => {
  it.each([
    'Please rebase.',
    'Can you rebase on main? Thanks!',
    'Blocker: fix the merge conflicts',
    'CI is red, can you fix it?',
    '@copilot the tests are failing',
    'The build is broken. Please have a look.',
    'Build is failing on CI. Please investigate.',
    'Please make CI pass.',
    'The formatting checks failed',
    'Please sign the CLA.',
    'Please fix the failing tests before merging.',
    'CI is failing on this PR, please fix the build errors and push again.',
  ])('never holds for a request to rebase or to mend CI: %j', async (text) => {
    const { finding, serious } = await labelsOf(said(text, CONVERSATION));
    expect([finding.answer, serious]).toEqual(['yes', false]);
  });

  it('holds for a fault that stands beside such a request', async () => {
    const text = 'Please rebase. This crashes with a null pointer when the list is empty.';
    expect((await labelsOf(said(text, CONVERSATION))).serious).toBe(true);
  });

  it("goes by the harm that a bot's finding names, when the bot gives no grade", async () => {
    const texts = [LEAK, 'Consider renaming this variable to improve readability.'];
    const pull = classified({
      review_comments: texts.map((text, line) =>
        inline('coderabbitai[bot]', text, { line: line + 1 }),
      ),
    });
    const { novel_findings } = await auditPull(
      { pull, corrections: new Map(), inputs: {} },
      createLocalJudge(),
    );
    expect(novel_findings.map(({ serious }) => serious)).toEqual([true, false]);
  });
});

describe("the outcome of a bot's finding", () => {
  const outcomesAfter = async (...replies) =>
    (await judged([], [raised(LEAK, { replies })])).outcomes;

  describe.each(['pr-author', 'reviewer-a'])('when %s replies', (login) => {
    it.each([
      ['Taken.', 'addressed'],
      ['Right again.', 'endorsed'],
      ['No, the pool closes it.', 'disputed'],
      ['Fixed, thanks. The call is intentionally unconditional.', 'addressed'],
      ['Yup, that is a real bug.', 'endorsed'],
      ['nah', 'disputed'],
      ["Can't fix", 'disputed'],
      ['So the AI is wrong', 'disputed'],
      ['What do you mean?', 'unknown'],
    ])('%j is %s', async (text, outcome) => {
      const root = inline('coderabbitai[bot]', LEAK);
      const pull = classified({ review_comments: [root, replyTo(root, login, text)] });
      const audit = await auditPull(
        { pull, corrections: new Map(), inputs: {} },
        createLocalJudge(),
      );
      expect(audit.novel_findings).toMatchObject([{ outcome }]);
      expect(audit.gaps).toEqual([]);
    });
  });

  it('names the reply that shows it', async () => {
    const replies = [
      turn('pr-author', 'Why?'),
      turn('agent', 'It throws.'),
      turn('pr-author', 'Fixed.'),
    ];
    expect(await outcomesAfter(...replies)).toMatchObject([
      { outcome: 'addressed', reply: 2, reason: 'A reply says that it was changed: “Fixed.”' },
    ]);
  });

  it.each([
    ['No, the pool closes it.', 'Agreed.', 'disputed'],
    ['No, the pool closes it.', 'You are right after all. Fixed in 2222222.', 'addressed'],
    ['Done.', 'Good catch.', 'addressed'],
  ])('after %j and %j is %s', async (first, second, outcome) => {
    const outcomes = await outcomesAfter(turn('pr-author', first), turn('other-reviewer', second));
    expect(outcomes).toMatchObject([{ outcome }]);
  });

  it("is not read from the bot's own words", async () => {
    expect(await outcomesAfter(turn('agent', 'Good catch.'))).toEqual([]);
  });
});
