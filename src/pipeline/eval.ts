import { resolve } from 'node:path';
import { ANY_CODING_AGENT } from '../audit/packet.js';
import { commentedCode } from '../audit/rules/commented-code.js';
import { type Case, type EvalTask, readCases } from '../judges/eval/cases.js';
import { type Metrics, metricsOf, type Scored } from '../judges/eval/metrics.js';
import { casesPacket, readCaseAnswers } from '../judges/eval/packet.js';
import {
  asPulls,
  evidenceOfCases,
  isSerious,
  type Prediction,
  predict,
  predictionOf,
} from '../judges/eval/predict.js';
import type { Judge } from '../judges/judge.js';
import { type Packet, readAnswersFile } from '../judges/model/packet.js';
import { judgeKind } from '../judges/registry.js';
import type { CommentLabels, JudgeIdentity } from '../model/judgement.js';
import { placeInTopic } from '../taxonomy/place.js';
import { findTopic, type Taxonomy, topicChoices } from '../taxonomy/taxonomy.js';
import { cleanText } from '../text/markdown/clean-text.js';
import { groupBy } from '../util/collections.js';
import { explain, hasCode } from '../util/errors.js';
import { mapInOrder } from '../util/map-in-order.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { announceCost, chooseJudge, type JudgeOptions } from './audit/choose-judge.js';
import { loadTaxonomy } from './taxonomy/pin.js';

export interface CaseResult {
  id: string | number;
  task: EvalTask;
  /** Null where the judge failed, and `reason` then says why. */
  predicted: boolean | string | null;
  expect: boolean | string | null;
  unclear: boolean;
  reason: string | null;
  // Only a `finding` case that was answered has the rest.
  points?: number;
  /** Of its most serious point. It is `other` where none fits. */
  topic?: string;
  serious?: boolean;
  expect_topic?: string | null;
  expect_serious?: boolean | null;
}

export type MetricName = EvalTask | 'topic' | 'serious';

export interface Evaluation {
  judge: JudgeIdentity;
  /** By task, over the cases that have a label and an answer. Null if there are none. */
  metrics: Partial<Record<MetricName, Metrics>> | null;
  failed: number;
  notes: string[];
  cases: CaseResult[];
}

/** A case's prediction, or why it has none. */
type CaseOutcome = Prediction | string;

const NO_TOPIC = 'other';

/** Runs a judge over a file of labelled cases. */
export async function evaluate(
  context: Context,
  file: string,
  options: JudgeOptions = {},
): Promise<Evaluation> {
  const cases = readCases(resolve(context.cwd, file));
  const chosen = await chooseJudge(context, options);
  const { judge, window } = chosen;
  const pulls = asPulls(cases);
  const work = pulls.map((pull) => ({ comparison: evidenceOfCases(pull) }));
  await announceCost(context, chosen, work);

  const outcomes = new Map<Case, CaseOutcome>();
  const progress = context.reporter.progress('Judging', cases.length);
  try {
    for await (const entries of mapInOrder(pulls, window, (pull) => outcomesOf(judge, pull))) {
      for (const [testCase, outcome] of entries) outcomes.set(testCase, outcome);
      progress.advance(entries.length);
    }
  } finally {
    progress.finish();
  }
  const inOrder = cases.map((each) => outcomes.get(each) as CaseOutcome);
  return evaluationOf(judge, cases, inOrder, loadTaxonomy(context));
}

/** The cases without their labels, for a coding agent to answer. */
export function evalPacket(context: Context, file: string): Packet {
  return casesPacket(readCases(resolve(context.cwd, file)), topicChoices(loadTaxonomy(context)));
}

/** Scores a coding agent's answers to `evalPacket`. */
export function evaluateAnswers(context: Context, file: string, answersFile: string): Evaluation {
  const cases = readCases(resolve(context.cwd, file));
  const taxonomy = loadTaxonomy(context);
  const path = resolve(context.cwd, answersFile);
  const value = readAnswersFile(path);
  const { model, comparisons } = readCaseAnswers(cases, topicChoices(taxonomy), value, path);
  const outcomes = cases.map((each, index) =>
    predictionOf(each, comparisons[index]?.comments[0] as CommentLabels),
  );
  return evaluationOf({ identity: { ...ANY_CODING_AGENT, model } }, cases, outcomes, taxonomy);
}

