import type { ModelQuestion } from '../judges/model/connection.js';
import { INSTRUCTIONS_VERSION } from '../judges/model/instructions.js';
import {
  openAnswers,
  type Packet,
  packetId,
  packetOf,
  readAnswers,
} from '../judges/model/packet.js';
import {
  asTopicLabels,
  comparisonQuestion,
  retroQuestion,
  topicsQuestion,
} from '../judges/model/questions.js';
import { asComparison } from '../judges/model/read-answers.js';
import { CODING_AGENT } from '../judges/registry.js';
import type {
  Comparison,
  Evidence,
  JudgeIdentity,
  RetroEvidence,
  RetroReading,
  TopicLabels,
} from '../model/judgement.js';

// The packets of `audit --packet`, and the answers to them.

/** A coding agent, whatever model it runs. */
export const ANY_CODING_AGENT: JudgeIdentity = {
  name: CODING_AGENT,
  model: null,
  version: INSTRUCTIONS_VERSION,
};

const HOW_TO_ANSWER =
  'Write one JSON object that fits "answer_schema" to a file, and pass it to ' +
  '"reviewgap audit <pr> --answers FILE".';
const STAY_INDEPENDENT =
  "You may read the repository's code, but do not open the pull request's conversation or its " +
  'stored audit: a retrospective or an earlier judgement there would sway you.';

export function comparisonPacket(evidence: Evidence): Packet {
  return packetOf(uncut(comparisonQuestion, evidence), STAY_INDEPENDENT, HOW_TO_ANSWER);
}

export function topicsPacket(evidence: Evidence): Packet {
  return packetOf(uncut(topicsQuestion, evidence), HOW_TO_ANSWER);
}

export function retroPacket(evidence: RetroEvidence): Packet {
  return packetOf(uncut(retroQuestion, evidence), HOW_TO_ANSWER);
}

/** Which packet a file answers: `comparison`, `topics` or `retro`. */
export function stageAnswered(value: unknown, file: string): string {
  return openAnswers(value, file).packet.replace(/-.*/s, '');
}

/** `offered` is the evidence of each packet that the file may answer. */
export function readComparisonAnswers(
  value: unknown,
  file: string,
  offered: [Evidence, ...Evidence[]],
): { identity: JudgeIdentity; evidence: Evidence; comparison: Comparison } {
  const { packet } = openAnswers(value, file);
  const isAnswered = (input: Evidence): boolean =>
    packetId({ kind: 'comparison', input }) === packet;
  const evidence = [...offered, ...offered.map(asFirstReleased)].find(isAnswered) ?? offered[0];
  const { model, answer } = readAnswers(uncut(comparisonQuestion, evidence), value, file);
  const comparison = asComparison(answer, evidence);
  return { identity: { ...ANY_CODING_AGENT, model }, evidence, comparison };
}

export function readTopicAnswers(value: unknown, file: string, evidence: Evidence): TopicLabels[] {
  return asTopicLabels(readAnswers(uncut(topicsQuestion, evidence), value, file).answer, evidence);
}

export function readRetroAnswers(
  value: unknown,
  file: string,
  evidence: RetroEvidence,
): RetroReading {
  return readAnswers(uncut(retroQuestion, evidence), value, file).answer;
}

/** A coding agent reads a file at its own pace, so it is given the evidence whole. */
function uncut<Shown extends object, Answer>(
  questionOf: (evidence: Shown) => ModelQuestion<Answer>,
  evidence: Shown,
): ModelQuestion<Answer> {
  return { ...questionOf(evidence), input: evidence };
}

/** The first release's packets showed no topics and no replies to a bot. Answers to them still fit. */
function asFirstReleased({ topics: _, ...evidence }: Evidence): Evidence {
  const agent_findings = evidence.agent_findings.map(({ replies: _, ...finding }) => finding);
  return { ...evidence, agent_findings };
}
