import { sum } from '../util/collections.js';
import { type Features, weightedSum } from '../util/logistic.js';
import type { Cues } from './cues.js';
import type { Fit } from './fit.js';
import { signalNamesOf } from './signal-index.js';
import type { TopicSignal } from './signals.js';
import type { Topic } from './taxonomy.js';

/**
 * A logistic regression over the starter's topics, which `bench/taxonomy.ts` fits. It learns how far
 * each of the starter's signals can be trusted, and which other cues go with a topic.
 */
export interface TopicWeights {
  /** The weights of `strengthOf`, which all topics share. */
  strength: Features;
  /** By a topic's id. `signals` lists every signal that the topic had when it was fitted. */
  topics: Record<string, { signals: Features; cues: Features }>;
}

export interface TopicModel {
  /** Whether the model speaks for a topic: one of the starter's, with none of its signals removed. */
  covers(topic: Topic): boolean;
  /** Whether a signal is the starter's, and not one that a user added. */
  knows(topic: Topic, signal: TopicSignal): boolean;
  /** The likeliest of some covered topics, or undefined if even that one is in doubt. */
  choose(candidates: Fit[], cues: Cues): Fit | undefined;
}

/** A higher bar makes a placement right more often, and leaves more gaps uncategorised. */
const LEAST_PROBABILITY = 0.38;

export function topicModel({ strength, topics }: TopicWeights): TopicModel {
  const ids = Object.keys(topics);
  const byId = new Map(Object.entries(topics));
  const byCue = new Map<string, { at: number; weight: number }[]>();
  Object.values(topics).forEach(({ cues }, at) => {
    for (const [cue, weight] of Object.entries(cues)) {
      const weights = byCue.get(cue) ?? [];
      weights.push({ at, weight });
      byCue.set(cue, weights);
    }
  });
  const covered = new WeakMap<Topic, boolean>();

  function covers(topic: Topic): boolean {
    const isCovered = covered.get(topic) ?? hasEvery(topic, byId.get(topic.id)?.signals);
    covered.set(topic, isCovered);
    return isCovered;
  }

  function knows({ id }: Topic, { name }: TopicSignal): boolean {
    return byId.get(id)?.signals[name] !== undefined;
  }

  function signalScore({ topic, signals }: Fit): number {
    const own = signals.map(({ name }) => byId.get(topic.id)?.signals[name] ?? 0);
    return sum(own) + weightedSum(strengthOf(signals), strength);
  }

  function choose(candidates: Fit[], cues: Cues): Fit | undefined {
    const scores = new Float64Array(ids.length);
    for (const [cue, size] of cues) {
      for (const { at, weight } of byCue.get(cue) ?? []) {
        scores[at] = (scores[at] as number) + weight * size;
      }
    }
    const own = candidates.map((fit) => {
      const at = ids.indexOf(fit.topic.id);
      scores[at] = (scores[at] as number) + signalScore(fit);
      return scores[at];
    });
    const best = Math.max(...own);
    // Topics without a signal cannot win, but they do cast doubt.
    const probability = 1 / sum(scores.map((score) => Math.exp(score - best)));
    return probability >= LEAST_PROBABILITY ? candidates[own.indexOf(best)] : undefined;
  }

  return { covers, knows, choose };
}

/** How strongly one topic's signals speak, by their kinds: `{keyword: 1, 'keyword emphasis': 0.8}`. */
export function strengthOf(signals: TopicSignal[]): Features {
  const strength: Record<string, number> = {};
  for (const { name, emphasis } of signals) {
    const kind = name.slice(0, name.indexOf(':'));
    strength[kind] = Math.sqrt((strength[kind] ?? 0) ** 2 + 1);
    strength[`${kind} emphasis`] = Math.max(strength[`${kind} emphasis`] ?? 0, emphasis);
  }
  return strength;
}

function hasEvery(topic: Topic, fitted: Features | undefined): boolean {
  const names = new Set(signalNamesOf(topic));
  return fitted !== undefined && Object.keys(fitted).every((name) => names.has(name));
}
