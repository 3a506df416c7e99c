import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { foldName } from '../util/closest-name.js';
import { messageOf, ReviewgapError } from '../util/errors.js';
import { refuseMergeConflict } from './read-text.js';
import { type ParsedFile, withinDepth } from './validate.js';

export interface YamlFile extends ParsedFile {
  /** With its comments, and the place of each node in the text. */
  document: Document.Parsed;
  /** Every scalar is a string, so that `no`, `null` and `1.10` stay as they were typed. */
  value: unknown;
  placeOf(path: readonly PropertyKey[]): string;
}

const ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  DUPLICATE_KEY: 'Keep one of the two keys.',
  RESOURCE_EXHAUSTION: 'It is nested too deeply.',
  MULTIPLE_DOCS: 'Remove the line with "---".',
};
const USUAL_ADVICE =
  'Check the indentation, and quote text that holds ": " or starts with a symbol.';

/** Parses YAML that a person keeps. An error names the file and the line. */
export function parseYaml(text: string, file: string): YamlFile {
  refuseMergeConflict(text, file);
  const lineCounter = new LineCounter();
  const document = withinDepth(file, () =>
    parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false }),
  );
  const placeAt = (offset: number): string => `${file}:${lineCounter.linePos(offset).line || 1}`;
  const [error] = document.errors;
  if (error) {
    const problem = error.message.replace(/;.*/s, '');
    throw new ReviewgapError(`${placeAt(error.pos[0])}: this is not valid YAML (${problem}).`, {
      hint: ADVICE[error.code] ?? USUAL_ADVICE,
      code: 'bad-file',
    });
  }
  const placeOf: YamlFile['placeOf'] = (path) => placeAt(offsetOf(document.contents, path));
  return { file, document, value: plainValue(document, file), placeOf };
}

/** The entry of a map with this key, in any letter case. */
export function entryOf(node: unknown, key: string) {
  if (!isMap(node)) return undefined;
  const names = node.items.map((pair) => (isScalar(pair.key) ? String(pair.key.value) : ''));
  const exact = names.indexOf(key);
  return node.items[exact >= 0 ? exact : names.map(foldName).indexOf(foldName(key))];
}

function plainValue(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (cause) {
    throw new ReviewgapError(`${file}: this is not valid YAML (${messageOf(cause)}).`, {
      hint: 'Quote text that starts with * or &.',
      code: 'bad-file',
    });
  }
}

function offsetOf(root: unknown, path: readonly PropertyKey[]): number {
  let node = root;
  let offset = startOf(root) ?? 0;
  for (const step of path) {
    const entry = entryOf(node, String(step));
    node = isSeq(node) ? node.items[Number(step)] : entry?.value;
    offset = startOf(entry?.key ?? node) ?? offset;
  }
  return offset;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}
