import type { GapKind } from '../model/audit.js';
import { IMAGE, LINK } from '../text/markdown/links.js';
import { type Line, parseMarkup } from '../text/markdown/parse.js';
import { withoutTags } from '../text/markdown/words.js';
import { suggestionKind } from './suggestion.js';
import type { SuggestionKind } from './taxonomy.js';
import { type Clause, CODE_MARK, spellingsOf, stem } from './words.js';

/** A comment, or any other text, to place in a topic. */
export interface Remark {
  text: string;
  path: string | null;
  /** The lines that it is attached to, which a suggestion would replace. */
  code?: string | null | undefined;
  kind?: GapKind | undefined;
}

export interface Reading {
  clauses: Clause[];
  suggestion: SuggestionKind | null;
}

const CHARACTERS_PARSED = 8000;
/** A comment makes its point early. The rest of a long one only adds chance matches. */
const CHARACTERS_READ = 1200;
const CLAUSE_END = /(?<!\b(?:e\.g|i\.e|vs))[.?!,;:]\s|\s[-–]\s|\s\(|[—\n]/;

export function readRemark({ text, path, code }: Remark): Reading {
  const { prose, proposed } = splitComment(text);
  const clauses = prose
    .slice(0, CHARACTERS_READ)
    .replace(/`([^`\n]+)`/g, (_, span) => ` ${CODE_MARK} ${span.replace(/[,;:()]/g, ' ')}`)
    .replace(/[-=]>|→/g, ' becomes ')
    .split(CLAUSE_END)
    .map(spellingsOf)
    .filter(({ length }) => length > 0)
    .map((spellings) => ({ spellings, words: spellings.map(stem) }));
  const suggestion = proposed === null ? null : suggestionKind(code ?? null, proposed, path);
  return { clauses, suggestion };
}

/** What a comment says in its writer's own words, and the text of its first suggestion. */
export function splitComment(text: string): { prose: string; proposed: string | null } {
  const { lines } = parseMarkup(text.slice(0, CHARACTERS_PARSED));
  return { prose: proseIn(lines), proposed: suggestionIn(lines) };
}

/** Unlike `proseOf`, this keeps code spans: a team's own topics turn on its identifiers. */
function proseIn(lines: Line[]): string {
  return lines
    .filter(({ inCode, quoted, visible }) => !inCode && !quoted && visible.trim() !== '')
    .map(({ text }) => (text.includes('<') ? withoutTags(text) : text))
    .join('\n')
    .replace(IMAGE, ' ')
    .replace(LINK, '$1')
    .replace(/https?:\/\/\S+|(?<![\w`])@[\w-]+/g, ' ');
}

function suggestionIn(lines: Line[]): string | null {
  const open = lines.findIndex(({ text }) => /^\s*(?:`{3,}|~{3,}) ?suggestion\b/.test(text));
  const fence = /`+|~+/.exec(lines[open]?.text ?? '')?.[0];
  if (!fence) return null;
  const inside = lines.slice(open + 1).map(({ text }) => text);
  const close = inside.findIndex((text) => text.trim() === fence);
  return (close < 0 ? inside : inside.slice(0, close)).join('\n');
}
