import { pointId } from '../../model/finding.js';
import type {
  CommentLabels,
  Comparison,
  Evidence,
  PointLabels,
  TopicChoice,
} from '../../model/judgement.js';
import { areaOf } from '../../text/english/area.js';
import { categoryOf } from '../../text/english/category.js';
import { sentencesOf } from '../../text/english/grammar.js';
import { severityOf } from '../../text/english/severity.js';
import { spellingsOf } from '../../text/english/stems.js';
import { ownWords } from '../../text/markdown/prose.js';
import { foldName } from '../../util/closest-name.js';
import { comparisonProblems, hasPersonsReply, quoted } from '../check-answers.js';
import type { ComparisonAnswer } from './answer-schemas.js';

type CommentAnswer = ComparisonAnswer['comments'][number];
type PointAnswer = Omit<CommentAnswer, 'id' | 'text' | 'further_points'>;

const OF_A_FINDING = ['severity', 'area', 'diagnostic_category'] as const;
/** What models write in place of null. */
const NO_TOPIC = /^(?:|other|none|null|uncategori[sz]ed)$/i;

/** What is wrong with a model's answer of the right shape. */
export function answerProblems(answer: ComparisonAnswer, evidence: Evidence): string[] {
  return [
    ...answer.comments.flatMap((comment) => labelProblems(comment, evidence)),
    ...comparisonProblems(evidence, asComparison(answer, evidence)),
  ];
}

export function asComparison(answer: ComparisonAnswer, evidence: Evidence): Comparison {
  const comments = new Map(evidence.comments.map((comment) => [comment.id, comment]));
  // With no person's reply to go by, an outcome is a guess.
  const unreplied = evidence.agent_findings.filter((finding) => !hasPersonsReply(finding));
  const outcomes = answer.outcomes?.filter(({ id }) => !unreplied.some((one) => one.id === id));
  return {
    comments: answer.comments.map(({ id, text, further_points, ...first }): CommentLabels => {
      const { text: whole = '', path = null } = comments.get(id) ?? {};
      const labelsOf = (point: PointAnswer, words: string) => inFull(point, words, path, evidence);
      // A comment that makes one point is quoted whole, whatever words the model picked from it.
      if (!further_points?.length) return { id, ...labelsOf(first, whole) };
      return {
        id,
        text: text ? asWritten(text, whole) : undefined,
        ...labelsOf(first, text ?? whole),
        further_points: further_points.map((point) => ({
          text: asWritten(point.text, whole),
          ...labelsOf(point, point.text),
        })),
      };
    }),
    shared: answer.shared.flatMap((group) => pairsIn([...new Set(group)])),
    ...(outcomes?.length && { outcomes }),
  };
}

/** The id of the topic that a model named, null if it says that none fits, or else undefined. */
export function namedTopic(
  named: string | null,
  topics: TopicChoice[] = [],
): string | null | undefined {
  if (named === null) return null;
  const topic = topics.find(({ id }) => foldName(id) === foldName(named));
  return topic?.id ?? (NO_TOPIC.test(named.trim()) ? null : undefined);
}

export function topicProblems(named: string | null | undefined, topics?: TopicChoice[]): string[] {
  const isInvented = named && topics && namedTopic(named, topics) === undefined;
  return isInvented ? [`${quoted(named)} is not one of the topics.`] : [];
}

function labelProblems(comment: CommentAnswer, { agent_findings, topics }: Evidence): string[] {
  const needed = agent_findings.length > 0 ? (['match', ...OF_A_FINDING] as const) : OF_A_FINDING;
  return [comment, ...(comment.further_points ?? [])].flatMap((point, index) => {
    if (point.finding.answer === 'no') return [];
    const id = quoted(pointId(comment.id, index + 1));
    const missing = needed.filter((key) => !point[key]);
    return [
      ...missing.map((key) => `${id} is a finding, so it needs "${key}".`),
      ...topicProblems(point.topic, topics),
    ];
  });
}

/** A report quotes a point as the reviewer's words, so a paraphrase gives way to the nearest sentence. */
function asWritten(point: string, comment: string): string {
  const words = spellingsOf(point);
  const countIn = (text: string): number => {
    const present = new Set(spellingsOf(text));
    return words.filter((word) => present.has(word)).length;
  };
  if (words.length > 0 && countIn(comment) === words.length) return point;
  const sentences = sentencesOf(comment);
  const counts = sentences.map(countIn);
  const most = Math.max(0, ...counts);
  return (most > 0 && sentences[counts.indexOf(most)]) || comment;
}

/** What is left out shows only if a correction makes the comment a finding, so rules may fill it in. */
function inFull(
  given: PointAnswer,
  text: string,
  path: string | null,
  { topics }: Evidence,
): PointLabels {
  const { finding, repeats = null } = given;
  const isFinding = finding.answer !== 'no';
  const reason = isFinding ? 'No agent raised anything.' : 'It was not compared.';
  const isPlaced = isFinding && topics && given.topic !== undefined;
  const topic = isPlaced ? namedTopic(given.topic ?? null, topics) : undefined;
  return {
    finding,
    repeats,
    match: given.match ?? { answer: 'no', confidence: 1, reason, ids: [] },
    severity: given.severity ?? severityOf(text),
    area: given.area ?? areaOf(text, path),
    diagnostic_category: given.diagnostic_category ?? categoryOf(ownWords(text)),
    ...(isFinding && typeof given.serious === 'boolean' && { serious: given.serious }),
    ...(topic !== undefined && { topic }),
    ...(topic === null && { topics_offered: topics?.map(({ id }) => id) }),
  };
}

function pairsIn(group: string[]): Comparison['shared'] {
  return group.flatMap((id, place) =>
    group.slice(place + 1).map((other): [string, string] => [id, other]),
  );
}
