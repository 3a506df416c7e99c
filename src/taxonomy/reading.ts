import type { GapKind } from '../model/audit.js';
import { CODE_MARK, spellingsOf, stem, type WordRun } from '../text/english/stems.js';
import { MENTION } from '../text/markdown/links.js';
import { commentParts } from '../text/markdown/prose.js';
import { suggestionKind } from './suggestion.js';
import type { SuggestionKind } from './taxonomy.js';

/** A comment, or any other text, to place in a topic. */
export interface Remark {
  text: string;
  path: string | null;
  /** The lines that it is attached to, which a suggestion would replace. */
  code?: string | null | undefined;
  kind?: GapKind | undefined;
}

export interface Reading {
  clauses: WordRun[];
  suggestion: SuggestionKind | null;
}

/** A comment makes its point early. The rest of a long one only adds chance matches. */
const CHARACTERS_READ = 1200;
const CLAUSE_END = /(?<!\b(?:e\.g|i\.e|vs))[.?!,;:]\s|\s[-–]\s|\s\(|[—\n]/;

export function readRemark({ text, path, code }: Remark): Reading {
  const {
    words,
    suggestions: [proposed],
  } = commentParts(text);
  const clauses = words
    .replace(MENTION, ' ')
    .slice(0, CHARACTERS_READ)
    .replace(/`([^`\n]+)`/g, (_, span) => ` ${CODE_MARK} ${span.replace(/[,;:()]/g, ' ')}`)
    .replace(/[-=]>|→/g, ' becomes ')
    .split(CLAUSE_END)
    .map(spellingsOf)
    .filter(({ length }) => length > 0)
    .map((spellings) => ({ spellings, words: spellings.map(stem) }));
  const suggestion = proposed === undefined ? null : suggestionKind(code ?? null, proposed, path);
  return { clauses, suggestion };
}
