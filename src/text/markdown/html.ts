import { Tokenizer } from 'htmlparser2';
import { decodeEntities } from './blocks.js';
import type { Span } from './span.js';

export interface Element extends Span {
  name: string;
  attribs: Record<string, string | undefined>;
  /** What lies between the tags. Without a closing tag, `innerEnd` is `end`. */
  innerStart: number;
  innerEnd: number;
  parent: Element | undefined;
}

export interface HtmlComment extends Span {
  /** Trimmed, without the delimiters. */
  text: string;
}

export interface Html {
  /** In the order of their opening tags. */
  elements: Element[];
  comments: HtmlComment[];
  /** Closing tags that close nothing. */
  strayTags: Span[];
}

const VOID_NAMES = new Set(['br', 'hr', 'img', 'source']);

export function isVoid(element: Element): boolean {
  return VOID_NAMES.has(element.name);
}

/**
 * The elements and comments of a text in which every `<` opens one or closes one. It keeps its own
 * stack over htmlparser2's tokenizer, because that library's parser is quadratic in the depth.
 */
export function parseHtml(text: string): Html {
  const html: Html = { elements: [], comments: [], strayTags: [] };
  if (!text.includes('<')) return html;
  const open = new OpenElements();
  let tag = { name: '', start: 0, attribs: {} as Element['attribs'] };
  let attribute = { name: '', value: '' };

  function endOpeningTag(index: number): void {
    const end = index + 1;
    const { name, start, attribs } = tag;
    const parent = open.innermost;
    const element = { name, start, attribs, end, innerStart: end, innerEnd: end, parent };
    html.elements.push(element);
    if (!isVoid(element)) open.push(element);
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      ...IGNORED_EVENTS,
      onopentagname(start, end) {
        tag = { name: text.slice(start, end).toLowerCase(), start: start - 1, attribs: {} };
      },
      onattribname(start, end) {
        attribute = { name: text.slice(start, end).toLowerCase(), value: '' };
      },
      onattribdata(start, end) {
        attribute.value += text.slice(start, end);
      },
      onattribend() {
        tag.attribs[attribute.name] = decodeEntities(attribute.value);
      },
      onopentagend: endOpeningTag,
      onselfclosingtag: endOpeningTag,
      onclosetag(start, end) {
        const span = { start: start - 2, end: text.indexOf('>', end) + 1 };
        if (!open.close(text.slice(start, end).toLowerCase(), span)) html.strayTags.push(span);
      },
      oncomment(start, end, dashes) {
        const span = { start: start - 4, end: Math.min(end + 1, text.length) };
        html.comments.push({ ...span, text: text.slice(start, end - dashes).trim() });
      },
    },
  );
  tokenizer.write(text);
  tokenizer.end();
  open.closeAll(text.length);
  return html;
}

function ignore(): void {}

const IGNORED_EVENTS = {
  onattribentity: ignore,
  oncdata: ignore,
  ondeclaration: ignore,
  onend: ignore,
  onprocessinginstruction: ignore,
  ontext: ignore,
  ontextentity: ignore,
};

class OpenElements {
  private readonly stack: Element[] = [];
  private readonly counts = new Map<string, number>();

  get innermost(): Element | undefined {
    return this.stack.at(-1);
  }

  push(element: Element): void {
    this.stack.push(element);
    this.count(element.name, 1);
  }

  /** Closes the innermost element of this name, and all that is open within it. */
  close(name: string, tag: Span): boolean {
    if (!this.counts.get(name)) return false;
    for (let element = this.pop(tag.start); element; element = this.pop(tag.start)) {
      if (element.name !== name) continue;
      element.end = tag.end;
      break;
    }
    return true;
  }

  closeAll(offset: number): void {
    while (this.stack.length > 0) this.pop(offset);
  }

  private pop(offset: number): Element | undefined {
    const element = this.stack.pop();
    if (!element) return undefined;
    this.count(element.name, -1);
    return Object.assign(element, { innerEnd: offset, end: offset });
  }

  private count(name: string, change: number): void {
    this.counts.set(name, (this.counts.get(name) ?? 0) + change);
  }
}
