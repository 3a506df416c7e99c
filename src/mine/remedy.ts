import type { Audit, Gap } from '../model/audit.js';
import { DIAGNOSTIC_CATEGORIES, type DiagnosticCategory } from '../model/diagnostic-category.js';
import { countPulls } from '../taxonomy/place.js';
import { PROCESS_TOPIC, type Topic } from '../taxonomy/taxonomy.js';
import { groupBy, sum } from '../util/collections.js';
import { compareText } from '../util/text.js';

/** What would close a gap. Only a `rule` belongs in a review bot's instructions. */
export const REMEDY_KINDS = ['rule', 'check', 'test', 're-review'] as const;
export type Remedy = (typeof REMEDY_KINDS)[number];

/** What deciding on a remedy needs to know of a gap. */
export interface OpenGap
  extends Pick<
    Gap,
    'kind' | 'diagnostic_category' | 'severity' | 'serious' | 'created_at' | 'before_first_review'
  > {
  pr: string;
  topic: string | null;
}

/** A PR that a person and a bot both reviewed, and so one on which a gap could have come up. */
export type ComparedPull = Pick<Audit, 'closed_at'>;

export interface Recurrence<G extends OpenGap> {
  topic: Topic;
  gaps: G[];
}

/** Some gaps of one topic that need the same remedy. */
export interface PlannedRemedy<G extends OpenGap> extends Recurrence<G> {
  remedy: Remedy;
}

export interface RemedyPlan<G extends OpenGap> {
  /** For each topic that recurs, the most pressing first, its remedies, the main one first. */
  topics: PlannedRemedy<G>[][];
  /** Gaps in code that no bot saw, if they recur. They have one remedy, whatever their topics. */
  unseen: G[];
}

/** Unless the user says otherwise, a topic recurs once it has gaps on this many PRs. */
export const LEAST_PULLS = 2;

/** Why a bot did not see some code decides what helps. */
const UNSEEN_CODE = {
  pushed: {
    title: 'Code pushed after the review',
    advice: 'The bot never saw this code. Run it on every push, and hold the merge until it has.',
  },
  late: {
    title: 'Code reviewed before the bot was called',
    advice: 'People reviewed this code before the bot first ran. Call it when the PR opens.',
  },
};

const TEST_ADVICE =
  'Add tests for the cases that people raised, and have CI require tests of changed lines.';

const REMEDY_BY_CATEGORY: Record<DiagnosticCategory, Remedy> = {
  'missing-context': 'rule',
  'missing-test-coverage': 'test',
  'missing-ci-gate': 'check',
  'missing-skill-guidance': 'rule',
  'insufficient-repo-documentation': 'rule',
};

const CATEGORY_ADVICE: Partial<Record<DiagnosticCategory, string>> = {
  'missing-context':
    'The diff alone did not show these: read the callers, related files and linked issue first.',
  'insufficient-repo-documentation':
    "These rest on conventions that the repository's documents do not state; the cases below do.",
};

/** What to change, given the definite gaps. The report and `suggest` both go by this. */
export function planRemedies<G extends OpenGap>(
  topics: Topic[],
  gaps: G[],
  leastPulls: number,
  compared: ComparedPull[],
): RemedyPlan<G> {
  const isUnseen = (gap: G): boolean => remedyFor(gap) === 're-review';
  const seen = gaps.filter((gap) => !isUnseen(gap));
  const unseen = gaps.filter(isUnseen);
  return {
    topics: recurrences(topics, seen, leastPulls, compared).map((entry) =>
      remediesFor(entry, leastPulls),
    ),
    unseen: countPulls(unseen) < leastPulls ? [] : unseen,
  };
}

/**
 * The topics with gaps on `leastPulls` PRs or more since their fix, the most serious and frequent
 * first. A fixed topic has had fewer PRs to come up on, so each is weighed per PR that it had.
 */
export function recurrences<G extends OpenGap>(
  topics: Topic[],
  gaps: G[],
  leastPulls: number,
  compared: ComparedPull[],
): Recurrence<G>[] {
  const byTopic = groupBy(gaps, ({ topic }) => topic);
  return topics
    .map((topic) => ({ topic, gaps: sinceFix(topic, byTopic.get(topic.id) ?? []) }))
    .filter((entry) => countPulls(entry.gaps) >= leastPulls)
    .map((entry) => ({ entry, weight: weightOf(entry.gaps) / pullsSinceFix(entry, compared) }))
    .sort((a, b) => b.weight - a.weight || compareText(a.entry.topic.id, b.entry.topic.id))
    .map(({ entry }) => entry);
}

