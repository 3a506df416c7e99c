import type { GapKind } from '../model/audit.js';
import type { TopicChoice } from '../model/judgement.js';
import { foldName } from '../util/closest-name.js';

export const TAXONOMY_VERSION = 1;

/** What a GitHub suggestion does to the lines that it replaces. */
export const SUGGESTION_KINDS = [
  'removal',
  'formatting',
  'wording',
  'documentation',
  'comment',
  'message',
  'rename',
  'shortening',
] as const;
export type SuggestionKind = (typeof SUGGESTION_KINDS)[number];

/** A kind of problem that people catch. */
export interface Topic {
  /** Never changes: reports and corrections refer to it. */
  id: string;
  title: string;
  definition: string;
  examples: string[];
  /** Other names for the id. */
  aliases: string[];
  /** Phrases, any one of which shows that a comment fits. */
  keywords: string[];
  /** Phrases that show it only when there are two. */
  hints: string[];
  /** Globs. A comment on such a file fits. */
  paths: string[];
  /** Globs. A comment on such a file has one hint. */
  pathHints: string[];
  /** A comment with such a suggestion fits. */
  suggestions: SuggestionKind[];
  /** A gap of such a kind fits, and better than any words could make it. */
  kinds: GapKind[];
  /** What to tell a review bot. */
  rule: string | null;
  /** What a CI check could do instead. */
  check: string | null;
  /** Tracking issues, as `owner/repo#N`. */
  issues: string[];
  /** The day a fix took effect, as `2026-03-01`. */
  fixedOn: string | null;
}

export interface Taxonomy {
  /** Goes up with each topic that `taxonomy add` adds. */
  revision: number;
  /** Changes whenever placement could, hand edits included. */
  digest: string;
  /** The core topics, then the others, each in the order of the file. */
  topics: Topic[];
  /** The first this many topics compete for a gap. Each later one takes only what is left. */
  coreSize: number;
}

/** The topic with this id or alias, in any letter case. */
export function findTopic(taxonomy: Pick<Taxonomy, 'topics'>, name: string): Topic | undefined {
  const wanted = foldName(name);
  return taxonomy.topics.find((topic) => namesOf(topic).some((own) => foldName(own) === wanted));
}

export function namesOf({ id, aliases }: Pick<Topic, 'id' | 'aliases'>): string[] {
  return [id, ...aliases];
}

/** The starter's topic for requests to rebase or to mend CI. Older taxonomies lack it. */
export const PROCESS_TOPIC = 'merge-readiness';

/** The topics as a model is shown them. */
export function topicChoices({ topics }: Pick<Taxonomy, 'topics'>): TopicChoice[] {
  return topics.map(({ id, title, definition }) => ({ id, title, description: definition }));
}
