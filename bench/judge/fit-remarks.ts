import { postedComment } from '../../src/judges/local/finding.js';
import type { AreaWeights } from '../../src/text/english/area.js';
import { type ReplyWeights, replyFeatures, STANCES } from '../../src/text/english/replies.js';
import { seriousFeatures } from '../../src/text/english/serious.js';
import { certainChance, findingFeatures } from '../../src/text/english/states-finding.js';
import type { Features } from '../../src/util/logistic.js';
import { fitClasses, fitOdds } from './regression.js';
import { type BotFinding, type Remark, statedFinding, type Verdict } from './remarks.js';
import { fitWithWords, type GroupedExample } from './word-regression.js';

// Each number here was chosen by cross-validation by repository.
const PENALTY = { finding: 7, serious: 14, reply: 8 };
/** Not where a comment opens a thread on the code: there it would lose as many findings as it spared. */
const NON_FINDING_WEIGHT = 1.8;
/** A comment that a rule settles never meets the model, but its words still teach it. */
const SETTLED_WEIGHT = 0.3;
const SERIOUS_WEIGHT = 2.5;
/** Invented examples are few, their labels are sure, and they need no balancing. */
const INVENTED_WEIGHT = 1.5;
const COMMENT_WORDS = { leastRepositories: 3, scale: 1 };
const REPLY_WORDS = { leastRepositories: 2, scale: 0.7 };

const VERDICTS: Verdict[] = ['accepted', 'rejected', 'neither'];

export function fitFinding(remarks: Remark[]): Features {
  const examples = remarks.flatMap(({ group, comment, finding, isInvented }) => {
    const posted = postedComment(comment);
    if (finding === undefined) return [];
    const opensThread = posted.channel === 'review_comment' && !posted.isReply;
    const balancing = finding || opensThread ? 1 : NON_FINDING_WEIGHT;
    const weight =
      (isInvented ? INVENTED_WEIGHT : balancing) * (certainChance(posted) ? SETTLED_WEIGHT : 1);
    return { group, features: findingFeatures(posted), label: Number(finding), weight, isInvented };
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
  const examples = remarks.flatMap(({ group, comment, first, isInvented }) => {
    const reply = comment.after.find(
      ({ speaker }) => speaker === 'pr-author' || speaker === 'other-reviewer',
    );
    if (!first || !reply) return [];
    return {
      group,
      features: replyFeatures(reply.text),
      label: VERDICTS.indexOf(first),
      weight: isInvented ? INVENTED_WEIGHT : 1,
      isInvented,
    };
  });
  const weights = fitWithWords(examples, REPLY_WORDS, (scaled) =>
    fitClasses(scaled, STANCES.length, PENALTY.reply),
  );
  return Object.fromEntries(
    STANCES.map((stance, index) => [stance, weights[index]]),
  ) as ReplyWeights;
}

function fitYesOrNo(examples: GroupedExample[], penalty: number): Features {
  return fitWithWords(examples, COMMENT_WORDS, (scaled) => [fitOdds(scaled, penalty)])[0];
}
