import { postedComment } from '../../src/judges/local/finding.js';
import type { AreaWeights } from '../../src/text/english/area.js';
import { type ReplyWeights, replyFeatures, STANCES } from '../../src/text/english/replies.js';
import { seriousFeatures } from '../../src/text/english/serious.js';
import { certainChance, findingFeatures } from '../../src/text/english/states-finding.js';
import type { Features } from '../../src/util/logistic.js';
import { type Example, fitClasses, fitOdds } from './regression.js';
import { type BotFinding, type Remark, statedFinding, type Verdict } from './remarks.js';
import { type Origin, repositoryOf } from './rows.js';

// Each number here was chosen by cross-validation by repository.
const PENALTY = { finding: 10, serious: 14, reply: 5 };
const NON_FINDING_WEIGHT = 1.6;
const SERIOUS_WEIGHT = 2.5;
const REPLY_WORD_SCALE = 0.6;
/** A word gets a weight only if this many repositories use it, which keeps out their jargon. */
const LEAST_REPOSITORIES = { comments: 3, replies: 2 };
/** Smaller weights change hardly an answer, and there are thousands of them. */
const SMALLEST_WEIGHT = 0.03;

const VERDICTS: Verdict[] = ['accepted', 'rejected', 'neither'];

type GroupedExample = Example & Origin;
/** By the name of a word feature, how much it counts. A word that is absent is left out. */
type WordScales = Map<string, number>;

export function fitFinding(remarks: Remark[]): Features {
  const examples = remarks.flatMap(({ group, comment, finding, weight: own = 1 }) => {
    const posted = postedComment(comment);
    if (finding === undefined || certainChance(posted)) return [];
    const weight = finding ? own : own * NON_FINDING_WEIGHT;
    return { group, features: findingFeatures(posted), label: Number(finding), weight };
  });
  return fitYesOrNo(examples, PENALTY.finding);
}

export function fitSerious(remarks: Remark[], bots: BotFinding[], area: AreaWeights): Features {
  const example = ({ group, finding, serious }: BotFinding, weight: number) => ({
    ...{ group, weight },
    features: seriousFeatures(finding, area),
    label: Number(serious),
  });
  const ofPeople = remarks.flatMap(({ group, comment, serious }) =>
    serious === undefined
      ? []
      : example({ group, finding: statedFinding(comment), serious }, serious ? SERIOUS_WEIGHT : 1),
  );
  // Nearly half of the bots' findings are serious, so theirs need no balancing.
  return fitYesOrNo([...ofPeople, ...bots.map((each) => example(each, 1))], PENALTY.serious);
}

export function fitReply(remarks: Remark[]): ReplyWeights {
  const examples = remarks.flatMap(({ group, comment, first }) => {
    const reply = comment.after.find(
      ({ speaker }) => speaker === 'pr-author' || speaker === 'other-reviewer',
    );
    if (!first || !reply) return [];
    return {
      group,
      features: replyFeatures(reply.text),
      label: VERDICTS.indexOf(first),
      weight: 1,
    };
  });
  const scales = new Map(
    commonWords(examples, LEAST_REPOSITORIES.replies).map((name) => [name, REPLY_WORD_SCALE]),
  );
  const weights = fitClasses(withScales(examples, scales), STANCES.length, PENALTY.reply);
  const byStance = STANCES.map((stance, index) => [stance, pruned(scaled(weights[index], scales))]);
  return Object.fromEntries(byStance);
}

/** A word that leans to one answer is scaled up for the fit, so that the penalty spares it. */
function fitYesOrNo(examples: GroupedExample[], penalty: number): Features {
  const words = commonWords(examples, LEAST_REPOSITORIES.comments);
  const [no, yes] = [0, 1].map((label) =>
    frequencies(
      examples.filter((each) => each.label === label),
      words,
    ),
  );
  const scales = new Map(
    words.map((name) => [name, (1 + Math.abs(Math.log(yes.get(name) / no.get(name)))) / 2]),
  );
  return pruned(scaled(fitOdds(withScales(examples, scales), penalty), scales));
}

/** Each word's share of all uses of the words, with one use added so that none is zero. */
function frequencies(examples: Example[], words: string[]): Map<string, number> {
  const counts = new Map(words.map((name) => [name, 1]));
  const uses = examples
    .flatMap(({ features }) => Object.keys(features))
    .filter((name) => counts.has(name));
  for (const name of uses) counts.set(name, counts.get(name) + 1);
  return new Map([...counts].map(([name, count]) => [name, count / (uses.length + words.length)]));
}

function commonWords(examples: GroupedExample[], leastRepositories: number): string[] {
  const users = new Map<string, Set<string>>();
  for (const { group, features } of examples) {
    const repository = repositoryOf(group);
    for (const name of Object.keys(features).filter(isWord)) {
      users.set(name, (users.get(name) ?? new Set()).add(repository));
    }
  }
  return [...users].flatMap(([name, { size }]) => (size >= leastRepositories ? name : []));
}

function isWord(name: string): boolean {
  return name.startsWith(':');
}

function withScales(examples: Example[], scales: WordScales): Example[] {
  return examples.map((example) => ({ ...example, features: scaled(example.features, scales) }));
}

/** Scaling the fitted weights in the same way lets the product use them on unscaled features. */
function scaled(features: Features, scales: WordScales): Features {
  const kept = Object.entries(features).filter(
    ([name, value]) => value !== 0 && (!isWord(name) || scales.has(name)),
  );
  return Object.fromEntries(kept.map(([name, value]) => [name, value * (scales.get(name) ?? 1)]));
}

function pruned(weights: Features): Features {
  const kept = Object.entries(weights).filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT);
  return Object.fromEntries(kept.map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}
