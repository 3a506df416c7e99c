import {
  adviceFor,
  leadingCategory,
  type PlannedRemedy,
  type Remedy,
  unseenCodeAdvice,
} from '../mine/remedy.js';
import type { DiagnosticCategory } from '../model/diagnostic-category.js';
import { type Citation, cite } from '../taxonomy/citations.js';
import { countPulls, type PlacedGap } from '../taxonomy/place.js';
import { starterTaxonomy } from '../taxonomy/read-taxonomy.js';
import { once } from '../util/remember.js';
import { recurringNames, sharedGlob } from './specifics.js';

/** One change to make, for gaps that need the same remedy. */
export interface RemedyDraft {
  /** Null where it serves gaps of any topic. */
  topic: string | null;
  title: string;
  remedy: Remedy;
  diagnostic_category: DiagnosticCategory;
  advice: string;
  /** Whose words `advice` is: a model's, the team's from its taxonomy, or reviewgap's own. */
  source: 'model' | 'taxonomy' | 'stock';
  /** A glob that holds the files of all its gaps. */
  paths: string | null;
  /** Identifiers that people named on more than one PR. */
  names: string[];
  gaps: number;
  prs: number;
  evidence: Citation[];
}

const stockSentences = once(
  () => new Set(starterTaxonomy().topics.flatMap(({ rule, check }) => [rule, check])),
);

/** A draft in the taxonomy's words, citing that many of its comments. */
export function draftOf(planned: PlannedRemedy<PlacedGap>, citations: number): RemedyDraft {
  const { topic, remedy, gaps } = planned;
  const written = remedy === 'rule' || remedy === 'check' ? topic[remedy] : null;
  return {
    topic: topic.id,
    title: topic.title,
    remedy,
    advice: adviceFor(planned),
    source: written === null || stockSentences().has(written) ? 'stock' : 'taxonomy',
    ...evidenceFor(gaps, citations),
  };
}

export function reReviewDraft(unseen: PlacedGap[], citations: number): RemedyDraft {
  return {
    topic: null,
    remedy: 're-review',
    ...unseenCodeAdvice(unseen),
    source: 'stock',
    ...evidenceFor(unseen, citations),
    paths: null,
    names: [],
  };
}

export function evidenceFor(gaps: PlacedGap[], citations: number) {
  return {
    diagnostic_category: leadingCategory(gaps),
    paths: sharedGlob(gaps),
    names: recurringNames(gaps),
    gaps: gaps.length,
    prs: countPulls(gaps),
    evidence: cite(gaps, citations),
  };
}
