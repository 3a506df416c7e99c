import type { z } from 'zod';
import { typedObject } from '../../files/validate.js';
import type { CommentLabels, Evidence } from '../../model/judgement.js';
import { areaOf } from '../../text/english/area.js';
import { ownWords } from '../../text/english/own-words.js';
import { severityOf } from '../../text/english/severity.js';
import { excerpt } from '../../util/text.js';
import { refuseAnswers } from '../check-answers.js';
import { categoryOf } from '../local/category.js';
import { commentKeys } from './answer-schemas.js';

export const WHAT_TO_LEAVE_OUT =
  'Where "finding" is "no", give only "id" and "finding". Where there are no agent findings, ' +
  'leave out "match".';

/** A coding agent's labels of one comment. Unlike a model's API, it can leave keys out. */
export const briefLabels = typedObject({
  ...commentKeys,
  repeats: commentKeys.repeats.optional(),
  match: commentKeys.match.nullish(),
  severity: commentKeys.severity.nullish(),
  area: commentKeys.area.nullish(),
  diagnostic_category: commentKeys.diagnostic_category.nullish(),
});

type BriefLabels = z.output<typeof briefLabels>;

const OF_A_FINDING = ['severity', 'area', 'diagnostic_category'] as const;

/** What is left out shows only if a correction makes the comment a finding, so rules may fill it in. */
export function inFull(answers: BriefLabels[], evidence: Evidence, file: string): CommentLabels[] {
  const needed =
    evidence.agent_findings.length > 0 ? (['match', ...OF_A_FINDING] as const) : OF_A_FINDING;
  const omissions = answers
    .filter(({ finding }) => finding.answer !== 'no')
    .flatMap((labels) =>
      needed
        .filter((key) => !labels[key])
        .map((key) => `"${excerpt(labels.id, 120)}" is a finding, so it needs "${key}".`),
    );
  refuseAnswers(omissions, file);

  const comments = new Map(evidence.comments.map((comment) => [comment.id, comment]));
  return answers.map(({ id, finding, repeats = null, ...given }) => {
    const { text = '', path = null } = comments.get(id) ?? {};
    const reason = finding.answer === 'no' ? 'It was not compared.' : 'No agent raised anything.';
    return {
      id,
      finding,
      repeats,
      match: given.match ?? { answer: 'no', confidence: 1, reason, ids: [] },
      severity: given.severity ?? severityOf(text),
      area: given.area ?? areaOf(text, path),
      diagnostic_category: given.diagnostic_category ?? categoryOf(ownWords(text)),
    };
  });
}
