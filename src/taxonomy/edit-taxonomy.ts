import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isSeq, type YAMLMap } from 'yaml';
import { listUnder, setText, toYamlText } from '../files/edit-yaml.js';
import { entryOf } from '../files/parse-yaml.js';
import { parseVersioned } from '../files/versioned-file.js';
import { ReviewgapError } from '../util/errors.js';
import { TAXONOMY_FORMAT } from './read-taxonomy.js';
import { topicSchema } from './schema.js';
import type { Topic } from './taxonomy.js';

export interface TaxonomyText {
  text: string;
  file: string;
}

/** A topic as it is written in the file: only the keys that have a value. */
export type TopicEntry = Pick<Topic, 'id' | 'definition'> & Partial<Topic>;

/** The file's text with one more topic at its end, and the next revision. */
export function withTopic({ text, file }: TaxonomyText, entry: TopicEntry): string {
  const { document, content } = parseVersioned(TAXONOMY_FORMAT, text, file);
  const root = document.contents as YAMLMap;
  const list = listUnder(document, root, 'topics');
  const topic = document.createNode(entry);
  if (list.items.length === 0) list.flow = false;
  else topic.spaceBefore = !list.flow;
  list.add(topic);
  setText(root, 'revision', `${content.revision + 1}`);
  return checkedText(document, file, [...content.topics, topicSchema.parse(entry)]);
}

export function withIssue(source: TaxonomyText, topic: Topic, ref: string): string {
  return withChange(source, { ...topic, issues: [...topic.issues, ref] }, (map, document) =>
    listUnder(document, map, 'issues').add(ref),
  );
}

export function withFixDate(source: TaxonomyText, topic: Topic, fixedOn: string): string {
  return withChange(source, { ...topic, fixedOn }, (map) => setText(map, 'fixedOn', fixedOn));
}

function withChange(
  { text, file }: TaxonomyText,
  changed: Topic,
  edit: (topic: YAMLMap, document: Document) => void,
): string {
  const { document, content } = parseVersioned(TAXONOMY_FORMAT, text, file);
  const at = content.topics.findIndex(({ id }) => id === changed.id);
  const list = entryOf(document.contents, 'topics')?.value;
  const map = isSeq(list) ? list.items[at] : undefined;
  if (!isMap(map)) throw cannotEdit(file);
  edit(map, document);
  return checkedText(document, file, content.topics.with(at, changed));
}

/** Each edit is read back, because a YAML anchor could carry it to other topics. */
function checkedText(document: Document, file: string, expected: Topic[]): string {
  try {
    const text = toYamlText(document);
    const { topics } = parseVersioned(TAXONOMY_FORMAT, text, file).content;
    if (isDeepStrictEqual(topics, expected)) return text;
  } catch (cause) {
    throw cannotEdit(file, cause);
  }
  throw cannotEdit(file);
}

function cannotEdit(file: string, cause?: unknown): ReviewgapError {
  return new ReviewgapError(`Cannot make this change to ${file} without disturbing the rest.`, {
    hint: 'Make it by hand. The file was left untouched.',
    code: 'bad-file',
    cause,
  });
}
