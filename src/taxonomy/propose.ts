import { spellingsOf, stem } from '../text/english/stems.js';
import { unique } from '../util/collections.js';
import { compareText } from '../util/text.js';
import { type Citation, cite, citedFor, type PlacedComment } from './citations.js';
import { type KeyTerm, termsOf, wordsOfComment } from './comment-words.js';
import { countPulls, type PlacedGap } from './place.js';
import { starterTaxonomy } from './read-taxonomy.js';
import { repeatedComments } from './repeated-comments.js';
import { findTopic, type Taxonomy } from './taxonomy.js';

/** A topic that could be added. */
export interface TopicCandidate {
  id: string;
  definition: string;
  keywords: string[];
  /** Quotes by which the topic takes gaps that a model grouped by meaning, and no keyword shows. */
  examples: string[];
  /** Its uncategorised gaps. */
  gaps: number;
  /** All of its comments: those gaps, gaps in other topics, and findings with no bot to compare. */
  comments: number;
  prs: number;
  /** The topics that hold some of its comments now. */
  now_in: string[];
  evidence: Citation[];
}

/** What people found and no bot did. `unreviewed` are on PRs that no bot reviewed. */
export interface HumanOnly {
  gaps: PlacedGap[];
  unreviewed: PlacedComment[];
}

export interface ProposalLimits {
  leastPulls: number;
  most: number;
}

interface WordGroup {
  phrases: string[];
  comments: PlacedComment[];
}

interface TermCluster extends KeyTerm {
  gaps: PlacedGap[];
}

const EVIDENCE_SHOWN = 5;
const MOST_KEYWORDS = 4;
/** A word such as "return", which comments with a topic use as often, is no sign of a new topic. */
const LEAST_UNPLACED_SHARE = 0.6;
/** Two words side by side are seldom shared by chance, so they count for more than one. */
const PAIR_WEIGHT = 1.5;

/** Clusters of uncategorised gaps, and then comments of any kind that people keep repeating. */
export function proposeTopics(
  taxonomy: Taxonomy,
  { gaps, unreviewed }: HumanOnly,
  limits: ProposalLimits,
): TopicCandidate[] {
  const clusters = uncategorisedClusters({ gaps, unreviewed }, limits);
  const taken = new Set(clusters.flatMap(({ comments }) => comments));
  const others = [...gaps, ...unreviewed]
    .filter((comment) => !taken.has(comment))
    .sort((a, b) => compareText(b.created_at, a.created_at) || compareText(a.url, b.url));
  const repeats = repeatedComments(others, limits.leastPulls).map(({ term, comments }) => ({
    phrases: [term.phrase],
    comments,
  }));
  const candidates = [...clusters, ...repeats]
    .slice(0, limits.most)
    .map(({ phrases, comments }) => {
      const [name = ''] = phrases;
      return candidateOf(comments, {
        name,
        definition: `Comments about ${name}.`,
        keywords: phrases,
        examples: [],
      });
    });
  return withFreeIds(taxonomy, candidates);
}

export function candidateOf(
  comments: PlacedComment[],
  {
    name,
    ...words
  }: { name: string } & Pick<TopicCandidate, 'definition' | 'keywords' | 'examples'>,
): TopicCandidate {
  return {
    id: idFrom(name),
    ...words,
    gaps: comments.filter(isUncategorisedGap).length,
    comments: comments.length,
    prs: countPulls(comments),
    now_in: unique(comments.flatMap(({ topic }) => topic ?? [])).sort(),
    evidence: cite(citedFor([name, ...words.keywords].join(' '), comments), EVIDENCE_SHOWN),
  };
}

export function isUncategorisedGap({ topic, kind }: PlacedComment): boolean {
  return topic === null && kind !== undefined;
}

/** Numbers each id that a topic or an earlier candidate has: `ledger-2`. */
export function withFreeIds(taxonomy: Taxonomy, candidates: TopicCandidate[]): TopicCandidate[] {
  const used = new Set(['uncategorised', 'uncategorized']);
  return candidates.map((candidate) => {
    let { id } = candidate;
    for (let number = 2; used.has(id) || findTopic(taxonomy, id); number++)
      id = `${candidate.id}-${number}`;
    used.add(id);
    return { ...candidate, id };
  });
}