async function outcomesOf(judge: Judge, pull: Case[]): Promise<[Case, CaseOutcome][]> {
  const outcomes = await predict(judge, pull).catch((error) => {
    if (hasCode(error, 'judge-unusable')) throw error;
    return pull.map(() => explain(error));
  });
  return pull.map((each, index) => [each, outcomes[index] as CaseOutcome]);
}

function evaluationOf(
  { identity, notes = [] }: Pick<Judge, 'identity' | 'notes'>,
  cases: Case[],
  outcomes: CaseOutcome[],
  taxonomy: Taxonomy,
): Evaluation {
  const results = cases.map((each, index) =>
    resultOf(each, outcomes[index] as CaseOutcome, identity, taxonomy),
  );
  return {
    judge: identity,
    metrics: metricsByName(cases, results),
    failed: results.filter(({ predicted }) => predicted === null).length,
    notes: [...notes, ...unknownTopicNotes(results, taxonomy)],
    cases: results,
  };
}

function resultOf(
  each: Case,
  outcome: CaseOutcome,
  judge: JudgeIdentity,
  taxonomy: Taxonomy,
): CaseResult {
  const { id, task, expect = null } = each;
  if (typeof outcome === 'string') {
    return { id, task, predicted: null, expect, unclear: false, reason: outcome };
  }
  const { predicted, unclear, reason, points, gravest } = outcome;
  const result = { id, task, predicted, expect, unclear, reason };
  if (each.task !== 'finding') return result;
  // A model labels only what it takes for a finding, so one that it misses counts against it here too.
  const isUnlabelled = points === 0 && judgeKind(judge).isRemote;
  return {
    ...result,
    points,
    topic: (isUnlabelled ? null : topicOf(each, gravest, taxonomy)) ?? NO_TOPIC,
    serious: !isUnlabelled && isSerious(gravest),
    expect_topic: each.topic ? (findTopic(taxonomy, each.topic)?.id ?? each.topic) : null,
    expect_serious: each.serious ?? null,
  };
}

/** As a report would place it: where the judge did, or else by the topics' own signals. */
function topicOf(each: Case & { text: string }, point: CommentLabels, taxonomy: Taxonomy) {
  if (point.topic !== undefined) return point.topic;
  const { path = null, line = null, diff_hunk } = each;
  const code = diff_hunk ? commentedCode({ diff_hunk, line, start_line: null }) : null;
  return placeInTopic(taxonomy, { text: point.text ?? cleanText(each.text), path, code }).topic;
}

function metricsByName(cases: Case[], results: CaseResult[]): Evaluation['metrics'] {
  const scored = results.flatMap((result, index) => {
    const group = String(cases[index]?.group ?? `\n${index}`);
    const score = (name: MetricName, expect: unknown, predicted: unknown) =>
      expect == null || predicted == null
        ? []
        : [{ name, ...({ group, expect, predicted } as Scored) }];
    // What is no finding has neither a topic nor a harm.
    const ofFinding = [
      ...score('topic', result.expect_topic, result.topic),
      ...score('serious', result.expect_serious, result.serious),
    ];
    const own = score(result.task, result.expect, result.predicted);
    return result.expect === false ? own : [...own, ...ofFinding];
  });
  if (scored.length === 0) return null;
  const byName = [...groupBy(scored, ({ name }) => name)];
  return Object.fromEntries(byName.map(([name, own]) => [name, metricsOf(own)]));
}

function unknownTopicNotes(results: CaseResult[], taxonomy: Taxonomy): string[] {
  const unknown = results.flatMap(({ expect_topic: topic }) =>
    topic && topic !== NO_TOPIC && !findTopic(taxonomy, topic) ? topic : [],
  );
  if (unknown.length === 0) return [];
  return [
    `${counted(unknown.length, 'case expects', 'cases expect')} a topic that the taxonomy lacks, such as ${JSON.stringify(unknown[0])}. No judge can get those right.`,
  ];
}
