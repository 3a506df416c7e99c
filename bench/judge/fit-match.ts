import { asPulls, evidenceOfCases } from '../../src/judges/eval/predict.js';
import { matcherOf } from '../../src/judges/local/match.js';
import { pairFeatures } from '../../src/judges/local/pair.js';
import { parseStatement } from '../../src/judges/local/parsed-statement.js';
import type { Features } from '../../src/util/logistic.js';
import type { Cases, Labelled } from './cases.js';
import { fitOdds, likeliest } from './regression.js';

/** Half the invented pairs match. On real lines far fewer do, and a false match is the worse error. */
const OTHER_POINT_WEIGHT = 2;
const PENALTY = 0.03;

/**
 * A label says that some candidate matches, not which. So each case is stood for by its likeliest
 * candidate under the weights so far, and the fit is repeated. Real matches are too few to fit on.
 */
export function fitMatch({
  restated,
  inventedPairs,
}: Pick<Cases, 'restated' | 'inventedPairs'>): Features {
  const bags = [...asPulls(restated), ...inventedPairs.map((pair) => [pair])].flatMap(bagsOf);
  let weights: Features = { overlap: 1, coverage: 1 };
  for (let round = 0; round < 2; round++) {
    const examples = bags.map(({ candidates, ...bag }) => ({
      ...bag,
      features: likeliest(candidates, weights),
    }));
    weights = fitOdds(examples, PENALTY);
  }
  return Object.fromEntries(
    Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(2))]),
  );
}

/** Each labelled comment, with the candidates that no rule has ruled out. */
function bagsOf(pull: Labelled<'match'>[]) {
  const { comments, agent_findings } = evidenceOfCases(pull);
  const points = comments.map(parseStatement);
  const matcher = matcherOf(agent_findings, points);
  return points.flatMap((point, index) => {
    const label = Number(pull[index].expect);
    const weight = !label && pull[index].line ? OTHER_POINT_WEIGHT : 1;
    const candidates = matcher(point)
      .filter(({ pair }) => !pair.objection)
      .map(({ pair, outdone }) => pairFeatures(pair, outdone));
    return candidates.length > 0 ? [{ candidates, label, weight }] : [];
  });
}
