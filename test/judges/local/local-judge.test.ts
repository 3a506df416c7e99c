import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judged, labelsOf, raised, said, turn } from '../../support/judge-evidence.js';

it.each([
  ['The billing service in another repo depends on this field.', 'missing-context'],
  ['Please add a test for the empty case.', 'missing-test-coverage'],
  ['The linter should have caught this unused import.', 'missing-ci-gate'],
  ['The lock is never released.', 'missing-skill-guidance'],
  ['By convention we never throw from handlers.', 'insufficient-repo-documentation'],
  ['Downstream clients rely on it, so add a test.', 'missing-context'],
])('gives %j the category %s', async (text, category) => {
  expect((await labelsOf(said(text))).diagnostic_category).toBe(category);
});

describe('on any text', () => {
  const pieces = [
    '```',
    '```suggestion\n',
    '`',
    '\n',
    '> ',
    '<!--',
    '-->',
    '[',
    '](',
    '|',
    '. ',
    '?',
    ' ',
    'use ',
    'instead of ',
    'missed ',
    'leak',
    'constructor',
    'aB_c',
    '空指针',
    '\ud800',
    '\u001b[2J',
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { maxLength: 30 })
    .map((parts) => parts.join(''));

  it('gives confidences from one half to 1, and reasons fit for a terminal', async () => {
    const property = fc.asyncProperty(text, text, async (one, other) => {
      const reply = said(other, { before: [turn('agent', one)] });
      const { comments } = await judged(
        [said(one), said(other), reply],
        [raised(one), raised(other)],
      );
      for (const { confidence, reason } of comments.flatMap(({ finding, match }) => [
        finding,
        match,
      ])) {
        expect(confidence).toBeGreaterThanOrEqual(0.5);
        expect(confidence).toBeLessThanOrEqual(1);
        expect(reason).toMatch(/^\P{Cc}{10,400}$/u);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
