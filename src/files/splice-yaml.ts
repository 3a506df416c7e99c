import { isMap, isNode, isSeq, type Node, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { entryOf } from './parse-yaml.js';

// These edit the text and not the document, because printing a document again keeps its comments
// but not its layout.

/** The text with a key of a parsed map set to one line of YAML. */
export function withEntry(text: string, map: YAMLMap, key: string, line: string): string {
  const old = entryOf(map, key)?.value;
  if (!isNode(old)) {
    const entry = `${key}: ${line}`;
    return map.flow ? intoFlow(text, map, entry) : belowBlock(text, map, entry);
  }
  const [start, end] = rangeOf(old);
  const before = text.slice(0, start);
  const after = text.slice(end);
  return `${before}${/\s$/.test(before) ? '' : ' '}${line}${after.startsWith('#') ? ' ' : ''}${after}`;
}

/** The text with one more item in the list under a key. A lone value there becomes a list. */
export function withItem(text: string, map: YAMLMap, key: string, items: unknown[]): string {
  const list = entryOf(map, key)?.value;
  const item = items.at(-1);
  if (!isSeq(list)) return withEntry(text, map, key, flowText(items));
  if (list.flow) return intoFlow(text, list, flowText(item));
  const block = stringify([item], { lineWidth: 0 }).trimEnd();
  return belowBlock(text, list, isMap(list.items.at(-1)) ? `\n${block}` : block);
}

function flowText(value: unknown): string {
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  const text = stringify(value, options).trimEnd();
  return text.includes('\n') ? JSON.stringify(value) : text;
}

function intoFlow(text: string, collection: YAMLMap | YAMLSeq, addition: string): string {
  const last = isMap(collection) ? collection.items.at(-1)?.value : collection.items.at(-1);
  const at = isNode(last) ? rangeOf(last)[1] : rangeOf(collection)[0] + 1;
  return `${text.slice(0, at)}${isNode(last) ? ', ' : ''}${addition}${text.slice(at)}`;
}

function belowBlock(text: string, collection: YAMLMap | YAMLSeq, addition: string): string {
  const [start, end] = rangeOf(collection);
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  const lastCharacter = text.slice(0, end).trimEnd().length;
  const at = `${text}\n`.indexOf('\n', lastCharacter);
  return `${text.slice(0, at)}\n${addition.replace(/^(?=.)/gm, indent)}${text.slice(at)}`;
}

function rangeOf(node: Node): [start: number, end: number] {
  const [start = 0, end = 0] = node.range ?? [];
  return [start, end];
}
