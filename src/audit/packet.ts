import { z } from 'zod';
import { typedObject, validate } from '../files/validate.js';
import { comparisonProblems, refuseAnswers, retroProblems } from '../judges/check-answers.js';
import {
  asComparison,
  comparisonKeys,
  jsonSchemaOf,
  retroKeys,
} from '../judges/model/answer-schemas.js';
import { briefLabels, inFull, WHAT_TO_LEAVE_OUT } from '../judges/model/brief-labels.js';
import {
  COMPARISON_INSTRUCTIONS,
  INSTRUCTIONS_VERSION,
  RETRO_INSTRUCTIONS,
} from '../judges/model/instructions.js';
import { CODING_AGENT } from '../judges/registry.js';
import type {
  Comparison,
  Evidence,
  JudgeIdentity,
  RetroEvidence,
  RetroReading,
} from '../model/judgement.js';
import { ReviewgapError } from '../util/errors.js';
import { shortDigest } from './freshness.js';

/** All that a coding agent needs to judge one stage of a PR. */
export interface Packet {
  /** Names the stage and the evidence. The answers repeat it. */
  packet: string;
  instructions: string;
  evidence: Evidence | RetroEvidence;
  answer_schema: Record<string, unknown>;
}

/** A coding agent, whatever model it runs. */
export const ANY_CODING_AGENT: JudgeIdentity = {
  name: CODING_AGENT,
  model: null,
  version: INSTRUCTIONS_VERSION,
};

const RETRO_PREFIX = 'retro-';
const HOW_TO_ANSWER =
  'Write one JSON object that fits "answer_schema" to a file, and pass it to ' +
  '"reviewgap audit <pr> --answers FILE".';
const ALREADY_ANSWERED =
  'The comments under "answered" need no answer. They are there so that "repeats" can name them.';
const STAY_INDEPENDENT =
  "You may read the repository's code, but do not open the pull request's conversation or its " +
  'stored audit: a retrospective or an earlier judgement there would sway you.';

const envelope = {
  packet: z.string().describe('The "packet" of the packet that this answers, copied exactly.'),
  model: z.string().trim().min(1).max(100).nullish().describe('The model that answered.'),
};
const comparisonFile = typedObject({
  ...envelope,
  ...comparisonKeys,
  comments: z.array(briefLabels),
});
const retroFile = typedObject({ ...envelope, ...retroKeys });

export function comparisonPacket(evidence: Evidence): Packet {
  return {
    packet: comparisonId(evidence),
    instructions: [
      COMPARISON_INSTRUCTIONS,
      WHAT_TO_LEAVE_OUT,
      ...(evidence.answered ? [ALREADY_ANSWERED] : []),
      STAY_INDEPENDENT,
      HOW_TO_ANSWER,
    ].join('\n\n'),
    evidence,
    answer_schema: jsonSchemaOf(comparisonFile),
  };
}

export function retroPacket(evidence: RetroEvidence): Packet {
  return {
    packet: retroId(evidence),
    instructions: [RETRO_INSTRUCTIONS, HOW_TO_ANSWER].join('\n\n'),
    evidence,
    answer_schema: jsonSchemaOf(retroFile),
  };
}

export function answersRetro(value: unknown): boolean {
  return String((value as { packet?: unknown } | null)?.packet).startsWith(RETRO_PREFIX);
}

/** `offered` is the evidence of each packet that the file may answer. */
export function readComparisonAnswers(
  value: unknown,
  file: string,
  offered: Evidence[],
): { identity: JudgeIdentity; evidence: Evidence; comparison: Comparison } {
  const { packet, model = null, ...answer } = validate(comparisonFile, value, file);
  const evidence = offered.find((each) => comparisonId(each) === packet) ?? refuseStale(file);
  const comments = inFull(answer.comments, evidence, file);
  const comparison = asComparison({ comments, shared: answer.shared });
  refuseAnswers(comparisonProblems(evidence, comparison), file);
  return { identity: { ...ANY_CODING_AGENT, model }, evidence, comparison };
}

export function readRetroAnswers(
  value: unknown,
  file: string,
  evidence: RetroEvidence,
): RetroReading {
  const { packet, model: _, ...reading } = validate(retroFile, value, file);
  if (packet !== retroId(evidence)) refuseStale(file);
  refuseAnswers(retroProblems(evidence, reading), file);
  return reading;
}

function comparisonId(evidence: Evidence): string {
  return `comparison-${shortDigest(evidence)}`;
}

function retroId(evidence: RetroEvidence): string {
  return `${RETRO_PREFIX}${shortDigest(evidence)}`;
}

function refuseStale(file: string): never {
  throw new ReviewgapError(
    `${file} answers another packet: it is for another pull request, or this one has changed.`,
    { hint: 'Print the packet again with --packet, and answer that.', code: 'stale-packet' },
  );
}
