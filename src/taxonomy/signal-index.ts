import picomatch from 'picomatch';
import type { WordRun } from '../text/english/stems.js';
import { groupBy } from '../util/collections.js';
import { type KeyTerm, tellingWords, termsOf, wordsOfComment } from './comment-words.js';
import { indexPhrases, type PhraseIndex } from './phrases.js';
import type { Topic } from './taxonomy.js';

// What a match is worth. A comment fits a topic once it has as many points as one keyword.
const HINT = 1;
export const KEYWORD = 2;
/** A word that only one of a topic's texts uses may be there by chance, so three make a keyword. */
const STRAY_WORD = 2 / 3;

/** The points that a match gives a topic. */
export interface TopicPoints {
  /** The topic's place in its list. */
  topic: number;
  points: number;
  /** The signal as the file has it, such as `keyword: race|deadlock`. */
  name: string;
}

export interface Example {
  topic: number;
  text: string;
  /** How many telling words it has. */
  size: number;
}

/** A list of topics, arranged so that a comment is read once for all of them. */
export interface SignalIndex {
  topics: readonly Topic[];
  phrases: PhraseIndex<TopicPoints>;
  examples: Map<string, { example: Example }[]>;
  paths: (TopicPoints & { matches: (path: string) => boolean })[];
}

export function indexTopics(topics: readonly Topic[]): SignalIndex {
  const phrases = topics.flatMap((topic, at) =>
    phrasesOf(topic).map(([text, points]): [string, TopicPoints] => [
      text,
      { topic: at, points, name: signalName(points < KEYWORD ? 'hint' : 'keyword', text) },
    ]),
  );
  const exampleWords = topics.flatMap(({ examples }, topic) =>
    examples.flatMap((text) => {
      const words = tellingWords(clausesOf(text));
      const example = { topic, text, size: words.length };
      return words.map((word) => ({ word, example }));
    }),
  );
  const paths = topics.flatMap((topic, at) => [
    ...pathMatchers(topic.paths, {
      topic: at,
      points: KEYWORD,
      name: signalName('paths', topic.paths),
    }),
    ...pathMatchers(topic.pathHints, {
      topic: at,
      points: HINT,
      name: signalName('pathHints', topic.pathHints),
    }),
  ]);
  const examples = groupBy(exampleWords, ({ word }) => word);
  return { topics, phrases: indexPhrases(phrases), examples, paths };
}

export function signalName(key: string, value: string | string[]): string {
  return `${key}: ${[value].flat().join(', ')}`;
}

/** The signals that the topic model weighs. Too few comments are like an example to learn from. */
export function signalNamesOf(topic: Topic): string[] {
  return [
    ...topic.keywords.map((phrase) => signalName('keyword', phrase)),
    ...topic.hints.map((phrase) => signalName('hint', phrase)),
    ...topic.suggestions.map((kind) => signalName('suggestion', kind)),
    ...(['paths', 'pathHints'] as const)
      .filter((key) => topic[key].length > 0)
      .map((key) => signalName(key, topic[key])),
  ];
}

function pathMatchers(globs: string[], topicPoints: TopicPoints): SignalIndex['paths'] {
  if (globs.length === 0) return [];
  // As in .gitignore, a pattern without a slash matches in any folder.
  const anywhere = globs.map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  return [{ ...topicPoints, matches: picomatch(anywhere, { dot: true, nocase: true }) }];
}

function phrasesOf(topic: Topic): [phrase: string, points: number][] {
  if (topic.keywords.length + topic.hints.length === 0) return derivedPhrases(topic);
  return [
    ...topic.keywords.map((phrase): [string, number] => [phrase, KEYWORD]),
    ...topic.hints.map((phrase): [string, number] => [phrase, HINT]),
  ];
}

/**
 * A topic without phrases of its own gets them from its title, definition and examples. Two words
 * side by side are a keyword, and so is a word that two of those texts use, or a one-word title.
 */
function derivedPhrases({ title, definition, examples }: Topic): [string, number][] {
  const texts = [title, definition, ...examples, ...(/\s/.test(title) ? [] : [title])];
  const terms = texts.flatMap((text) => termsOf(clausesOf(text)));
  return [...groupBy(terms, ({ key }) => key).values()].map((uses) => {
    const { phrase, length } = uses[0] as KeyTerm;
    return [phrase, length > 1 || uses.length > 1 ? KEYWORD : STRAY_WORD];
  });
}

function clausesOf(text: string): WordRun[] {
  return wordsOfComment({ text, path: null }).clauses;
}
