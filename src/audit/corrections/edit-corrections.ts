import { type Document, isMap, isScalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { listUnder, saveEdited, toYamlText } from '../../files/edit-yaml.js';
import { entryOf } from '../../files/parse-yaml.js';
import type { Correction, PointTie } from './correction.js';
import {
  CORRECTIONS_VERSION,
  type CommentRef,
  type CorrectionsFile,
  commentKey,
  parseCorrections,
  readCorrections,
} from './corrections-file.js';

const HEADING = ' People\'s last word on judgements. Edit it here or with "reviewgap correct".';
const KEYS = ['point', 'quote', 'is', 'matches', 'serious', 'category', 'topic', 'note'] as const;

/** Adds or replaces one comment's correction. The rest of the file, comments too, is kept. */
export function saveCorrection(path: string, ref: CommentRef, url: string, next: Correction): void {
  const file = readCorrections(path);
  const { document } = file.yaml;
  const list = listIn(document);
  const entry = list.items[placeIn(file, ref)];
  const map: YAMLMap = isMap(entry) ? entry : document.createNode({ comment: url });
  if (map !== entry) list.add(map);
  const values = { ...next, point: next.point?.toString(), serious: next.serious?.toString() };
  for (const key of KEYS) setKey(document, map, key, values[key]);
  write(path, document);
}

export function deleteCorrection(path: string, ref: CommentRef): void {
  const file = readCorrections(path);
  const place = placeIn(file, ref);
  if (place < 0) return;
  listIn(file.yaml.document).delete(place);
  write(path, file.yaml.document);
}

/** Gives some corrections other points. It is one write, because two may swap their numbers. */
export function renumberCorrections(path: string, moves: [CommentRef, PointTie][]): void {
  if (moves.length === 0) return;
  const file = readCorrections(path);
  const { document } = file.yaml;
  for (const [ref, { point, quote }] of moves) {
    const map = listIn(document).items[placeIn(file, ref)] as YAMLMap;
    setKey(document, map, 'point', point?.toString());
    setKey(document, map, 'quote', quote);
  }
  write(path, document);
}

function placeIn({ entries }: CorrectionsFile, ref: CommentRef): number {
  return entries.findIndex((entry) => commentKey(entry.ref) === commentKey(ref));
}

function listIn(document: Document): YAMLSeq {
  if (!isMap(document.contents)) {
    document.commentBefore ??= HEADING;
    document.contents = document.createNode({ version: String(CORRECTIONS_VERSION) });
  }
  const list = listUnder(document, document.contents as YAMLMap, 'corrections');
  if (list.items.length === 0) list.flow = false;
  return list;
}

function setKey(document: Document, map: YAMLMap, key: string, value?: string | string[]): void {
  const entry = entryOf(map, key);
  if (value === undefined) map.items = map.items.filter((pair) => pair !== entry);
  else if (!entry) map.set(key, document.createNode(value));
  else if (isScalar(entry.value) && typeof value === 'string') entry.value.value = value;
  else if (JSON.stringify(entry.value) !== JSON.stringify(value)) {
    entry.value = document.createNode(value);
  }
}

function write(path: string, document: Document): void {
  const text = toYamlText(document);
  // A file that could not be read back must not replace one that can.
  parseCorrections(text, path);
  saveEdited(path, text);
}
