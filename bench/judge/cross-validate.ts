import { localJudgeWith } from '../../src/judges/local/local-judge.js';
import { FITTED_WEIGHTS } from '../../src/judges/local/weights.js';
import { digest } from '../../src/util/digest.js';
import type { Cases } from './cases.js';
import { fitCommentWeights } from './fit.js';
import { fitMatch } from './fit-match.js';
import { repositoryOf } from './rows.js';
import { type Mark, scoreAreas, scoreMatches, scoreRemarks } from './score.js';

const FOLDS = 5;

/** Findings, seriousness, outcomes and areas, each judged with weights that never saw its repository. */
export function crossValidateComments(cases: Cases): Promise<Mark[]> {
  return inFolds(cases, async (fitted, held) => {
    const judge = localJudgeWith({ ...FITTED_WEIGHTS, ...fitCommentWeights(fitted) });
    return [...(await scoreRemarks(judge, held.remarks)), ...(await scoreAreas(judge, held.areas))];
  });
}

export function crossValidateMatches(cases: Cases): Promise<Mark[]> {
  return inFolds(cases, (fitted, held) =>
    scoreMatches(localJudgeWith({ ...FITTED_WEIGHTS, match: fitMatch(fitted) }), held),
  );
}

async function inFolds(
  cases: Cases,
  score: (fitted: Cases, held: Cases) => Promise<Mark[]>,
): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const isHeld = (group: string): boolean => foldOf(group) === fold;
    marks.push(
      ...(await score(
        only(cases, (group) => !isHeld(group)),
        only(cases, isHeld),
      )),
    );
  }
  return marks;
}

/** By the name of its repository alone, so that new cases move no others. */
function foldOf(group: string): number {
  return Number.parseInt(digest(['fold', repositoryOf(group)]).slice(0, 8), 16) % FOLDS;
}

function only(cases: Cases, keeps: (group: string) => boolean): Cases {
  const lists = Object.entries(cases).map(([name, list]) => [
    name,
    list.filter(({ group }) => keeps(group)),
  ]);
  return Object.fromEntries(lists);
}
