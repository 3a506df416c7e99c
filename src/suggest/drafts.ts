import type { DiagnosticCategory } from '../model/diagnostic-category.js';
import type { Severity } from '../model/finding.js';
import { type Citation, cite } from '../taxonomy/citations.js';
import { countPulls, type PlacedGap } from '../taxonomy/place.js';
import type { Topic } from '../taxonomy/taxonomy.js';
import { groupBy, sum } from '../util/collections.js';
import { compareText } from '../util/text.js';
import { adviceFor, leadingCategory, RE_REVIEW_ADVICE, type Remedy, remedyFor } from './remedy.js';
import { recurringNames, sharedGlob } from './specifics.js';

/** One change to make, for gaps that need the same remedy. */
export interface RemedyDraft {
  /** Null where it serves gaps of any topic. */
  topic: string | null;
  title: string;
  remedy: Remedy;
  diagnostic_category: DiagnosticCategory;
  advice: string;
  /** A glob that holds the files of all its gaps. */
  paths: string | null;
  /** Identifiers that people named on more than one PR. */
  names: string[];
  gaps: number;
  prs: number;
  evidence: Citation[];
}

export interface Recurrence {
  topic: Topic;
  gaps: PlacedGap[];
}

export interface DraftLimits {
  leastPulls: number;
  citations: number;
}

/** A bot follows few rules well, so two PRs with a serious gap rank above three with a nit. */
const WEIGHTS: Record<Severity, number> = {
  critical: 4,
  high: 3,
  medium: 2,
  unknown: 2,
  low: 1,
  info: 1,
};

/** The topics with gaps on `leastPulls` PRs or more since their fix, the most severe and frequent first. */
export function recurrences(topics: Topic[], gaps: PlacedGap[], leastPulls: number): Recurrence[] {
  const byTopic = groupBy(gaps, ({ topic }) => topic);
  return topics
    .map((topic) => ({
      topic,
      gaps: (byTopic.get(topic.id) ?? []).filter(
        ({ created_at }) => created_at >= (topic.fixedOn ?? ''),
      ),
    }))
    .filter((entry) => countPulls(entry.gaps) >= leastPulls)
    .map((entry) => ({ entry, weight: weightOf(entry.gaps) }))
    .sort((a, b) => b.weight - a.weight || compareText(a.entry.topic.id, b.entry.topic.id))
    .map(({ entry }) => entry);
}

/** A draft for the remedy that the most PRs need, and for each other one that recurs by itself. */
export function draftsFor({ topic, gaps }: Recurrence, limits: DraftLimits): RemedyDraft[] {
  return [...groupBy(gaps, remedyFor)]
    .map(([remedy, own]) => ({ remedy, own, prs: countPulls(own) }))
    .sort((a, b) => b.prs - a.prs || compareText(a.remedy, b.remedy))
    .filter(({ prs }, rank) => rank === 0 || prs >= limits.leastPulls)
    .map(({ remedy, own }) => ({
      topic: topic.id,
      title: topic.title,
      remedy,
      advice: adviceFor(remedy, topic, own),
      ...evidenceFor(own, limits),
    }));
}

/** Gaps in code that the bot never saw have one remedy, whatever their topics. */
export function reReviewDrafts(unseen: PlacedGap[], limits: DraftLimits): RemedyDraft[] {
  if (countPulls(unseen) < limits.leastPulls) return [];
  const draft = {
    topic: null,
    title: 'Code pushed after the review',
    remedy: 're-review',
  } as const;
  return [
    { ...draft, advice: RE_REVIEW_ADVICE, ...evidenceFor(unseen, limits), paths: null, names: [] },
  ];
}

function evidenceFor(gaps: PlacedGap[], { citations }: DraftLimits) {
  return {
    diagnostic_category: leadingCategory(gaps),
    paths: sharedGlob(gaps),
    names: recurringNames(gaps),
    gaps: gaps.length,
    prs: countPulls(gaps),
    evidence: cite(gaps, citations),
  };
}

/** Each PR counts once, by its most severe gap. */
function weightOf(gaps: PlacedGap[]): number {
  const worst = new Map<string, number>();
  for (const { pr, severity } of gaps)
    worst.set(pr, Math.max(worst.get(pr) ?? 0, WEIGHTS[severity]));
  return sum(worst.values());
}
