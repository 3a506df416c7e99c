import type { Weights } from '../../src/judges/local/weights.js';
import { AREAS } from '../../src/model/finding.js';
import { type AreaWeights, areaFeatures } from '../../src/text/english/area.js';
import { cleanText } from '../../src/text/markdown/clean-text.js';
import { groupBy } from '../../src/util/collections.js';
import type { Features } from '../../src/util/logistic.js';
import type { Cases, Labelled } from './cases.js';
import { fitFinding, fitReply, fitSerious } from './fit-remarks.js';
import { fitClasses } from './regression.js';
import { repositoryOf } from './rows.js';

/** A word gets a weight only if this many repositories use it, which keeps out their jargon. */
const LEAST_REPOSITORIES = 3;
/** Smaller weights change hardly an answer, and there are thousands of them. */
const SMALLEST_AREA_WEIGHT = 0.4;
const DEFAULT_AREA_LEAD = 0.05;

/** The weights of every model that reads one comment. */
export function fitCommentWeights(cases: Cases): Omit<Weights, 'match'> {
  const remarks = [...cases.remarks, ...cases.moreRemarks];
  const area = fitArea(cases.areas);
  return {
    finding: fitFinding(remarks),
    serious: fitSerious(remarks, cases.botFindings, area),
    reply: fitReply(remarks),
    area,
  };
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

function rounded(weights: Features, smallest: number): Features {
  const kept = Object.entries(weights).filter(
    ([name, weight]) => name.startsWith('_') || Math.abs(weight) >= smallest,
  );
  return Object.fromEntries(kept.map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}
