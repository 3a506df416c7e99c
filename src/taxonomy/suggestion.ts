import { unique } from '../util/collections.js';
import type { SuggestionKind } from './taxonomy.js';

const PROSE_FILE = /(?:\.(?:mdx?|rst|adoc|asciidoc|mediawiki|tex|pod)|docs?\/.*\.txt|readme)$/i;
const COMMENT = /(?:^|\s)(?:\/\/|\/\*|#+ |--+[ @]|<!--|""").*|^[ \t]*\*(?: .*|\/)?$/gm;
const STRING = /"[^"\n]* [^"\n]*"|'[^'\n]* [^'\n]*'/g;
const TOKEN = /[\p{L}\p{N}_]+|[^\s,;]/gu;
const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]{2,}$/u;
const KEYWORD =
  /^(?:true|false|null|nil|none|let|var|const|and|not|min|max|int|long|float|double|bool|string|break|continue|return|public|private|protected|internal)$/i;
const CHARACTERS_COMPARED = 1000;
/** A change of more words than this to a document alters what it says. */
const LARGEST_REWORDING = 6;

/** What replacing `before` with `after` does, or null if it changes the code in some other way. */
export function suggestionKind(
  before: string | null,
  after: string,
  path: string | null,
): SuggestionKind | null {
  const isProse = PROSE_FILE.test(path ?? '');
  if (before === null || before.length >= CHARACTERS_COMPARED) {
    if (isProse) return 'documentation';
    if (after.trim() === '') return 'removal';
    return after.slice(0, CHARACTERS_COMPARED).replace(COMMENT, '').trim() === ''
      ? 'comment'
      : null;
  }
  const proposed = after.slice(0, 2 * CHARACTERS_COMPARED);
  // A suggestion always changes something, so `before` must be other lines than it replaces.
  if (before === proposed && before !== '') return null;
  if (hasSameTokens(before, proposed)) return 'formatting';
  return isProse ? proseEdit(before, proposed) : codeEdit(before, proposed);
}

function proseEdit(before: string, after: string): SuggestionKind {
  const [old, fresh] = [tokensOf(before), tokensOf(after)];
  const changed = [...without(old, fresh), ...without(fresh, old)];
  return changed.length <= LARGEST_REWORDING ? 'wording' : 'documentation';
}

function codeEdit(before: string, after: string): SuggestionKind | null {
  const [old, fresh] = [before.replace(COMMENT, ''), after.replace(COMMENT, '')];
  if (hasSameTokens(old, fresh)) return 'comment';
  if (hasSameTokens(old.replace(STRING, ''), fresh.replace(STRING, ''))) return 'message';
  if (isRename(tokensOf(old), tokensOf(fresh))) return 'rename';
  if (linesOf(fresh).length >= linesOf(old).length) return null;
  return without(linesOf(fresh), linesOf(old)).length === 0 ? 'removal' : 'shortening';
}

/** One identifier gives way to a new one throughout, and nothing else changes. */
function isRename(old: string[], fresh: string[]): boolean {
  if (old.length !== fresh.length) return false;
  const swaps = old.flatMap((token, at) => (token === fresh[at] ? [] : [token, fresh[at] ?? '']));
  const [from = '', to = '', ...others] = unique(swaps);
  const areNames = [from, to].every((token) => IDENTIFIER.test(token) && !KEYWORD.test(token));
  return areNames && others.length === 0 && !fresh.includes(from) && !old.includes(to);
}

function hasSameTokens(a: string, b: string): boolean {
  return tokensOf(a).join(' ') === tokensOf(b).join(' ');
}

function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

function without(values: string[], unwanted: string[]): string[] {
  const excluded = new Set(unwanted);
  return values.filter((value) => !excluded.has(value));
}
