import { isDeepStrictEqual } from 'node:util';
import { isMap, isSeq, type YAMLMap } from 'yaml';
import { entryOf, parseYaml, validateYaml } from '../files/parse-yaml.js';
import { withEntry, withItem } from '../files/splice-yaml.js';
import { ReviewgapError } from '../util/errors.js';
import { taxonomySchema, topicSchema } from './schema.js';
import type { Topic } from './taxonomy.js';

export interface TaxonomyText {
  text: string;
  file: string;
}

/** A topic as it is written in the file: only the keys that have a value. */
export type TopicEntry = Pick<Topic, 'id' | 'definition'> & Partial<Topic>;

/** The file's text with one more topic at its end, and the next revision. */
export function withTopic({ text, file }: TaxonomyText, entry: TopicEntry): string {
  const { root, topics, revision } = open({ text, file });
  const longer = withItem(text, root, 'topics', [entry]);
  const expected = [...topics, topicSchema.parse(entry)];
  const next = checked({ text: longer, file }, expected);
  return checked(
    { text: withEntry(longer, next.root, 'revision', `${revision + 1}`), file },
    expected,
  ).text;
}

export function withIssue(source: TaxonomyText, topic: Topic, ref: string): string {
  const issues = [...topic.issues, ref];
  return withChange(source, { ...topic, issues }, (map) =>
    withItem(source.text, map, 'issues', issues),
  );
}

export function withFixDate(source: TaxonomyText, topic: Topic, fixedOn: string): string {
  return withChange(source, { ...topic, fixedOn }, (map) =>
    withEntry(source.text, map, 'fixedOn', fixedOn),
  );
}

function withChange(source: TaxonomyText, topic: Topic, edit: (map: YAMLMap) => string): string {
  const { root, topics } = open(source);
  const at = topics.findIndex(({ id }) => id === topic.id);
  const list = entryOf(root, 'topics')?.value;
  const map = isSeq(list) ? list.items[at] : undefined;
  if (!isMap(map)) throw cannotEdit(source.file);
  return checked({ text: edit(map), file: source.file }, topics.with(at, topic)).text;
}

function open({ text, file }: TaxonomyText) {
  const yaml = parseYaml(text, file);
  return { ...validateYaml(taxonomySchema, yaml), root: yaml.document.contents as YAMLMap, text };
}

/** Anchors and rare layouts can make an edit mean something else, so each is read back. */
function checked(edited: TaxonomyText, expected: Topic[]): ReturnType<typeof open> {
  let content: ReturnType<typeof open>;
  try {
    content = open(edited);
  } catch (cause) {
    throw cannotEdit(edited.file, cause);
  }
  if (!isDeepStrictEqual(content.topics, expected)) throw cannotEdit(edited.file);
  return content;
}

function cannotEdit(file: string, cause?: unknown): ReviewgapError {
  return new ReviewgapError(`Cannot make this change to ${file} without disturbing the rest.`, {
    hint: 'Make it by hand. The file was left untouched.',
    code: 'bad-file',
    cause,
  });
}
