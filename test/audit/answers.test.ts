import { describe, expect, it } from 'vitest';
import { answersIn } from '../../src/audit/answers/kept.js';
import { auditPull, forceAudit } from '../../src/audit/audit-pull.js';
import {
  botReview,
  classified,
  compareByTags,
  person,
  says,
  tagJudge,
} from '../support/audit-cases.js';
import { at, replyTo } from '../support/pull-files.js';

const model = () => tagJudge({ name: 'llm', model: 'large' });
const [head, leak] = botReview('alpha', ['The handle leaks when parsing throws {leak}']);
const [match, gap, praise] = ['{leak}', '{race}', 'Neat'].map((text) => person(text));
const posts = [head, leak, match, gap, praise];
const edited = (post, body) => posts.map((each) => (each === post ? { ...post, body } : each));
const without = (post) => posts.filter((each) => each !== post);

/** Audits a PR after an earlier audit of it, as the store would. */
function audit(now, judge, earlier, { inputs = {}, run = auditPull } = {}) {
  const pull = Array.isArray(now) ? classified(now) : now;
  const kept = earlier ? answersIn(JSON.parse(JSON.stringify(earlier)), pull, inputs) : [];
  return run({ pull, corrections: new Map(), inputs }, judge, kept);
}

const byWhom = (findings) => findings.map(({ text, judge }) => `${text} ${judge}`);
const labels = ({ matched, gaps, non_findings }) => [matched, gaps, non_findings].map(byWhom);
const BY_THE_MODEL = [['{leak} llm'], ['{race} llm'], ['Neat llm']];
const askedAbout = ({ asked }) => asked.map(({ comments }) => comments.map(({ text }) => text));

describe("a better judge's answers", () => {
  it.each([
    ['a new title', classified(posts, { pull: { title: 'Another' } })],
    ['a renamed repository', classified(posts, { repo: 'acme/store' })],
    ["the author's reply", [...posts, replyTo(gap, 'pr-author', 'Done', { created_at: at(50) })]],
    ['a comment that moved', posts.map((each) => (each === gap ? { ...gap, line: 7 } : each))],
  ])('stand through %s, and nobody is asked', async (_, now) => {
    const before = await audit(posts, model());
    for (const judge of [tagJudge(), model()]) {
      expect(labels(await audit(now, judge, before))).toEqual(BY_THE_MODEL);
      expect(judge.asked).toEqual([]);
    }
  });

  it.each([
    [
      'a late comment',
      [...posts, person('Thanks!')],
      [['{leak} llm'], ['{race} llm'], ['Neat llm', 'Thanks! local']],
    ],
    ['an edit', edited(praise, '{typo}'), [['{leak} llm'], ['{race} llm', '{typo} local'], []]],
    ['a deletion', without(gap), [['{leak} llm'], [], ['Neat llm']]],
    [
      "the loss of a bot's finding",
      [...botReview('alpha', []), match, gap, praise],
      [[], ['{leak} llm', '{race} llm'], ['Neat llm']],
    ],
    [
      "an edit of a bot's finding",
      edited(leak, 'Misspelt {typo}'),
      [[], ['{leak} llm', '{race} llm'], ['Neat llm']],
    ],
    [
      "a bot's late finding",
      [...posts, ...botReview('beta', ['{race}'])],
      [['{leak} llm', '{race} local'], [], ['Neat llm']],
    ],
  ])('give way to %s only where it tells, and come back after it', async (_, now, expected) => {
    const changed = await audit(now, tagJudge(), await audit(posts, model()));
    expect(labels(changed)).toEqual(expected);
    expect(await audit(posts, tagJudge(), changed)).toEqual(await audit(posts, model()));
  });

  it('say how much is whose', async () => {
    const now = [...edited(praise, 'Very neat'), ...botReview('beta', ['{typo}'])];
    const { judge, judges, notes } = await audit(now, tagJudge(), await audit(posts, model()));
    expect(judge.name).toBe('llm');
    expect(judges).toMatchObject([
      { name: 'llm', comments: 2, late_findings: 0 },
      { name: 'local', comments: 1, late_findings: 1 },
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/local judge labelled 1 of 3 comments/),
      expect.stringMatching(/local judge compared 1 finding/),
      expect.stringMatching(/llm judge's answers to 1 changed comment are kept/),
    ]);
  });

  it('are added to by the same judge, which is asked only about what changed', async () => {
    const [judge, now] = [model(), [...posts, person('Again: {race}', { minute: 40 })]];
    const mixed = await audit(now, tagJudge(), await audit(posts, model()));
    const after = await audit(now, judge, mixed);
    expect(askedAbout(judge)).toEqual([['Again: {race}']]);
    expect([labels(after), after.gaps[0].repeats.length]).toEqual([BY_THE_MODEL, 1]);
    expect(after.judges).toMatchObject([{ name: 'llm', comments: 4 }]);
  });

  it("are asked for again after a bot's late finding, but only for findings", async () => {
    const judge = model();
    await audit([...posts, ...botReview('beta', ['{race}'])], judge, await audit(posts, model()));
    expect(askedAbout(judge)).toEqual([['{leak}', '{race}']]);
  });

  it('rest on the earlier turns of a thread, and on the comment that they repeat', async () => {
    const later = [
      replyTo(gap, 'reviewer-b', 'Same', { created_at: at(40) }),
      person('So {race}', { minute: 41 }),
    ];
    const [judge, before] = [model(), await audit([...posts, ...later], model())];
    await audit([...edited(gap, '{typo}'), ...later], judge, before);
    expect(askedAbout(judge)).toEqual([['{typo}', 'Same', 'So {race}']]);
  });

  it('count once a point whose first statement was deleted', async () => {
    const later = [person('One {race}', { minute: 40 }), person('Two {race}', { minute: 41 })];
    const before = await audit([...posts, ...later], model());
    expect(byWhom((await audit([...without(gap), ...later], tagJudge(), before)).gaps)).toEqual([
      'One {race} llm',
    ]);
  });

  it('stand when a new release reads the same comments otherwise', async () => {
    const pull = classified(posts);
    pull.items.find(({ text }) => text === 'Neat').text = 'Neat, and words that were lost';
    Object.assign(pull.agent_findings[0], {
      id: `${pull.agent_findings[0].id}.2`,
      text: 'The handle leaks when parsing throws.',
    });
    const [judge, inputs] = [tagJudge(), { classifier: 'newer' }];
    const after = await audit(pull, judge, await audit(posts, model()), { inputs });
    expect([byWhom(after.matched), judge.asked]).toEqual([['{leak} llm'], []]);
  });

  it('are set aside by force, and cost nothing to bring back', async () => {
    const forced = await audit(posts, tagJudge(), await audit(posts, model()), { run: forceAudit });
    expect((await audit(posts, tagJudge(), forced)).judge.name).toBe('local');
    const judge = model();
    expect([labels(await audit(posts, judge, forced)), judge.asked]).toEqual([BY_THE_MODEL, []]);
  });

  it('take a late match on the right point of a comment that they divided', async () => {
    const list = [head, leak, person('- Slow loop {slow}\n- Two writers {race}')];
    const after = await audit(
      [...list, ...botReview('beta', ['{race}'])],
      tagJudge(),
      await audit(list, model()),
    );
    expect(labels(after)).toEqual([['Two writers {race} local'], ['Slow loop {slow} llm'], []]);
  });
});