/** The remedy that the most PRs need, and each other one that recurs by itself. */
export function remediesFor<G extends OpenGap>(
  { topic, gaps }: Recurrence<G>,
  leastPulls: number,
): PlannedRemedy<G>[] {
  return [...groupBy(gaps, remedyFor)]
    .map(([remedy, own]) => ({ topic, remedy, gaps: own }))
    .sort((a, b) => countPulls(b.gaps) - countPulls(a.gaps) || compareText(a.remedy, b.remedy))
    .filter((planned, rank) => rank === 0 || countPulls(planned.gaps) >= leastPulls);
}

/** What to do, in the taxonomy's words. Without a rule or a check, the topic's definition is used. */
export function adviceFor({ remedy, topic, gaps }: PlannedRemedy<OpenGap>): string {
  const problem = asSentence(topic.definition);
  if (remedy === 're-review') return unseenCodeAdvice(gaps).advice;
  if (remedy === 'test') return TEST_ADVICE;
  if (remedy === 'check') {
    return topic.check
      ? asSentence(topic.check)
      : `Add a required check that fails on this: ${problem}`;
  }
  return [
    topic.rule ? asSentence(topic.rule) : `Look for this and flag it: ${problem}`,
    CATEGORY_ADVICE[leadingCategory(gaps)],
    severityAdvice(gaps),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Running a bot on every push is no help where most of the gaps precede its first run. */
export function unseenCodeAdvice(gaps: OpenGap[]): { title: string; advice: string } {
  const early = gaps.filter(({ before_first_review }) => before_first_review).length;
  return UNSEEN_CODE[2 * early > gaps.length ? 'late' : 'pushed'];
}

export function severityAdvice(gaps: OpenGap[]): string | undefined {
  const underRated = gaps.filter(({ kind }) => kind === 'under-rated').length;
  return underRated * 2 >= gaps.length
    ? 'Rate it higher: it was raised before, but as minor.'
    : undefined;
}

/** The commonest category; of equals, the first in the pinned order. */
export function leadingCategory(gaps: Pick<OpenGap, 'diagnostic_category'>[]): DiagnosticCategory {
  const count = (category: DiagnosticCategory): number =>
    gaps.filter(({ diagnostic_category }) => diagnostic_category === category).length;
  return DIAGNOSTIC_CATEGORIES.reduce((best, next) => (count(next) > count(best) ? next : best));
}

export function asSentence(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[^.!?]$/, '$&.');
}

/** A rule cannot rebase a branch, or help with code that the bot never saw. A CI check can. */
function remedyFor({ topic, kind, diagnostic_category }: OpenGap): Remedy {
  if (topic === PROCESS_TOPIC) return 'check';
  const remedy = REMEDY_BY_CATEGORY[diagnostic_category];
  return kind === 'not-seen' && remedy === 'rule' ? 're-review' : remedy;
}

function sinceFix<G extends OpenGap>({ fixedOn }: Topic, gaps: G[]): G[] {
  return gaps.filter(({ created_at }) => created_at >= (fixedOn ?? ''));
}

function pullsSinceFix({ topic, gaps }: Recurrence<OpenGap>, compared: ComparedPull[]): number {
  const since = compared.filter(({ closed_at }) => (closed_at ?? '') >= (topic.fixedOn ?? ''));
  // People also comment on PRs that have already closed.
  return Math.max(since.length, countPulls(gaps));
}

/** Each PR counts once, by its worst gap. */
function weightOf(gaps: OpenGap[]): number {
  const byPull = [...groupBy(gaps, ({ pr }) => pr).values()];
  return sum(byPull.map((own) => Math.max(...own.map(harmOf))));
}

/** A bot follows few rules well, so two PRs with a bug rank above seven with a nit. */
function harmOf({ serious, severity }: OpenGap): number {
  if (serious) return severity === 'critical' ? 6 : 4;
  return severity === 'medium' ? 2 : 1;
}
