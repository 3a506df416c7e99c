import { describe, expect, it } from 'vitest';
import { evaluate } from '../../src/pipeline/eval.js';
import { tagJudge } from '../support/audit-cases.js';
import { contextAt } from '../support/github/context.js';
import { scratchDir } from '../support/scratch.js';

function run(cases, judge = tagJudge()) {
  const text = cases.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
  const dir = scratchDir({ 'cases.jsonl': `\ufeff${text.join('\r\n\r\n')}` });
  return evaluate(contextAt(undefined, { dir }), 'cases.jsonl', { judge });
}

const match = (id, human, more) => ({ id, task: 'match', human, candidates: ['{leak}'], ...more });

describe('eval', () => {
  it('scores each task apart, and an unclear match as the gap that it stays', async () => {
    const { metrics, cases } = await run([
      match('a', '{leak}', { expect: true, votes: 3 }),
      match('b', '{leak?}', { expect: true }),
      match('c', '{race}'),
      { id: 4, task: 'Area', text: '{leak}', path: null, expect: 'Security' },
    ]);
    expect(cases.map(({ id, predicted }) => [id, predicted])).toEqual([
      ['a', true],
      ['b', false],
      ['c', false],
      [4, 'correctness'],
    ]);
    expect(metrics).toMatchObject({
      match: { cases: 2, precision: { value: 1 }, recall: { value: 0.5 } },
      area: { accuracy: { count: 0, of: 1 } },
    });
  });

  it('shows the judge the same evidence with and without expect, and then has no metrics', async () => {
    const judge = tagJudge();
    await run([match('a', '{leak}', { expect: true })], judge);
    expect((await run([match('b', '{leak}')], judge)).metrics).toBeNull();
    expect(judge.asked[1]).toEqual(judge.asked[0]);
  });

  it('shows the judge the match cases of one PR together, and keeps their order', async () => {
    const judge = tagJudge();
    const { cases } = await run(
      [
        match('a', '{race}', { group: 'shop#1' }),
        match('b', '{leak}', { group: 'shop#2' }),
        match('c', '{leak}', { group: 'shop#1' }),
        match('d', '{leak}', { group: 'shop#1', candidates: ['{typo}'] }),
        match('e', '{leak}'),
        match('f', '{race}'),
      ],
      judge,
    );
    expect(judge.asked.map(({ comments }) => comments.length)).toEqual([2, 1, 1, 1, 1]);
    expect(cases.map(({ id, predicted }) => `${id} ${predicted}`).join()).toBe(
      'a false,b true,c true,d false,e true,f false',
    );
  });

  it('counts a failed case, and does not score it as "no"', async () => {
    const judge = { ...tagJudge(), compare: () => Promise.reject(new Error('Down.')) };
    expect(await run([match('a', '{race}', { expect: false })], judge)).toMatchObject({
      failed: 1,
      metrics: null,
      cases: [{ predicted: null, reason: 'Down.' }],
    });
  });

  it.each([
    [[], /holds no cases/],
    [[match('a', 'x'), '{"id":'], /cases\.jsonl:3:\d+: this is not valid JSON/],
    [[{ id: 'a', task: 'mach' }], /:1: task: .*Did you mean "match"/],
    [[{ id: 'a', task: 'finding' }], /text is missing/],
    [[match('a', 'x', { expect: 'yes' })], /expect: expected boolean/],
    [[match('a', 'x', { expected: true })], /Did you mean "expect"/],
  ])('refuses %j', (cases, message) => expect(run(cases)).rejects.toThrow(message));
});
