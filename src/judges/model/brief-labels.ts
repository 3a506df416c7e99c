import { z } from 'zod';
import { typedObject } from '../../files/validate.js';
import { pointId } from '../../model/finding.js';
import type { Evidence } from '../../model/judgement.js';
import { areaOf } from '../../text/english/area.js';
import { categoryOf } from '../../text/english/category.js';
import { severityOf } from '../../text/english/severity.js';
import { ownWords } from '../../text/markdown/prose.js';
import { excerpt } from '../../util/text.js';
import { refuseAnswers } from '../check-answers.js';
import { type comparisonAnswer, pointKeys } from './answer-schemas.js';

export const WHAT_TO_LEAVE_OUT =
  'Where "finding" is "no", give only "id" and "finding". Where there are no agent findings, ' +
  'leave out "match". Where a comment makes one point, leave out "text" and "further_points".';

const briefKeys = {
  ...pointKeys,
  repeats: pointKeys.repeats.optional(),
  match: pointKeys.match.nullish(),
  severity: pointKeys.severity.nullish(),
  area: pointKeys.area.nullish(),
  diagnostic_category: pointKeys.diagnostic_category.nullish(),
  serious: z.boolean().optional(),
};

/** A coding agent's labels of one comment. Unlike a model's API, it can leave keys out. */
export const briefLabels = typedObject({
  id: z.string(),
  text: z.string().nullish(),
  ...briefKeys,
  further_points: z.array(typedObject({ text: z.string(), ...briefKeys })).nullish(),
});

type BriefLabels = z.output<typeof briefLabels>;
type BriefPoint = Omit<BriefLabels, 'id' | 'text' | 'further_points'>;
type FullLabels = z.output<typeof comparisonAnswer>['comments'];

const OF_A_FINDING = ['severity', 'area', 'diagnostic_category'] as const;

/** What is left out shows only if a correction makes the comment a finding, so rules may fill it in. */
export function inFull(answers: BriefLabels[], evidence: Evidence, file: string): FullLabels {
  refuseAnswers(
    answers.flatMap((labels) => omissionsOf(labels, evidence)),
    file,
  );
  const comments = new Map(evidence.comments.map((comment) => [comment.id, comment]));
  return answers.map(({ id, text = null, further_points, ...first }) => {
    const { text: whole = '', path = null } = comments.get(id) ?? {};
    return {
      id,
      text,
      ...filledIn(first, text ?? whole, path),
      further_points: (further_points ?? []).map((point) => ({
        text: point.text,
        ...filledIn(point, point.text, path),
      })),
    };
  });
}

function omissionsOf(labels: BriefLabels, { agent_findings }: Evidence): string[] {
  const needed = agent_findings.length > 0 ? (['match', ...OF_A_FINDING] as const) : OF_A_FINDING;
  return [labels, ...(labels.further_points ?? [])].flatMap((point, index) => {
    const id = excerpt(pointId(labels.id, index + 1), 120);
    const missing = point.finding.answer === 'no' ? [] : needed.filter((key) => !point[key]);
    return missing.map((key) => `"${id}" is a finding, so it needs "${key}".`);
  });
}

function filledIn(given: BriefPoint, text: string, path: string | null) {
  const { finding, repeats = null, serious } = given;
  const reason = finding.answer === 'no' ? 'It was not compared.' : 'No agent raised anything.';
  return {
    finding,
    repeats,
    match: given.match ?? { answer: 'no' as const, confidence: 1, reason, ids: [] },
    severity: given.severity ?? severityOf(text),
    area: given.area ?? areaOf(text, path),
    diagnostic_category: given.diagnostic_category ?? categoryOf(ownWords(text)),
    ...(serious !== undefined && { serious }),
  };
}
