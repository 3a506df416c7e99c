import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ADAPTERS } from '../../../src/classify/agents/registry.js';
import { SEVERITIES } from '../../../src/model/finding.js';
import { fence, fold, loadSamples, quoted, read } from './sample.js';

const SAMPLES = [...(await loadSamples())].flatMap(([id, own]) =>
  own.map((one) => ({ id, ...one })),
);
const RUNS = { seed: 20260302, numRuns: 3000 };
const STRAYS = [
  '```',
  '~~~',
  '<details>',
  '</details>',
  '<summary>',
  '<!--',
  '-->',
  '`',
  '> ',
  '\u0000',
];

const CLEAN_HEADLINE =
  /generated no (?:new )?(?:comment|suggestion)|Looks good to me|posted: 0|generated:\*\* 0|(?:0|no) open findings|they look great|Findings:\*\* None|No Issues Found/;
const COUNTED_SECTION =
  /(?:nitpick comments|suppressed comments|comments (?:suppressed|skipped) due to low confidence|previously missed|view low) \([1-9]\)|## Individual Comments$/im;

const lineWise = (change) => (body) => change(body.split('\n')).join('\n');
const spot = (length, share) => Math.floor(length * share);
const share = fc.noBias(fc.nat(1000)).map((thousandths) => thousandths / 1000);

const cutting = fc.tuple(share, share).map(
  ([from, to]) =>
    (body) =>
      from < to
        ? body.slice(0, spot(body.length, from)) + body.slice(spot(body.length, to))
        : body.slice(0, spot(body.length, from)),
);
const nesting = fc.constantFrom(
  quoted,
  (body) => fold('More', body),
  (body) => fence(body),
  (body) => `<!-- ${body} -->`,
  (body) => body.replace(/^/gm, '    '),
  (body) => `${body}\n\n${body}`,
);
const littering = fc
  .tuple(share, fc.constantFrom(...STRAYS))
  .map(([at, stray]) => lineWise((lines) => lines.toSpliced(spot(lines.length, at), 0, stray)));
const shuffling = fc.infiniteStream(fc.nat()).map((ranks) =>
  lineWise((lines) =>
    lines
      .map((line) => ({ line, rank: ranks.next().value }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ line }) => line),
  ),
);

const EVERY_CHANGE = [cutting, nesting, littering, shuffling];

/** A sample, with its bot's adapter, after one to three of the changes. */
function mangled(samples, changes) {
  const steps = fc.array(fc.oneof(...changes), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.constantFrom(...samples), steps).map(([{ id, post }, chosen]) => ({
    id,
    post: { ...post, body: chosen.reduce((body, step) => step(body), post.body) },
  }));
}

function readAs(id, post) {
  return read(
    ADAPTERS.find((adapter) => adapter.id === id),
    post,
  );
}

describe('a mangled body', () => {
  it('gets a well-formed reading from its own adapter and from any other', () => {
    const ids = fc.constantFrom(...SAMPLES.map(({ id }) => id));
    const isWellFormed = ({ id, post }, otherId) => {
      for (const { kind, findings } of [readAs(id, post), readAs(otherId, post)]) {
        expect(kind === 'findings').toBe(findings.length > 0);
        for (const { text, severity, line = 1 } of findings) {
          expect(text.trim()).not.toBe('');
          expect(SEVERITIES).toContain(severity);
          expect(line).toBeGreaterThan(0);
        }
      }
    };
    fc.assert(fc.property(mangled(SAMPLES, EVERY_CHANGE), ids, isWellFormed), RUNS);
  });

  // A notice above an earlier clean run does hold a clean review.
  const unclean = SAMPLES.filter(
    ({ expected, post }) =>
      expected.kind !== 'clean' && !expected.history && post.channel !== 'review_comment',
  );
  const isNotClean = ({ id, post }) => readAs(id, post).kind !== 'clean';

  it('never turns clean by nesting, stray marks or shuffling', () => {
    fc.assert(fc.property(mangled(unclean, [nesting, littering, shuffling]), isNotClean), RUNS);
  });

  it('never passes for a silent run once it has held findings or a notice', () => {
    const spoken = unclean.filter(({ expected }) => /findings|skipped|failed/.test(expected.kind));
    const holds = ({ id, post }) => readAs(id, post).stateIfAlone !== 'clean';
    fc.assert(fc.property(mangled(spoken, [nesting, littering, shuffling]), holds), RUNS);
  });

  it('never turns clean by cutting, unless all that is left is a clean headline', () => {
    const isExcused = ({ post }) =>
      CLEAN_HEADLINE.test(post.body) && !COUNTED_SECTION.test(post.body);
    const holds = (sample) => isNotClean(sample) || isExcused(sample);
    fc.assert(fc.property(mangled(unclean, EVERY_CHANGE), holds), RUNS);
  });
});
