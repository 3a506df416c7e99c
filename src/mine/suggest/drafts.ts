import type { DiagnosticCategory } from '../../audit/diagnostic-category.js';
import { groupBy } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import { type Citation, cite } from '../taxonomy/citations.js';
import { countPulls, type PlacedGap } from '../taxonomy/placed-gap.js';
import type { Topic } from '../taxonomy/taxonomy.js';
import { adviceFor, leadingCategory, type Remedy, remedyFor } from './remedy.js';
import { recurringNames, sharedGlob } from './specifics.js';

/** One change to make, for the gaps of one topic that want the same remedy. */
export interface Draft {
  topic: string;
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

/** The topics with gaps on `leastPulls` PRs or more since their fix, the most widespread first. */
export function recurrences(topics: Topic[], gaps: PlacedGap[], leastPulls: number): Recurrence[] {
  const byTopic = groupBy(gaps, ({ topic }) => topic);
  return topics
    .map((topic) => ({
      topic,
      gaps: (byTopic.get(topic.id) ?? []).filter(
        ({ created_at }) => created_at >= (topic.fixedOn ?? ''),
      ),
    }))
    .map((entry) => ({ entry, prs: countPulls(entry.gaps) }))
    .filter(({ prs }) => prs >= leastPulls)
    .sort(
      (a, b) =>
        b.prs - a.prs ||
        b.entry.gaps.length - a.entry.gaps.length ||
        compareText(a.entry.topic.id, b.entry.topic.id),
    )
    .map(({ entry }) => entry);
}

/** A draft for the remedy that the most PRs want, and for each other one that recurs by itself. */
export function draftsFor(
  { topic, gaps }: Recurrence,
  { leastPulls, citations }: { leastPulls: number; citations: number },
): Draft[] {
  return [...groupBy(gaps, remedyFor)]
    .map(([remedy, own]) => ({ remedy, own, prs: countPulls(own) }))
    .sort((a, b) => b.prs - a.prs || compareText(a.remedy, b.remedy))
    .filter(({ prs }, rank) => rank === 0 || prs >= leastPulls)
    .map(({ remedy, own, prs }) => ({
      topic: topic.id,
      title: topic.title,
      remedy,
      diagnostic_category: leadingCategory(own),
      advice: adviceFor(remedy, topic, own),
      paths: sharedGlob(own),
      names: recurringNames(own),
      gaps: own.length,
      prs,
      evidence: cite(own, citations),
    }));
}
