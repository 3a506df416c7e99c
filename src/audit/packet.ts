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
import type { Evidence, RetroEvidence, RetroReading } from '../model/judgement.js';
import { ReviewgapError } from '../util/errors.js';
import type { Judged } from './audit-pull.js';
import { CODING_AGENT, evidenceDigest, shortDigest } from './freshness.js';

/** All that a coding agent needs to judge one stage of a PR. */
export interface Packet {
  /** Names the stage and the evidence. The answers repeat it. */
  packet: string;
  instructions: string;
  evidence: Evidence | RetroEvidence;
  answer_schema: Record<string, unknown>;
}

const RETRO_PREFIX = 'retro-';
const HOW_TO_ANSWER =
  'Write one JSON object that fits "answer_schema" to a file, and pass it to ' +
  '"reviewgap audit <pr> --answers FILE".';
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

export function readComparisonAnswers(value: unknown, file: string, evidence: Evidence): Judged {
  const { packet, model = null, ...answer } = validate(comparisonFile, value, file);
  refuseStale(packet, comparisonId(evidence), file);
  const comments = inFull(answer.comments, evidence, file);
  const comparison = asComparison({ comments, shared: answer.shared });
  refuseAnswers(comparisonProblems(evidence, comparison), file);
  return {
    judge: { name: CODING_AGENT, model, version: INSTRUCTIONS_VERSION },
    answers: { evidence: evidenceDigest(evidence), comparison, notes: [], retro: null },
  };
}

export function readRetroAnswers(
  value: unknown,
  file: string,
  evidence: RetroEvidence,
): RetroReading {
  const { packet, model: _, ...reading } = validate(retroFile, value, file);
  refuseStale(packet, retroId(evidence), file);
  refuseAnswers(retroProblems(evidence, reading), file);
  return reading;
}

function comparisonId(evidence: Evidence): string {
  return `comparison-${shortDigest(evidence)}`;
}

function retroId(evidence: RetroEvidence): string {
  return `${RETRO_PREFIX}${shortDigest(evidence)}`;
}

function refuseStale(answered: string, current: string, file: string): void {
  if (answered === current) return;
  throw new ReviewgapError(
    `${file} answers another packet: it is for another pull request, or this one has changed.`,
    { hint: 'Print the packet again with --packet, and answer that.', code: 'stale-packet' },
  );
}
