import type { Statement } from '../../model/judgement.js';
import { CITES_AGENT } from '../../text/english/cross-references.js';
import { type ProblemKind, problemKindsOf } from '../../text/english/problem-kinds.js';
import { subjectShares } from '../../text/english/subject-words.js';
import { codeTermsOf, isUnspaced, type Term, termsOf } from '../../text/english/terms.js';
import { type Wishes, wishesOf } from '../../text/english/wishes.js';
import { commentParts } from '../../text/markdown/prose.js';
import { editOf, type SuggestedEdit } from './suggested-edit.js';

/** A statement, read once, so that comparing it with many others is cheap. */
export interface ParsedStatement<Said extends Statement = Statement> {
  statement: Said;
  words: string;
  terms: Term[];
  kinds: ProblemKind[];
  /** Its terms and kinds, by key. */
  counts: Map<string, TermCounts>;
  /** The keys of the code that it names or stands on: its subject, as against its claim. */
  subject: Set<string>;
  /** By key, how far a word only names what it speaks of. */
  subjectShares: Map<string, number>;
  edit: SuggestedEdit | null;
  wishes: Wishes;
  /** Whether it says that a bot has raised the same. */
  citesAgent: boolean;
  /** Whether some of it is in Chinese or Japanese. */
  hasUnspaced: boolean;
}

/** How often a key occurs in each role. */
export type TermCounts = Record<Term['role'] | 'kind' | 'broadKind', number>;

/** The end of a hunk is the code that the comment is on. */
const HUNK_LINES = 6;
const HUNK_LENGTH = 1200;

export function parseStatement<Said extends Statement>(statement: Said): ParsedStatement<Said> {
  const parts = commentParts(statement.text);
  const { words } = parts;
  const edit = editOf(parts, statement);
  const terms = [...termsOf(words), ...(edit ? [...edit.added, ...edit.removed] : [])];
  const kinds = problemKindsOf(words);
  const nearby = (statement.diff_hunk ?? '').slice(-HUNK_LENGTH).split('\n').slice(-HUNK_LINES);
  const code = [...terms.filter(({ role }) => role !== 'word'), ...codeTermsOf(nearby.join('\n'))];
  return {
    statement,
    words,
    terms,
    kinds,
    counts: countsOf(terms, kinds),
    subject: new Set(code.map(({ key }) => key)),
    subjectShares: subjectShares(words),
    edit,
    wishes: wishesOf(words, edit),
    citesAgent: CITES_AGENT.test(words),
    hasUnspaced: isUnspaced(words),
  };
}

function countsOf(terms: Term[], kinds: ProblemKind[]): Map<string, TermCounts> {
  const counts = new Map<string, TermCounts>();
  const count = (key: string, role: keyof TermCounts, amount: number): void => {
    const tally = counts.get(key) ?? { word: 0, name: 0, part: 0, kind: 0, broadKind: 0 };
    tally[role] += amount;
    counts.set(key, tally);
  };
  for (const { key, role, share } of terms) count(key, role, share);
  for (const { name, isBroad } of kinds) count(`@${name}`, isBroad ? 'broadKind' : 'kind', 1);
  return counts;
}
