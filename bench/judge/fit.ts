import { asPulls, evidenceOfCases } from '../../src/judges/eval/predict.js';
import { parseEvidence, type Weights } from '../../src/judges/local/compare.js';
import { pairFeatures } from '../../src/judges/local/pair.js';
import { AREAS } from '../../src/model/finding.js';
import { type AreaWeights, areaFeatures } from '../../src/text/english/area.js';
import { parseComment } from '../../src/text/english/clauses.js';
import { certainChance, findingFeatures } from '../../src/text/english/states-finding.js';
import { cleanText } from '../../src/text/markdown/clean-text.js';
import { groupBy } from '../../src/util/collections.js';
import type { Features } from '../../src/util/logistic.js';
import { type Cases, type Labelled, repositoryOf } from './cases.js';
import { fitClasses, fitOdds, likeliest } from './regression.js';

/** A word gets a weight only if this many repositories use it, which keeps out their jargon. */
const LEAST_REPOSITORIES = 3;
/** Smaller weights change hardly an answer, and there are thousands of them. */
const SMALLEST_AREA_WEIGHT = 0.4;
const DEFAULT_AREA_LEAD = 0.05;
/** The labelled comments hold nearly three findings to each other comment. */
const NON_FINDING_WEIGHT = 2;
/** Half the invented pairs match. On real lines far fewer do, and a false match is the worse error. */
const OTHER_POINT_WEIGHT = 2;

export function fitWeights(cases: Cases): Weights {
  const finding = fitFinding(cases);
  return { finding, match: fitMatch(cases, finding), area: fitArea(cases.areas) };
}

function fitFinding({ remarks, inventedRemarks }: Cases): Features {
  const examples = [...remarks, ...inventedRemarks]
    .map((remark) => ({ ...remark, text: cleanText(remark.text) }))
    .filter(({ text }) => certainChance(parseComment(text)) === undefined)
    .map(({ text, channel, expect }) => ({
      features: findingFeatures({ text, channel, isReply: false }, parseComment(text)),
      label: Number(expect),
      weight: expect ? 1 : NON_FINDING_WEIGHT,
    }));
  return rounded(fitOdds(examples, 0.5));
}

/**
 * A label says that some candidate matches, not which. So each case is stood for by its likeliest
 * candidate under the weights so far, and the fit is repeated. Real matches are too few to fit on.
 */
function fitMatch({ restated, inventedPairs }: Cases, finding: Features): Features {
  const pulls = [...asPulls(restated), ...inventedPairs.map((pair) => [pair])];
  const bags = pulls.flatMap((pull) => bagsOf(pull, finding));
  let weights: Features = { similarity: 1, claim: 1 };
  for (let round = 0; round < 2; round++) {
    const examples = bags.map(({ candidates, ...bag }) => ({
      ...bag,
      features: likeliest(candidates, weights),
    }));
    weights = fitOdds(examples, 0.03);
  }
  return rounded(weights);
}

/** Each labelled comment with the candidates that the weights decide, and no rule has ruled out. Those with nothing in common stay, to anchor the scale. */
function bagsOf(pull: Labelled<'match'>[], finding: Features) {
  const { comments, matcher } = parseEvidence(evidenceOfCases(pull), finding);
  return comments.flatMap(({ points }, index) => {
    const label = Number(pull[index].expect);
    const weight = !label && pull[index].line ? OTHER_POINT_WEIGHT : 1;
    const candidates = points
      .flatMap(({ point }) => matcher(point))
      .filter(
        ({ pair }) =>
          !pair.objection ||
          pair.overall === 0 ||
          (pair.distance === 'same-lines' && pair.claim === 0),
      )
      .map(({ pair, outdone }) => pairFeatures(pair, outdone));
    return candidates.length > 0 ? [{ candidates, label, weight }] : [];
  });
}

function fitArea(cases: Labelled<'area'>[]): AreaWeights {
  const read = cases.map((each) => ({
    ...each,
    features: areaFeatures(cleanText(each.text), each.path ?? null),
  }));
  const uses = read.flatMap(({ group, features }) =>
    Object.keys(features).map((name) => ({ name, group })),
  );
  const byName = groupBy(uses, ({ name }) => name);
  const general = new Set(
    [...byName]
      .filter(
        ([name, used]) =>
          name.startsWith('_') ||
          new Set(used.map(({ group }) => repositoryOf(group))).size >= LEAST_REPOSITORIES,
      )
      .map(([name]) => name),
  );
  const byArea = groupBy(cases, ({ expect }) => expect);
  const examples = read.map(({ features, expect }) => ({
    features: Object.fromEntries(Object.entries(features).filter(([name]) => general.has(name))),
    label: AREAS.indexOf(expect),
    // Half-way between counting each case the same and counting each area the same.
    weight: Math.sqrt(cases.length / AREAS.length / byArea.get(expect).length),
  }));
  const weights = fitClasses(examples, AREAS.length, 0.3);
  // Models wrote most of these cases, at length. A person's comment with no telling word, such as
  // a bare suggestion, is most often about maintainability, so that area starts just ahead.
  const highestBias = Math.max(...weights.map(({ _bias }) => _bias));
  const fallback = AREAS.indexOf('maintainability');
  weights[fallback] = { ...weights[fallback], _bias: highestBias + DEFAULT_AREA_LEAD };
  return Object.fromEntries(
    AREAS.map((area, index) => [area, rounded(weights[index], SMALLEST_AREA_WEIGHT)]),
  ) as AreaWeights;
}

function rounded(weights: Features, smallest = 0): Features {
  const kept = Object.entries(weights).filter(
    ([name, weight]) => name.startsWith('_') || Math.abs(weight) >= smallest,
  );
  return Object.fromEntries(kept.map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}
