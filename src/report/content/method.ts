import { judgeKind } from '../../judges/registry.js';
import type { Figures, JudgeFigures } from '../../mine/figures/figures.js';
import { judgeName } from '../../mine/judges.js';
import { counted } from '../../util/text.js';
import {
  fold,
  list,
  paragraph,
  present,
  type ReportBlock,
  type ReportSection,
  section,
  table,
} from '../document.js';
import { code, listed, type Rich, rich, rowsLink, sentences, strong } from '../rich-text.js';
import { firstFew, type ReportInput } from './citations.js';
import { concentrationBlocks } from './concentration.js';
import { findingsWith } from './queries.js';

const MOST_JUDGES = 4;

export function methodSection({ figures, room }: ReportInput): ReportSection {
  const { judges, taxonomy, scope } = figures;
  const names = (values: string[]) =>
    firstFew(
      values.map((value) => [value]),
      room.rows,
    );
  return section('method', 'How far to trust this', [
    ...judges.slice(0, MOST_JUDGES).map(judgeBlocks),
    list([
      rich`People are the yardstick, and they miss things too. More thorough reviewers make a bot look worse; rubber stamps make it look better.`,
      rich`Findings on one PR tend to come together, so every interval treats the PR as the unit.`,
      rich`Keywords place each gap in one of the ${counted(taxonomy.topics, 'topic')} of revision ${taxonomy.revision} of the taxonomy, and some wrongly: read a topic's comments before you act on it.`,
      sentences(
        correctionsInBrief(figures),
        rich`If a label is wrong, ${code('reviewgap correct')} mends it for good.`,
      ),
    ]),
    concentrationBlocks({ figures, room }),
    scope.repos.length > 3 && fold('The repositories', [paragraph(names(scope.repos))]),
  ]);
}

function judgeBlocks(judge: JudgeFigures): ReportBlock[] {
  const { audits, comments, measured, unmeasured } = judge;
  const share = comments === undefined ? '' : `${counted(comments, 'comment')} in `;
  return present([
    paragraph(
      sentences(
        rich`The judge ${strong(judgeName(judge))} labelled ${share}${counted(audits, 'audit')}.`,
        judgeKind(judge).description,
        measured.length === 0 && 'Its accuracy is unmeasured, in this version of it.',
      ),
    ),
    ...table(
      ['Judgement', 'Measured accuracy', 'Measured on'],
      measured.map(({ judgement, result, data }) => [judgement, result, data]),
    ),
    measured.length > 0 &&
      unmeasured.length > 0 &&
      paragraph(rich`${strong('Not measured:')} ${listed(unmeasured)}.`),
  ]);
}

/** Null if nothing was corrected. */
export function correctionsInBrief({ corrected, rows }: Figures): Rich | null {
  const [struck, matched] = [rows?.gaps_struck_out ?? 0, rows?.gaps_matched_by_hand ?? 0];
  const line = sentences(
    corrected > 0 &&
      rich`A person's correction decided ${rowsLink(corrected, findingsWith({ corrected: true }), counted(corrected, 'finding'))}${matched > 0 && `, and turned ${counted(matched, 'gap')} into ${matched === 1 ? 'a match' : 'matches'}`}.`,
    struck > 0 &&
      rich`${rowsLink(struck, { list: 'struck-out', status: 'gap' }, counted(struck, 'gap'))} ${struck === 1 ? 'was' : 'were'} struck out by hand, and no figure counts ${struck === 1 ? 'it' : 'them'}.`,
  );
  return line.length > 0 ? line : null;
}