/**
 * Clusters uncategorised gaps around the words that they share and other gaps lack. A cluster
 * spans `leastPulls` PRs or more; one that rests on a single word spans one more.
 */
function uncategorisedClusters(
  found: HumanOnly,
  { leastPulls, most }: ProposalLimits,
): WordGroup[] {
  const recurs = ({ gaps: members, length }: TermCluster): boolean =>
    countPulls(members) >= leastPulls + (length === 1 ? 1 : 0);
  const groups: WordGroup[] = [];
  let clusters = distinctiveClusters(found).filter(recurs);
  while (groups.length < most) {
    const [seed, ...others] = ranked(clusters);
    if (!seed) break;
    const parts = withRelatedTerms(seed, others);
    const taken = new Set(parts.flatMap((part) => part.gaps));
    groups.push({ phrases: parts.map(({ phrase }) => phrase), comments: [...taken] });
    clusters = others
      .map((cluster) => ({ ...cluster, gaps: cluster.gaps.filter((gap) => !taken.has(gap)) }))
      .filter(recurs);
  }
  return groups;
}

function distinctiveClusters({ gaps, unreviewed }: HumanOnly): TermCluster[] {
  const clusters = new Map<string, TermCluster & { placed: number }>();
  for (const gap of gaps.filter(({ topic }) => topic === null)) {
    for (const term of termsIn(gap)) {
      const cluster = clusters.get(term.key) ?? { ...term, gaps: [], placed: 0 };
      cluster.gaps.push(gap);
      cluster.phrase = shorter(cluster.phrase, term.phrase);
      clusters.set(term.key, cluster);
    }
  }
  for (const comment of [...gaps, ...unreviewed].filter(({ topic }) => topic !== null)) {
    for (const { key, length } of termsIn(comment)) {
      const cluster = clusters.get(key);
      if (cluster && length === 1) cluster.placed += 1;
    }
  }
  // The starter's topics suit any codebase, so a word of theirs, such as "error", names nothing new.
  const wording = starterTaxonomy().topics.flatMap(({ title, definition }) => [title, definition]);
  const generic = new Set(spellingsOf(wording.join(' ')).map(stem));
  return [...clusters.values()].filter(
    ({ key, gaps: { length }, placed }) =>
      !generic.has(key) && length / (length + placed) >= LEAST_UNPLACED_SHARE,
  );
}

/** Of two spellings of one term, such as "flag" and "flags". */
function shorter(a: string, b: string): string {
  return (a.length - b.length || compareText(a, b)) <= 0 ? a : b;
}

function termsIn({ text }: PlacedComment): KeyTerm[] {
  return termsOf(wordsOfComment({ text, path: null }).clauses);
}

function ranked(clusters: TermCluster[]): TermCluster[] {
  return clusters
    .map((cluster) => ({
      cluster,
      weight: countPulls(cluster.gaps) * (cluster.length > 1 ? PAIR_WEIGHT : 1),
    }))
    .sort((a, b) => b.weight - a.weight || compareText(a.cluster.key, b.cluster.key))
    .map(({ cluster }) => cluster);
}

/** The seed, and terms that mostly occur with it and add gaps, as "rollout" to "feature flag". */
function withRelatedTerms(
  seed: TermCluster,
  others: TermCluster[],
): [TermCluster, ...TermCluster[]] {
  const parts: [TermCluster, ...TermCluster[]] = [seed];
  const taken = new Set(seed.gaps);
  for (const other of others) {
    if (parts.length === MOST_KEYWORDS) break;
    const further = other.gaps.filter((gap) => !taken.has(gap));
    if (further.length === 0 || further.length * 2 > other.gaps.length) continue;
    parts.push(other);
    for (const gap of further) taken.add(gap);
  }
  return parts;
}

function idFrom(name: string): string {
  const letters = name.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '');
  return (
    letters
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 60) ?? 'topic'
  );
}
