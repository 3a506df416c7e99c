import { compareText } from '../util/text.js';
import { type Citation, cite } from './citations.js';
import { type KeyTerm, termsOf, wordsOfComment } from './comment-words.js';
import { countPulls, type PlacedGap } from './place.js';
import { findTopic, type Taxonomy } from './taxonomy.js';

/** A topic that could be added. Its keywords take the gaps that are counted here. */
export interface TopicCandidate {
  id: string;
  definition: string;
  keywords: string[];
  gaps: number;
  prs: number;
  evidence: Citation[];
}

interface TermCluster extends KeyTerm {
  gaps: PlacedGap[];
}

const EVIDENCE_SHOWN = 5;
const MOST_KEYWORDS = 4;
/** A word such as "return", which gaps with a topic use as often, is no sign of a new topic. */
const LEAST_UNPLACED_SHARE = 0.6;
/** Two words side by side are seldom shared by chance, so they count for more than one. */
const PAIR_WEIGHT = 1.5;

/**
 * Clusters uncategorised gaps around the words that they share and other gaps lack. A candidate
 * spans `leastPulls` PRs or more; one that rests on a single word spans one more.
 */
export function proposeTopics(
  taxonomy: Taxonomy,
  gaps: PlacedGap[],
  { leastPulls, most }: { leastPulls: number; most: number },
): TopicCandidate[] {
  const recurs = ({ gaps: members, length }: TermCluster): boolean =>
    countPulls(members) >= leastPulls + (length === 1 ? 1 : 0);
  const candidates: TopicCandidate[] = [];
  let clusters = distinctiveClusters(gaps).filter(recurs);
  while (candidates.length < most) {
    const [seed, ...others] = ranked(clusters);
    if (!seed) break;
    const parts = withRelatedTerms(seed, others);
    const taken = new Set(parts.flatMap((part) => part.gaps));
    candidates.push(candidateOf(taxonomy, parts, [...taken]));
    clusters = others
      .map((cluster) => ({ ...cluster, gaps: cluster.gaps.filter((gap) => !taken.has(gap)) }))
      .filter(recurs);
  }
  return candidates;
}

function distinctiveClusters(gaps: PlacedGap[]): TermCluster[] {
  const clusters = new Map<string, TermCluster & { placed: number }>();
  for (const gap of gaps.filter(({ topic }) => topic === null)) {
    for (const term of termsIn(gap)) {
      const cluster = clusters.get(term.key) ?? { ...term, gaps: [], placed: 0 };
      cluster.gaps.push(gap);
      cluster.phrase = shorter(cluster.phrase, term.phrase);
      clusters.set(term.key, cluster);
    }
  }
  for (const gap of gaps.filter(({ topic }) => topic !== null)) {
    for (const { key, length } of termsIn(gap)) {
      const cluster = clusters.get(key);
      if (cluster && length === 1) cluster.placed += 1;
    }
  }
  return [...clusters.values()].filter(
    ({ gaps: { length }, placed }) => length / (length + placed) >= LEAST_UNPLACED_SHARE,
  );
}

/** Of two spellings of one term, such as "flag" and "flags". */
function shorter(a: string, b: string): string {
  return (a.length - b.length || compareText(a, b)) <= 0 ? a : b;
}

function termsIn({ text }: PlacedGap): KeyTerm[] {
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

function candidateOf(
  taxonomy: Taxonomy,
  parts: [TermCluster, ...TermCluster[]],
  gaps: PlacedGap[],
): TopicCandidate {
  const [{ phrase }] = parts;
  const reason = `says "${phrase}"`;
  return {
    id: freeId(taxonomy, phrase),
    definition: `Comments about ${phrase}.`,
    keywords: parts.map((part) => part.phrase),
    gaps: gaps.length,
    prs: countPulls(gaps),
    evidence: cite(
      gaps.map((gap) => ({ ...gap, reason })),
      EVIDENCE_SHOWN,
    ),
  };
}

function freeId(taxonomy: Taxonomy, phrase: string): string {
  const base =
    phrase
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 60) ?? 'topic';
  let id = base;
  for (let number = 2; findTopic(taxonomy, id); number++) id = `${base}-${number}`;
  return id;
}
