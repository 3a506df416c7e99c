import { existsSync, readFileSync } from 'node:fs';
import { type Document, isScalar, isSeq, Scalar, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import { escapeControls } from '../util/text.js';
import { entryOf } from './parse-yaml.js';
import { writeText } from './write-text.js';

/** Sets a key that may be there in another letter case, and keeps the comment beside it. */
export function setText(map: YAMLMap, key: string, text: string): void {
  const entry = entryOf(map, key);
  if (isScalar(entry?.value)) entry.value.value = text;
  else map.set(entry?.key ?? key, text);
}

/** The list under a key, made if it is missing. A lone value there becomes its first item. */
export function listUnder(document: Document, map: YAMLMap, key: string): YAMLSeq {
  const entry = entryOf(map, key);
  const old = entry?.value;
  if (isSeq(old)) return old;
  const list: YAMLSeq = document.createNode([]);
  if (isScalar(old) && !['', '~', 'null'].includes(String(old.value))) list.add(old);
  else if (isScalar(old)) list.comment = old.comment ?? null;
  map.set(entry?.key ?? key, list);
  return list;
}

/** A document's text, with its comments. Long lines are not folded, so that they stay as typed. */
export function toYamlText(document: Document): string {
  // Only text in double quotes can hold an escape.
  visit(document, {
    Scalar(_, node) {
      if (escapeControls(String(node.value)) !== node.value) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return escapeControls(document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}

/** Saves an edit of a file that people keep. If it had CRLF it still does, for a short diff. */
export function saveEdited(path: string, text: string): void {
  const hasCrlf = existsSync(path) && readFileSync(path).includes('\r');
  writeText(path, hasCrlf ? text.replaceAll('\n', '\r\n') : text);
}
