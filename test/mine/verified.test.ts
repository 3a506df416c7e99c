import { describe, expect, it } from 'vitest';
import { mineVerified } from '../../src/mine/verified.js';
import { firstScreenText, headlines, renderHtml, renderMarkdown } from '../../src/report/render.js';
import { audit, figuresOf, gaps, taxonomyOf, times, topic } from './invented.js';
import { WORLDS } from './simulation.js';
import { JUDGES, simulate } from './verify-simulation.js';

const TAXONOMY = taxonomyOf(topic('errors'), topic('naming'), topic('unused'));

/** One letter a comment: `g` a gap, `S` a serious gap in another topic, `m` a match, `-` neither. */
function labels(letters) {
  const comments = [...letters].map((letter, place) => ({ letter, url: `#${place}` }));
  const gapOf = ({ letter, url }) =>
    letter === 'S'
      ? { url, serious: true, topic: 'errors' }
      : { url, serious: false, topic: 'naming' };
  return {
    gaps: comments.filter(({ letter }) => 'gS'.includes(letter)).map(gapOf),
    matched: comments.filter(({ letter }) => letter === 'm').map(({ url }) => url),
  };
}

/** `pullAt` gives the local judge's letters, and the better judge's if it answered. */
function verification(count, percent, pullAt) {
  const pulls = times(count, (place) => {
    const [local, better] = pullAt(place);
    const percentile = (100 * place) / count;
    return {
      pr: `acme/shop#${place + 1}`,
      percentile,
      comments: local.length,
      local: labels(local),
      better: percentile < percent && better !== undefined ? labels(better) : undefined,
    };
  });
  return { judge: 'claude', models: [], percent, pulls, localDigests: null };
}

const verifiedOf = (...args) => mineVerified(verification(...args), TAXONOMY);
const noisy = (place) => ['ggg', ['---', 'g--', 'gg-', 'ggg'][place % 4]];

it('corrects all gaps, the serious ones and each topic, and counts agreement by comment', () => {
  expect(verifiedOf(100, 20, () => ['gggm-', 'Sg-g-'])).toMatchObject({
    prs: 20,
    of: 100,
    agreement: { count: 60, of: 100 },
    gaps_per_pr: { value: 3 },
    serious_gaps_per_pr: { value: 1 },
    topics: [
      { id: 'naming', value: 2 },
      { id: 'errors', value: 1 },
    ],
  });
});

it('never gives more gaps of one kind than gaps in all', () => {
  // The local judge's "serious" predicts well, and is commoner outside the sample.
  const { gaps_per_pr, serious_gaps_per_pr, topics } = verifiedOf(100, 20, (place) =>
    place % 2 === 1 || place >= 20 ? ['Sg', 'SS'] : ['gg', 'S-'],
  );
  expect([gaps_per_pr.value, serious_gaps_per_pr.value, topics[0].value]).toEqual([1.5, 1.5, 1.5]);
  expect(serious_gaps_per_pr.low).toBeLessThan(1.5);
});

describe('where PRs of the sample have no answer', () => {
  const lacking = (isJudged, local = () => 'gg') =>
    verifiedOf(100, 100, (place) => {
      const letters = local(place);
      return [letters, letters === '' || isJudged(place) ? letters.replace('g', '-') : undefined];
    });

  it.each([
    ['a cap on calls', (place) => place < 30, 30],
    ['a few failures', (place) => place % 10 !== 5, 90],
    ['picking every other PR', (place) => place % 2 === 1, 0],
    ['picking some after a cap', (place) => place < 30 || place > 60, 30],
  ])('after %s, counts only what is still random', (_name, isJudged, prs) => {
    expect(lacking(isJudged).prs).toBe(prs);
  });

  it('does not let PRs with nothing to read make up a sample', () => {
    const { prs, too_few } = lacking(
      () => false,
      (place) => (place % 10 === 3 ? 'gg' : ''),
    );
    expect([prs, too_few]).toEqual([3, true]);
  });

  it('allows that a long review on which the judge failed was all gaps', () => {
    const { value, high } = verifiedOf(200, 20, (place) =>
      place === 7 ? ['-'.repeat(40)] : ['g', 'g'],
    ).gaps_per_pr;
    expect(value).toBeCloseTo(1, 1);
    expect(high).toBeGreaterThan((39 + 40) / 40);
  });
});