describe('optional labels', () => {
  const labelling = (more) => {
    const judge = tagJudge({ name: 'mine' });
    const compare = async (evidence) => {
      judge.asked.push(evidence);
      return more(compareByTags(evidence), evidence);
    };
    return { ...judge, compare };
  };
  const withOutcome = (outcome) =>
    labelling((comparison, { agent_findings }) => ({
      ...comparison,
      outcomes: agent_findings
        .filter(({ replies }) => replies)
        .map(({ id }) => ({ id, outcome, reply: 0, confidence: 1, reason: '' })),
    }));
  const fixed = replyTo(leak, 'pr-author', 'Fixed in abc1234.', { created_at: at(40) });

  it('reach the finding, and seriousness otherwise follows severity', async () => {
    const judge = labelling(({ comments: [first, ...rest], shared }) => ({
      comments: [{ ...first, serious: false, topic: 'concurrency' }, ...rest],
      shared,
    }));
    const { gaps } = await audit(
      [head, leak, person('{a:high}'), person('{b:high}'), person('{c:low}')],
      judge,
    );
    expect(gaps.map(({ serious, topic, judged_topic }) => [serious, topic, judged_topic])).toEqual([
      [false, null, 'concurrency'],
      [true, null, undefined],
      [false, null, undefined],
    ]);
  });

  it.each(['disputed', 'unknown'])(
    "give a bot's finding the outcome %s, whatever rules read",
    async (outcome) => {
      const judge = withOutcome(outcome);
      const [finding] = (await audit([head, leak, fixed], judge)).novel_findings;
      expect(judge.asked[0].agent_findings[0].replies).toEqual([
        { speaker: 'pr-author', text: fixed.body, id: null },
      ]);
      expect(finding.outcome).toBe(outcome);
      expect(finding.outcome_url).toEqual(
        outcome === 'unknown' ? null : expect.stringContaining(`r${fixed.id}`),
      );
    },
  );

  it("leave the bot's own withdrawal in force", async () => {
    const pull = classified([head, leak, fixed]);
    pull.agent_findings[0].events.push({ type: 'withdrawn', by: 'alpha[bot]', url: 'u' });
    const { novel_findings } = await audit(pull, withOutcome('addressed'));
    expect(novel_findings).toMatchObject([{ outcome: 'disputed', withdrawn: true }]);
  });

  it('are asked for again after a new reply, without the comments', async () => {
    const now = [head, leak, gap, fixed];
    const [judge, before] = [withOutcome('disputed'), await audit(now, withOutcome('addressed'))];
    const more = says('pr-author', 'Reverted.', { in_reply_to_id: leak.id, minute: 50 });
    expect((await audit(now, judge, before)).novel_findings[0].outcome).toBe('addressed');
    expect((await audit([...now, more], judge, before)).novel_findings[0].outcome).toBe('disputed');
    expect(askedAbout(judge)).toEqual([[]]);
  });
});
