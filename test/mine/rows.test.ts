import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auditSchema } from '../../src/audit/audit-schema.js';
import { fitTexts, passageOf, textLength } from '../../src/mine/rows/passages.js';
import { auditOf, botReview, idOf, person, tagJudge } from '../support/audit-cases.js';
import { audit, botFinding, figuresOf, gap } from './invented.js';

const evidenceIn = (one) => figuresOf([one]).findings.items.map(({ evidence }) => evidence);

describe("a finding's evidence", () => {
  it('has the end of the diff, from five lines above the commented ones', async () => {
    const lines = Array.from({ length: 30 }, (_, index) => `+line ${index + 1}`);
    const diff_hunk = ['@@ -0,0 +1,30 @@', ...lines].join('\n');
    const place = { line: 30, original_line: 30, start_line: 29, original_start_line: 29 };
    const comment = person('Leaks {leak}', { diff_hunk, ...place });
    const [{ hunk }] = evidenceIn(await auditOf([botReview('alpha', []), comment]));
    expect(hunk.text).toBe(lines.slice(23).join('\n'));
  });

  it('has the whole comment for each of its points', async () => {
    const judge = tagJudge();
    const compare = async (evidence) => {
      const { comments, ...rest } = await judge.compare(evidence);
      const [{ id, ...labels }] = comments;
      const further_points = [{ ...labels, text: 'It races.' }];
      return { ...rest, comments: [{ id, ...labels, text: 'It leaks.', further_points }] };
    };
    const whole = 'It leaks. It races. {leak}';
    const posts = [botReview('alpha', []), person(whole)];
    const { items } = figuresOf([await auditOf(posts, { judge: { ...judge, compare } })]).findings;
    expect(items.map(({ text, evidence }) => [text, evidence.comment.text])).toEqual([
      ['It leaks.', whole],
      ['It races.', whole],
    ]);
  });

  it.each([
    ['one that the judge could not rule out', ['doubted', 'near', 'alike'], 'possible'],
    ['one a few lines away', ['near', 'alike', 'far'], 'same-file'],
    ['among distant ones, one with its words', ['alike', 'far', 'elsewhere'], 'same-file'],
    ['one with its words in another file', ['elsewhere', 'unrelated'], 'similar'],
  ])('takes as the nearest of a bot %s', (_name, ids, relation) => {
    const said = {
      doubted: { path: 'b.ts' },
      near: { line: 9 },
      far: { line: 50 },
      alike: { line: 900, text: 'The cart may overflow.' },
      elsewhere: { path: 'b.ts', text: 'Overflow of the cart.' },
      unrelated: { path: 'c.ts' },
    };
    const novel_findings = ids.toReversed().map((id) => botFinding('alpha', { id, ...said[id] }));
    const gaps = [gap({ text: 'This cart can overflow.', possible_matches: ['doubted'] })];
    const [{ bots }] = evidenceIn(audit({ gaps, novel_findings }));
    expect(bots).toMatchObject([{ id: ids[0], relation }]);
  });
});

it('counts as struck out only what the judge had as a finding, and as gaps only gaps', async () => {
  const bot = botReview('alpha', ['Leaks {leak}']);
  const [missed, raised, idle, same] = ['Racy {race}', 'A leak {leak}', 'Fine.', 'Open {file}'].map(
    (text) => person(text),
  );
  const [{ id }] = (await auditOf([bot])).novel_findings;
  const corrections = {
    ...Object.fromEntries([missed, raised, idle].map((one) => [idOf(one), { is: 'no-finding' }])),
    [idOf(same)]: { is: 'matched', matches: [id] },
  };
  const corrected = await auditOf([bot, missed, raised, idle, same], { corrections });
  expect(JSON.stringify(auditSchema.parse(corrected).matched)).toContain('"before_correction"');
  const { rows } = figuresOf([auditSchema.parse(corrected)]);
  expect(rows.struck_out.items.map(({ text, was }) => [text, was])).toEqual([
    ['Racy {race}', 'missed'],
    ['A leak {leak}', 'matched'],
  ]);
  expect(rows).toMatchObject({ gaps_struck_out: 1, gaps_matched_by_hand: 1 });
});

describe('texts that do not fit', () => {
  const rowsOf = (texts) => ({
    findings: [],
    botFindings: texts.map((text) => ({ comment: passageOf(text) })),
  });

  it('are cut from the longest, and keep their whole length', () => {
    const { botFindings } = fitTexts(rowsOf([10, 900, 50].map((n) => 'a'.repeat(n))), 200);
    expect(botFindings.map(({ comment }) => [comment.text.length, comment.length])).toEqual([
      [10, 10],
      [140, 900],
      [50, 50],
    ]);
  });

  it('always fit afterwards, with no half of a character', () => {
    const texts = fc.array(fc.string({ unit: 'binary', maxLength: 40 }));
    fc.assert(
      fc.property(texts, fc.nat(300), (some, room) => {
        const fitted = fitTexts(rowsOf(some), room);
        expect(textLength(fitted)).toBeLessThanOrEqual(room);
        expect(fitted.botFindings.every(({ comment }) => comment.text.isWellFormed())).toBe(true);
      }),
      { seed: 16 },
    );
  });
});

it('calls no finding ignored on a PR that was closed without merging, in a count or a row', () => {
  const untouched = (merged) =>
    audit({ merged, novel_findings: [botFinding('alpha', { lines_changed: false })] });
  const { bots, rows } = figuresOf([untouched(true), untouched(false)]);
  expect(bots[0].scorecard).toMatchObject({ ignored: { count: 1 }, unknown: { count: 1 } });
  const receptions = rows.bot_findings.items.map(({ reception }) => reception);
  expect(receptions.sort()).toEqual(['ignored', 'unknown']);
});
