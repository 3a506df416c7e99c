import { auditPull } from '../../src/audit/audit-pull.js';
import type { Case } from '../../src/judges/eval/cases.js';
import { type Estimate, metricsOf, type Scored } from '../../src/judges/eval/metrics.js';
import { asPulls, isSerious, predict, predictionOf } from '../../src/judges/eval/predict.js';
import type { Judge } from '../../src/judges/judge.js';
import type { ClassifiedPull } from '../../src/model/classified-pull.js';
import type { FindingOutcome } from '../../src/model/finding.js';
import type { Evidence, HumanComment } from '../../src/model/judgement.js';
import { placeInTopic } from '../../src/taxonomy/place.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { groupBy } from '../../src/util/collections.js';
import type { Cases, RealCase } from './cases.js';
import type { Remark, Verdict } from './remarks.js';

/** One answer of the judge beside its label, under the name of the figure that it goes into. */
export interface Mark extends Scored {
  figure: string;
}

export const VERDICT_OF: Record<FindingOutcome, Verdict> = {
  addressed: 'accepted',
  endorsed: 'accepted',
  disputed: 'rejected',
  unknown: 'neither',
};

const STARTER = starterTaxonomy();

export async function scoreRemarks(judge: Judge, remarks: Remark[]): Promise<Mark[]> {
  return (await Promise.all(remarks.map((remark) => scoreRemark(judge, remark)))).flat();
}

async function scoreRemark(judge: Judge, remark: Remark): Promise<Mark[]> {
  const { group, comment, finding, serious, points, topic, outcome } = remark;
  const { comments } = await judge.compare(evidence({ comments: [comment] }));
  const {
    predicted,
    gravest,
    points: found,
  } = predictionOf({ task: 'finding' } as Case, comments[0]);
  const marks: Mark[] = [];
  const mark = (figure: string, expect, given) =>
    marks.push({ figure, group, expect, predicted: given });
  mark('finding', finding, predicted);
  if (comment.channel !== 'review_comment') mark('finding_in_conversation', finding, predicted);
  mark('serious_of_all', serious ?? false, predicted && isSerious(gravest));
  mark('split', points > 1, found > 1);
  if (serious !== undefined) mark('serious', serious, isSerious(gravest));
  if (topic !== undefined) {
    const placed = placeInTopic(STARTER, {
      text: gravest.text ?? comment.text,
      path: comment.path,
      code: null,
    });
    mark('topic', true, (placed.topic ?? 'other') === topic);
    if (placed.topic !== null) mark('placed_topic', true, placed.topic === topic);
  }
  if (outcome)
    marks.push(...outcomeMarks('outcome', group, outcome, await outcomeOf(judge, comment)));
  return marks;
}

/** The reviewer stands in for a bot, so their own later turns are the bot's. */
async function outcomeOf(judge: Judge, comment: HumanComment): Promise<FindingOutcome> {
  const replies = comment.after.map((turn) =>
    turn.speaker === 'same-reviewer' ? { ...turn, speaker: 'agent' as const } : turn,
  );
  const { outcomes } = await judge.compare(
    evidence({ agent_findings: [{ ...comment, agent: 'bot', replies }] }),
  );
  return outcomes[0]?.outcome ?? 'unknown';
}

export function outcomeMarks(
  figure: string,
  group: string,
  label: Verdict,
  outcome: FindingOutcome,
): Mark[] {
  const given = VERDICT_OF[outcome];
  const isReversed = given !== label && given !== 'neither' && label !== 'neither';
  return [
    { figure, group, expect: true, predicted: given === label },
    { figure: `${figure}_reversed`, group, expect: true, predicted: isReversed },
  ];
}

function evidence(parts: Partial<Evidence>): Evidence {
  return { pr: '', title: '', files: [], comments: [], agent_findings: [], ...parts };
}

export async function scoreMatches(
  judge: Judge,
  { restated, real, unseenPairs }: Cases,
): Promise<Mark[]> {
  const marks = await Promise.all([
    ...asPulls(restated).map((pull) => scoreCases('match', judge, pull)),
    ...restated.map((each) => scoreCases('match_alone', judge, [each])),
    ...unseenPairs.map((each) => scoreCases('invented_match', judge, [each])),
    ...real.map((each) => scoreRealMatches(judge, each)),
  ]);
  return marks.flat();
}

export async function scoreAreas(judge: Judge, areas: Case[]): Promise<Mark[]> {
  return (await Promise.all(areas.map((each) => scoreCases('area', judge, [each])))).flat();
}

async function scoreCases(figure: string, judge: Judge, pull: Case[]): Promise<Mark[]> {
  const predictions = await predict(judge, pull);
  return pull.map(({ group, expect }, index) => ({
    ...{ figure, group: String(group), expect },
    predicted: predictions[index].predicted,
  }));
}

export function audit(judge: Judge, pull: ClassifiedPull) {
  return auditPull({ pull, corrections: new Map(), inputs: {} }, judge);
}

/** A finding counts as matched if the audit ties it, or what it repeats, to any agent finding. */
async function scoreRealMatches(judge: Judge, { group, pull, expect }: RealCase): Promise<Mark[]> {
  const { matched, gaps } = await audit(judge, pull);
  const tied = [...matched, ...gaps].filter(({ matches }) => matches.length > 0);
  const urls = new Set(tied.flatMap(({ url, repeats }) => [url, ...repeats]));
  return [...expect].map(([url, isMatch]) => ({
    ...{ figure: 'real_match', group },
    expect: isMatch,
    predicted: urls.has(url),
  }));
}

/** The statistic that sums up each figure. Any other is a plain share: `found` of `of`. */
const STATISTICS = {
  finding: 'balanced_accuracy',
  finding_in_conversation: 'balanced_accuracy',
  serious: 'f1',
  serious_of_all: 'f1',
  match: 'f1',
  match_alone: 'f1',
  invented_match: 'f1',
  area: 'macro_f1',
};

/** Each figure with its 95% interval, clustered by PR, and the counts behind it. */
export function figuresOf(marks: Mark[]) {
  const figures = [...groupBy(marks, ({ figure }) => figure)].map(([name, scored]) => {
    const metrics = metricsOf(scored);
    const { cases, recall, precision } = metrics;
    const counts = recall && {
      found: recall.count,
      of: recall.of,
      false: precision.of - precision.count,
    };
    return [name, { ...rounded(metrics[STATISTICS[name] ?? 'recall']), cases, ...counts }];
  });
  return Object.fromEntries(figures);
}

function rounded({ value, low, high }: Estimate): Estimate {
  const round = (number: number) => Number(number.toFixed(3));
  return { value: round(value), low: round(low), high: round(high) };
}
