import { sum } from '../util/collections.js';
import { type TopicInput, wordsOfComment } from './comment-words.js';
import { cuesOf } from './cues.js';
import { type Fit, isEnough, matchesOf } from './fit.js';
import type { Taxonomy } from './taxonomy.js';
import { type TopicModel, topicModel } from './topic-model.js';
import weights from './topic-weights.json' with { type: 'json' };

/** So few words give the model little to go on. If it is in doubt, the signals decide. */
const SHORT_COMMENT = 12;

let shipped: TopicModel | undefined;

/**
 * The core topic that fits best, else the first later topic that fits. The model picks at most one
 * of the starter's topics, and that one competes with the topics that fit by a user's own signals.
 * No later topic has a say in this, so one added at the end can take nothing from another.
 */
export function bestFit(
  taxonomy: Taxonomy,
  comment: TopicInput,
  model = shippedModel(),
): Fit | undefined {
  const words = wordsOfComment(comment);
  const matches = matchesOf(taxonomy.topics, comment, words);
  const core = matches.filter(({ index }) => index < taxonomy.coreSize);
  const isShort = sum(words.clauses.map((clause) => clause.words.length)) <= SHORT_COMMENT;
  const covered = core.filter(({ topic }) => model.covers(topic));
  const chosen = covered.length > 0 ? model.choose(covered, cuesOf(comment, words)) : undefined;
  const isLeftToSignals = isShort && !chosen;
  const isOutright = ({ topic, signals }: Fit): boolean =>
    !model.covers(topic) || signals.some((signal) => !model.knows(topic, signal));
  const [best] = core
    .filter((fit) => fit === chosen || (isEnough(fit) && (isLeftToSignals || isOutright(fit))))
    .sort((a, b) => b.score - a.score);
  return best ?? matches.find((fit) => fit.index >= taxonomy.coreSize && isEnough(fit));
}

function shippedModel(): TopicModel {
  shipped ??= topicModel(weights);
  return shipped;
}