it('names the percentage that halves the interval', () => {
  const widthOf = ({ gaps_per_pr: { low, high } }) => high - low;
  const first = verifiedOf(2000, 1, noisy);
  const enough = first.prs + first.more_prs_to_halve;
  // Here each percent is 20 PRs.
  expect(first.next_percent).toBe(Math.ceil(enough / 20));
  const next = verifiedOf(2000, (enough - 0.5) / 20, noisy);
  expect(widthOf(next) / widthOf(first)).toBeCloseTo(0.5, 1);
  expect(verifiedOf(100, 80, noisy)).toMatchObject({ more_prs_to_halve: null, next_percent: null });
});

describe('the report', () => {
  const figuresWith = (...args) =>
    figuresOf([audit({ gaps: gaps(2) })], {
      taxonomy: TAXONOMY,
      verification: verification(...args),
    });

  it('leads with the verified figures in every format', () => {
    const figures = figuresWith(2000, 1, noisy);
    const [lead, trust] = headlines(figures);
    const [basis] = firstScreenText(figures).verifying;
    expect(trust).toMatch(/language model reread a random 20 of the 2,000 PRs.*30 of 60 comments/);
    expect(lead + trust).not.toMatch(/judge|--verify/);
    expect(lead).toMatch(/^1\.50 gaps per PR, verified;.*about 150 gaps/);
    expect(basis).toMatch(/a random 20 of the 2,000 PRs .* checked by the claude judge\./);
    expect(basis).toMatch(/agreed on 30 of 60 comments/);
    expect(basis).toContain(`${figures.verified.more_prs_to_halve} more verified PRs would halve`);
    for (const text of [renderMarkdown(figures), renderHtml(figures)]) {
      expect(text.indexOf('gaps per PR, verified')).toBeGreaterThan(0);
      expect(text.indexOf('gaps per PR, verified')).toBeLessThan(text.indexOf('Did the bot'));
    }
  });

  it.each([
    [100, 19, /too few .* a random 19 of the 100 PRs .* use --verify 20\./],
    [12, 100, /too few .* all 12 PRs .* longer period/],
    [0, 20, /Too few/],
  ])('gives no verified figure from %i PRs at %i%%', (count, percent, words) => {
    const figures = figuresWith(count, percent, noisy);
    expect(headlines(figures)[1]).toContain('Too few PRs were checked');
    expect(firstScreenText(figures).verifying[0]).toMatch(words);
    expect(renderMarkdown(figures)).not.toMatch(/gaps per PR, verified|Verified gaps/);
  });

  it('says when no sample of the period would halve the interval', () => {
    expect(firstScreenText(figuresWith(100, 80, noisy)).verifying[0]).toMatch(
      /other 20 would not halve/,
    );
  });
});

describe('in simulation', () => {
  it.each(['counts too many', 'counts too few', 'fails on whole PRs'])(
    'the intervals of 20 verified PRs cover 93 times in 100, with a local judge that %s',
    (name) => {
      const setting = { world: WORLDS.typical, judge: JUDGES[name], checked: 20, all: 100 };
      const { least, bias } = simulate({ ...setting, runs: 500 });
      expect(least).toBeGreaterThanOrEqual(0.93);
      expect(Math.abs(bias)).toBeLessThan(0.05);
    },
  );

  it('20% of 500 PRs is a quarter narrower than those PRs alone', () => {
    const setting = { world: WORLDS.typical, judge: JUDGES["today's errors"], checked: 100 };
    const { least, width } = simulate({ ...setting, all: 500, runs: 150 });
    expect(least).toBeGreaterThanOrEqual(0.93);
    expect(Math.max(width.own, width.textbook)).toBeLessThanOrEqual(0.75);
  });
});
