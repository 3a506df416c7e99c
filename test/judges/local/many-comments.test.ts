import { describe, expect, it } from 'vitest';
import { neighboursIn } from '../../../src/judges/local/neighbours.js';
import { parseStatement } from '../../../src/judges/local/parsed-statement.js';
import { judged, NO_PLACE, raised, said } from '../../support/judge-evidence.js';

const NOUNS = 'cache lock queue buffer token header socket'.split(' ');
const LEAK = 'The cursor is not closed when `fetchPage` throws, which leaks a connection.';
const SAME_LEAK = 'We leak a connection: the cursor is not closed if `fetchPage` throws.';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const filler = (index) =>
  `The ${NOUNS[index % 7]} of the ${NOUNS[Math.floor(index / 7) % 7]} is not validated.`;

const LAYOUTS = [
  ['on one line', () => ({})],
  ['in one file', (index) => ({ line: 100 + index })],
  ['in many files', (index) => ({ path: `src/part${index}.ts` })],
  ['with no place', () => NO_PLACE],
];

describe.each(LAYOUTS)('hundreds of findings that share their words, %s', (_, place) => {
  const crowd = times(300, (index) => raised(filler(index), place(index)));

  it('leave a comment only a few to be compared with', () => {
    const findings = crowd.map(parseStatement);
    const near = neighboursIn(findings)(findings[150]);
    expect(near.length).toBeLessThanOrEqual(40);
    expect(near.map(({ words }) => words)).toContain(filler(150));
  });

  it('do not hide a match, wherever the person makes the point', async () => {
    const places = [{}, { line: 900 }, { path: 'src/db.ts' }, NO_PLACE];
    const comments = places.map((where) => said(SAME_LEAK, where));
    const labelled = await judged(comments, [...crowd, raised(LEAK)]);
    for (const { match } of labelled.comments) {
      expect(match).toMatchObject({ answer: 'yes', ids: ['f301'] });
    }
  });

  it("do not hide what another bot's finding shares", async () => {
    const findings = [raised(SAME_LEAK, { agent: 'bot-b' }), ...crowd, raised(LEAK)];
    expect((await judged([], findings)).shared).toEqual([['f1', 'f302']]);
  });
});

it('tells one finding from hundreds in the same words by its lines', async () => {
  const findings = times(300, (index) => raised(LEAK, { line: 20 * index }));
  const { comments } = await judged([said(SAME_LEAK, { line: 4003 })], findings);
  expect(comments[0].match.ids).toContain('f201');
});

it('finds the comment that a later one repeats, among a hundred', async () => {
  const others = times(100, (index) => said(filler(index), { line: 100 + 20 * index }));
  const { comments } = await judged([...others, said(LEAK), said(LEAK, NO_PLACE)]);
  expect(comments.at(-1).repeats).toBe('c101');
});
