import { cleanText } from '../../text/markdown/clean-text.js';
import { parseMarkup } from '../../text/markdown/parse.js';
import { type Discussion, isOurSide, type Note } from '../discussion.js';
import type { LiveItem } from './items.js';

/** In letters and digits. A shorter piece, such as "the test", could be anybody's. */
const SHORTEST_PIECE = 12;

/**
 * Tells whether we, or the PR's author, have since quoted an item. Our marked answers
 * are left out: they quote too, but only their marker tells which text they answered.
 */
export function quotationsIn({ pull, notes }: Discussion): (item: LiveItem) => boolean {
  const order = new Map([...notes.keys()].map((id, index) => [id, index]));
  const quoters = [...notes.values()]
    .filter((note) => !note.marker && !note.reading.inline && isOurSide(note, pull))
    .map((note) => ({ note, quotes: partsOf(note.post.body).quotes }))
    .filter(({ quotes }) => quotes.length > 0);
  const isLater = (a: Note, b: Note): boolean => (order.get(a.id) ?? 0) > (order.get(b.id) ?? 0);

  return ({ root }) => {
    const later = quoters.filter(({ note }) => isLater(note, root));
    const own = later.length > 0 ? partsOf(root.post.body).own : '';
    if (own === '') return false;
    return later.some(({ note, quotes }) => {
      if (quotes.join('').includes(own)) return true;
      // An edit may have added a request that the quotation never saw.
      const sawPresentText = note.post.created_at >= root.post.updated_at;
      return sawPresentText && quotes.some((q) => q.length >= SHORTEST_PIECE && own.includes(q));
    });
  };
}

/** A body's quoted lines and its own words, without the marks that quoting adds or loses. */
function partsOf(body: string): { quotes: string[]; own: string } {
  const { lines } = parseMarkup(cleanText(body));
  // What a quotation itself quotes belongs to a third comment.
  const quotes = lines.filter(({ quoted, text }) => quoted && !/^\s*>\s*>/.test(text));
  return {
    quotes: quotes.map(({ text }) => lettersOf(text)),
    own: lettersOf(lines.map(({ text, quoted }) => (quoted ? '' : text)).join('')),
  };
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
