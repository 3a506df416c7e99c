import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judgeAccuracy } from '../../../src/judges/accuracy.js';
import { createLocalJudge } from '../../../src/judges/local/local-judge.js';
import { packagePath } from '../../../src/util/package-files.js';
import { sourceDigest } from '../../../src/util/source-digest.js';
import { judged, labelsOf, raised, said, turn } from '../../support/judge-evidence.js';
import { scratchDir } from '../../support/scratch.js';

const { identity } = createLocalJudge();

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

it('has a version that follows its weights, and not the code of another judge', () => {
  const src = join(scratchDir(), 'src');
  cpSync(packagePath('src'), src, { recursive: true });
  const versionAfter = (changed) => {
    appendFileSync(join(src, changed), '0');
    return sourceDigest(join(src, 'judges/local/local-judge.ts')).slice(0, 12);
  };
  const versions = [
    'judges/llm/client.ts',
    'judges/local/match-weights.json',
    'text/english/area-weights.json',
    'text/english/act-phrases.ts',
  ].map(versionAfter);
  expect(versions[0]).toBe(identity.version);
  expect(new Set(versions).size).toBe(4);
});

describe('judgeAccuracy', () => {
  it('gives the figures of the local judge, and what it only guesses', () => {
    const { measured, unmeasured } = judgeAccuracy(identity);
    expect(measured.map(({ result }) => result)).toEqual([
      expect.stringMatching(/^balanced accuracy 0\.\d\d$/),
      expect.stringMatching(/^balanced accuracy 0\.\d\d$/),
      expect.stringMatching(/^F1 0\.\d\d$/),
      expect.stringMatching(
        /^\d+ of \d+ matches found; \d+ of \d+ other findings wrongly matched$/,
      ),
      expect.stringMatching(/^F1 0\.\d\d$/),
      expect.stringMatching(/^macro-F1 0\.\d\d$/),
    ]);
    expect(unmeasured).toEqual(expect.arrayContaining(['severity', 'diagnostic category']));
    expect(unmeasured).not.toContain('area');
  });

  it.each([{ name: 'llm' }, { name: 'agent' }, { version: '0' }])(
    'claims nothing for %j',
    (other) => {
      const { measured, unmeasured } = judgeAccuracy({ ...identity, ...other });
      expect(measured).toEqual([]);
      expect(unmeasured).toContain('whether an agent raised the same problem');
    },
  );
});
