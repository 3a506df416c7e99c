import { wordsOfComment } from '../../src/taxonomy/comment-words.js';
import { cuesOf } from '../../src/taxonomy/cues.js';
import { matchesOf } from '../../src/taxonomy/fit.js';
import { signalNamesOf } from '../../src/taxonomy/signal-index.js';
import type { Topic } from '../../src/taxonomy/taxonomy.js';
import { strengthOf, type TopicWeights } from '../../src/taxonomy/topic-model.js';
import { groupBy, sum } from '../../src/util/collections.js';
import type { TopicCase } from './cases.js';

const STEPS = 40;
const STEP_SIZE = 0.25;
/** Ridge penalties. The shared weights have the most cases each, and so need the least. */
const PENALTY = { strength: 0.1, signals: 3, cues: 5 };
/** A cue that fewer repositories use with a topic is one team's word, such as a product's name. */
const LEAST_REPOSITORIES = 2;
/** A cue's weight below this changes next to nothing, and is left out of the file. */
const LEAST_WEIGHT = 0.07;
/** A model seldom picks a topic this rare, such as security, so it is left to its signals. */
const LEAST_SHARE = 0.011;

interface Weight {
  value: number;
  penalty: number;
  slope: number;
  mean: number;
  square: number;
}

/** One feature of a case: it adds `weight × size` to the score of a topic. */
interface Term {
  topic: number;
  weight: Weight;
  size: number;
}

/** A case as the model reads it. Reading is the slow part, so folds share it. */
export function readCase(topics: Topic[], comment: TopicCase) {
  const words = wordsOfComment(comment);
  return {
    ...comment,
    label: topics.findIndex(({ id }) => id === comment.expect),
    cues: cuesOf(comment, words),
    matches: matchesOf(topics, comment, words),
  };
}

type ReadCase = ReturnType<typeof readCase>;

export function fitTopicWeights(topics: Topic[], all: ReadCase[]): TopicWeights {
  const cases = all.filter(({ label }) => label >= 0);
  const strength = weightsFor(
    cases.flatMap(({ matches }) =>
      matches.flatMap(({ signals }) => Object.keys(strengthOf(signals))),
    ),
    PENALTY.strength,
  );
  const signals = topics.map((topic) => weightsFor(signalNamesOf(topic), PENALTY.signals));
  const cues = cueWeights(cases);
  const rows = cases.map((one) => ({
    label: one.label,
    terms: [
      ...[...one.cues].flatMap(([cue, size]) =>
        [...(cues.get(cue) ?? [])].map(([topic, weight]) => ({ topic, weight, size })),
      ),
      ...one.matches.flatMap(({ index: topic, signals: found }) => [
        ...Object.entries(strengthOf(found)).map(([name, size]) => ({
          topic,
          weight: strength.get(name),
          size,
        })),
        ...found
          .filter(({ name }) => signals[topic].has(name))
          .map(({ name }) => ({ topic, weight: signals[topic].get(name), size: 1 })),
      ]),
    ],
  }));
  descend(rows, topics.length);
  const cuesFor = (topic: number) =>
    [...cues]
      .map(([cue, own]): [string, Weight] => [cue, own.get(topic)])
      .filter(([, weight]) => Math.abs(weight?.value ?? 0) >= LEAST_WEIGHT)
      .sort(([, a], [, b]) => b.value - a.value);
  return {
    strength: rounded(strength),
    topics: Object.fromEntries(
      topics.flatMap(({ id }, at) =>
        cases.filter(({ label }) => label === at).length < LEAST_SHARE * cases.length
          ? []
          : [[id, { signals: rounded(signals[at]), cues: rounded(cuesFor(at)) }]],
      ),
    ),
  };
}

function cueWeights(cases: ReadCase[]): Map<string, Map<number, Weight>> {
  const uses = cases.flatMap(({ cues, label, repo }) =>
    [...cues.keys()].map((cue) => ({ cue, label, repo })),
  );
  const weights = [...groupBy(uses, ({ cue }) => cue)].map(([cue, own]) => {
    const labels = [...groupBy(own, ({ label }) => label)]
      .filter(([, used]) => new Set(used.map(({ repo }) => repo)).size >= LEAST_REPOSITORIES)
      .map(([label]) => label);
    return [cue, weightsFor(labels, PENALTY.cues)] as const;
  });
  return new Map(weights.filter(([, own]) => own.size > 0));
}

function weightsFor<Key>(keys: Key[], penalty: number): Map<Key, Weight> {
  return new Map(keys.map((key) => [key, { value: 0, penalty, slope: 0, mean: 0, square: 0 }]));
}

/** Minimises the cross-entropy by Adam, changing the weights in place. */
function descend(rows: { label: number; terms: Term[] }[], topics: number): void {
  const weights = new Set(rows.flatMap(({ terms }) => terms.map(({ weight }) => weight)));
  for (let step = 1; step <= STEPS; step++) {
    for (const weight of weights) weight.slope = weight.penalty * weight.value;
    for (const { label, terms } of rows) {
      const scores = new Float64Array(topics);
      for (const { topic, weight, size } of terms) scores[topic] += weight.value * size;
      const odds = scores.map(Math.exp);
      const total = sum(odds);
      for (const { topic, weight, size } of terms) {
        weight.slope += size * (odds[topic] / total - Number(topic === label));
      }
    }
    for (const weight of weights) {
      weight.mean = 0.5 * weight.mean + 0.5 * weight.slope;
      weight.square = 0.9 * weight.square + 0.1 * weight.slope ** 2;
      const size = Math.sqrt(weight.square / (1 - 0.9 ** step)) + 1e-8;
      weight.value -= (STEP_SIZE * (1 - step / STEPS) * weight.mean) / size;
    }
  }
}

function rounded(weights: Iterable<[string, Weight]>) {
  return Object.fromEntries(
    [...weights].map(([key, { value }]) => [key, Number(value.toFixed(2))]),
  );
}
