import { describe, expect, it } from 'vitest';
import { evalPacket, evaluate, evaluateAnswers } from '../../src/pipeline/eval.js';
import { tagJudge } from '../support/audit-cases.js';
import { contextAt } from '../support/github/context.js';
import { scratchDir, writeFiles } from '../support/scratch.js';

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
    [['[', match('a', 'x'), ']'], /holds a JSON list/],
    [[match('a', 'x'), '{"id":'], /cases\.jsonl:3:\d+: this is not valid JSON/],
    [[{ id: 'a', task: 'mach' }], /:1: task: .*Did you mean "match"/],
    [[{ id: 'a', task: 'finding' }], /text is missing/],
    [[match('a', 'x', { expect: 'yes' })], /expect: expected boolean/],
    [[match('a', 'x', { expected: true })], /Did you mean "expect"/],
  ])('refuses %j', (cases, message) => expect(run(cases)).rejects.toThrow(message));
});

describe("eval of a coding agent's answers", () => {
  const remark = (id, text, more) => ({ id, task: 'finding', text, ...more });
  const cases = [
    remark('secret-a', 'Racy. Also a typo.', { expect: true, topic: 'concurrency', serious: true }),
    remark('secret-b', 'Rename it.', { expect: true, topic: 'naming', serious: false }),
    remark('secret-c', 'It crashes.', { expect: true, topic: 'edge-cases', serious: true }),
    remark('secret-d', 'Thanks!', {
      expect: false,
      after: [{ speaker: 'pr-author', text: 'Welcome.' }],
    }),
    match('secret-e', '{leak}', { expect: true, votes: 3 }),
  ];
  const said = (answer, more) => ({ answer, reason: 'Read.', confidence: 1, ...more });
  const point = (topic, serious, more) => ({
    ...{ finding: said('yes'), topic, serious, severity: 'unknown', area: 'correctness' },
    ...{ diagnostic_category: 'missing-context', ...more },
  });
  const answers = () => [
    {
      id: 'comment-1',
      ...point('wording', false, { text: 'Also a typo.' }),
      further_points: [point('Concurrency', true, { text: 'Racy.' })],
    },
    { id: 'comment-2', ...point(null, false) },
    { id: 'comment-3', finding: said('no') },
    { id: 'comment-4', finding: said('no') },
    { id: 'comment-5', ...point(null, true, { match: said('yes', { ids: ['finding-1'] }) }) },
  ];

  function trial(comments, more) {
    const dir = scratchDir({ 'cases.jsonl': cases.map((each) => JSON.stringify(each)).join('\n') });
    const context = contextAt(undefined, { dir });
    const packet = evalPacket(context, 'cases.jsonl');
    writeFiles(dir, {
      'answers.json': { packet: packet.packet, model: 'large', comments, ...more },
    });
    return { packet, score: () => evaluateAnswers(context, 'cases.jsonl', 'answers.json') };
  }

  it('shows threads and candidates, and no id or label', () => {
    const { comments } = trial([]).packet.evidence;
    expect(comments.slice(3)).toMatchObject([
      { after: [{ text: 'Welcome.' }] },
      { agent_findings: [{ text: '{leak}' }] },
    ]);
    expect(JSON.stringify(comments)).not.toMatch(/secret|expect|votes|concurrency|serious/);
  });

  it('scores the most serious point, and a missed finding as wrong in topic and harm too', () => {
    const { judge, metrics, cases: results } = trial(answers()).score();
    expect(judge).toMatchObject({ name: 'agent', model: 'large' });
    expect(results[0]).toMatchObject({ points: 2, topic: 'concurrency', serious: true });
    expect(metrics).toMatchObject({
      finding: { accuracy: { count: 3, of: 4 } },
      topic: { accuracy: { count: 1, of: 3 } },
      serious: { cases: 3, precision: { value: 1 }, recall: { value: 0.5 } },
      match: { recall: { value: 1 } },
    });
  });

  it('refuses a skipped case, an invented topic and another packet', () => {
    expect(trial(answers().slice(1)).score).toThrow('"comment-1" has no answer');
    const invented = answers().with(1, { id: 'comment-2', ...point('luck', false) });
    expect(trial(invented).score).toThrow('"luck" is not one of the topics');
    expect(trial(answers(), { packet: 'comparison-0' }).score).toThrow('another packet');
  });
});
