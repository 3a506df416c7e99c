import type { Weights } from '../../src/judges/local/weights.js';
import { AREAS } from '../../src/model/finding.js';
import { type AreaWeights, areaFeatures } from '../../src/text/english/area.js';
import { cleanText } from '../../src/text/markdown/clean-text.js';
import { groupBy } from '../../src/util/collections.js';
import type { Cases, Labelled } from './cases.js';
import { fitFinding, fitReply, fitSerious } from './fit-remarks.js';
import { fitClasses } from './regression.js';
import { generalFeatures, rounded } from './word-regression.js';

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
  const byArea = groupBy(cases, ({ expect }) => expect);
  const read = cases.map(({ group, text, path, expect }) => ({
    group,
    features: areaFeatures(cleanText(text), path ?? null),
    label: AREAS.indexOf(expect),
    // Half-way between counting each case the same and counting each area the same.
    weight: Math.sqrt(cases.length / AREAS.length / byArea.get(expect).length),
  }));
  const general = generalFeatures(read, LEAST_REPOSITORIES);
  const isKept = ([name]: [string, number]): boolean => name.startsWith('_') || general.has(name);
  const examples = read.map((each) => ({
    ...each,
    features: Object.fromEntries(Object.entries(each.features).filter(isKept)),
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
