import type { Statement } from '../../model/judgement.js';
import { parseComment } from '../../text/english/clauses.js';
import { CITES_AGENT } from '../../text/english/cross-references.js';
import type { ProblemKind } from '../../text/english/problem-kinds.js';
import { codeTermsOf, isUnspaced, type Term } from '../../text/english/terms.js';
import { choicesOf, subjectsOf } from '../../text/english/wishes.js';
import { sum } from '../../util/collections.js';
import { editOf, type SuggestedEdit } from './suggested-edit.js';

/** A statement, read once, so that comparing it with many others is cheap. */
export interface ParsedStatement<Said extends Statement = Statement> {
  statement: Said;
  words: string;
  terms: Term[];
  kinds: ProblemKind[];
  /** Its terms and its kinds of problem, by `matchKey`. */
  entries: Map<string, WeightedKey>;
  size: Size;
  /** Its size without what it says in Chinese or Japanese, or null if it says nothing in them. */
  spacedSize: Size | null;
  edit: SuggestedEdit | null;
  /** The code that its edit brings in, or that it chooses between. */
  changes: Term[];
  /** Whether it says that a bot has raised the same. */
  citesAgent: boolean;
}

export interface WeightedKey {
  /** How much of the statement it makes up. */
  mass: number;
  /** `code` is named or commented on, a `subject` opens a sentence, and a `claim` is said of them. */
  role: 'code' | 'subject' | 'claim' | 'kind';
}

export interface Size {
  terms: number;
  mass: number;
}

// Any two comments on one piece of code share its words, so those count for little.
const MASS = { word: 1, name: 1, part: 0.7, wordOfCode: 0.25, kind: 1.5 };
/** Saying a word over and over adds no more than this. */
const MOST_MASS = 3;
/** Words that begin alike for this long count as one, as "translated" and "translation" do. */
const KEY_LETTERS = 6;
/** The end of a hunk is the code that the comment is on. */
const HUNK_LINES = 6;
const HUNK_LENGTH = 1200;

export function parseStatement<Said extends Statement>(statement: Said): ParsedStatement<Said> {
  const comment = parseComment(statement.text);
  const { words } = comment;
  const edit = editOf(comment, statement);
  const terms = edit ? [...comment.terms, ...edit.added, ...edit.removed] : comment.terms;
  const kinds = comment.kinds.filter(({ isBroad }) => !isBroad);
  const entries = entriesOf(terms, codeKeysOf(terms, statement), subjectsOf(words));
  for (const { name } of kinds) entries.set(`@${name}`, { mass: MASS.kind, role: 'kind' });
  const sizeOf = (counts: (key: string) => boolean): Size => ({
    terms: terms.filter(({ key }) => counts(key)).length,
    mass: sum([...entries].map(([key, { mass }]) => (counts(key) ? mass : 0))),
  });
  return {
    statement,
    words,
    terms,
    kinds,
    entries,
    size: sizeOf(() => true),
    spacedSize: isUnspaced(words) ? sizeOf((key) => !isUnspaced(key)) : null,
    edit,
    changes: [...(edit?.added ?? []), ...choicesOf(words)],
    citesAgent: CITES_AGENT.test(words),
  };
}

export function matchKey({ key, role }: Term): string {
  return role === 'name' ? key : key.slice(0, KEY_LETTERS);
}

function codeKeysOf(terms: Term[], { diff_hunk }: Statement): Set<string> {
  const nearby = (diff_hunk ?? '').slice(-HUNK_LENGTH).split('\n').slice(-HUNK_LINES).join('\n');
  const code = [...terms.filter(({ role }) => role !== 'word'), ...codeTermsOf(nearby)];
  return new Set(code.map(matchKey));
}

function entriesOf(terms: Term[], code: Set<string>, subjects: Term[]): Map<string, WeightedKey> {
  const subjectKeys = new Set(subjects.map(matchKey));
  const entries = new Map<string, WeightedKey>();
  for (const term of terms) {
    const key = matchKey(term);
    const role = code.has(key) ? 'code' : subjectKeys.has(key) ? 'subject' : 'claim';
    const mass = term.role === 'word' && role === 'code' ? MASS.wordOfCode : MASS[term.role];
    const before = entries.get(key)?.mass ?? 0;
    entries.set(key, { role, mass: Math.min(MOST_MASS, before + term.share * mass) });
  }
  return entries;
}
