import type { GapKind } from '../model/audit.js';
import { CODE_MARK, isTelling, spellingsOf, stem, type WordRun } from '../text/english/stems.js';
import { MENTION } from '../text/markdown/links.js';
import { commentParts } from '../text/markdown/prose.js';
import { unique } from '../util/collections.js';
import { suggestionKind } from './suggestion.js';
import type { SuggestionKind } from './taxonomy.js';

/** A comment, or any other text, to place in a topic. */
export interface TopicInput {
  text: string;
  path: string | null;
  /** The lines that it is attached to, which a suggestion would replace. */
  code?: string | null | undefined;
  kind?: GapKind | undefined;
}

export interface CommentWords {
  clauses: WordRun[];
  suggestion: SuggestionKind | null;
}

/** A comment makes its point early. The rest of a long one only adds chance matches. */
const CHARACTERS_READ = 1200;
const CLAUSE_END = /(?<!\b(?:e\.g|i\.e|vs))[.?!,;:]\s|\s[-–]\s|\s\(|[—\n]/g;
/** It stands for the end of a clause, so that the whole comment is split into words at once. */
const CLAUSE_MARK = '_clause_';

/** "Retry it, please." has the clauses `retry it` and `please`. Code spans stay, as words. */
export function wordsOfComment({ text, path, code }: TopicInput): CommentWords {
  const {
    words,
    suggestions: [proposed],
  } = commentParts(text);
  const marked = words
    .replace(MENTION, ' ')
    .slice(0, CHARACTERS_READ)
    .replace(/`([^`\n]+)`/g, (_, span) => ` ${CODE_MARK} ${span.replace(/[,;:()]/g, ' ')}`)
    .replace(/[-=]>|→/g, ' becomes ')
    .replace(CLAUSE_END, ` ${CLAUSE_MARK} `);
  const clauses = clausesOf(spellingsOf(marked));
  const suggestion = proposed === undefined ? null : suggestionKind(code ?? null, proposed, path);
  return { clauses, suggestion };
}

function clausesOf(marked: string[]): WordRun[] {
  const clauses: WordRun[] = [{ spellings: [], words: [] }];
  for (const spelling of marked) {
    if (spelling === CLAUSE_MARK) {
      clauses.push({ spellings: [], words: [] });
    } else {
      clauses.at(-1)?.spellings.push(spelling);
      clauses.at(-1)?.words.push(knownStem(spelling));
    }
  }
  return clauses.filter(({ words }) => words.length > 0);
}

const stems = new Map<string, string>();
const MOST_STEMS_KEPT = 50_000;

/** Comments use the same few thousand words, and looking one up is far quicker than stemming it. */
function knownStem(spelling: string): string {
  const known = stems.get(spelling);
  if (known !== undefined) return known;
  if (stems.size >= MOST_STEMS_KEPT) stems.clear();
  const word = stem(spelling);
  stems.set(spelling, word);
  return word;
}

/** A word, or two side by side, that says something about a text's subject. */
export interface KeyTerm {
  /** Its words without their endings. */
  key: string;
  phrase: string;
  length: number;
}

/** The words that tell a subject, each once: "cache" and "flag", but not "the" or "please". */
export function tellingWords(clauses: WordRun[]): string[] {
  return unique(clauses.flatMap(({ words }) => words.filter(isTelling)));
}

/** Each term once. */
export function termsOf(clauses: WordRun[]): KeyTerm[] {
  const terms = new Map<string, KeyTerm>();
  for (const { words, spellings } of clauses) {
    words.forEach((_, start) => {
      for (const length of [1, 2]) {
        const run = words.slice(start, start + length);
        if (run.length < length || !run.every(isTelling)) return;
        const key = run.join(' ');
        terms.set(key, { key, phrase: spellings.slice(start, start + length).join(' '), length });
      }
    });
  }
  return [...terms.values()];
}
