import picomatch from 'picomatch';
import type { WordRun } from '../text/english/stems.js';
import { groupBy } from '../util/collections.js';
import { indexPhrases, type PhraseIndex } from './phrases.js';
import { readRemark } from './reading.js';
import type { Topic } from './taxonomy.js';
import { type Term, tellingWords, termsOf } from './terms.js';

const HINT = 1;
export const KEYWORD = 2;
/** A word that only one of a topic's texts uses may be there by chance: it takes three. */
const PASSING_WORD = 2 / 3;

export interface Cue {
  /** The topic's place in its list. */
  topic: number;
  points: number;
}

export interface Example {
  topic: number;
  text: string;
  /** How many telling words it has. */
  size: number;
}

/** A list of topics, arranged so that a remark is read once for all of them. */
export interface SignIndex {
  topics: readonly Topic[];
  phrases: PhraseIndex<Cue>;
  examples: Map<string, { example: Example }[]>;
  paths: (Cue & { matches: (path: string) => boolean })[];
}

export function indexTopics(topics: readonly Topic[]): SignIndex {
  const phrases = topics.flatMap((topic, at) =>
    phrasesOf(topic).map(([text, points]): [string, Cue] => [text, { topic: at, points }]),
  );
  const exampleWords = topics.flatMap(({ examples }, topic) =>
    examples.flatMap((text) => {
      const words = tellingWords(clausesOf(text));
      const example = { topic, text, size: words.length };
      return words.map((word) => ({ word, example }));
    }),
  );
  const paths = topics.flatMap((topic, at) => [
    ...pathCues(topic.paths, { topic: at, points: KEYWORD }),
    ...pathCues(topic.pathHints, { topic: at, points: HINT }),
  ]);
  const examples = groupBy(exampleWords, ({ word }) => word);
  return { topics, phrases: indexPhrases(phrases), examples, paths };
}

function pathCues(globs: string[], cue: Cue): SignIndex['paths'] {
  if (globs.length === 0) return [];
  // As in .gitignore, a pattern without a slash matches in any folder.
  const anywhere = globs.map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  return [{ ...cue, matches: picomatch(anywhere, { dot: true, nocase: true }) }];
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
    const { phrase, length } = uses[0] as Term;
    return [phrase, length > 1 || uses.length > 1 ? KEYWORD : PASSING_WORD];
  });
}

function clausesOf(text: string): WordRun[] {
  return readRemark({ text, path: null }).clauses;
}
