import type { Figures } from '../../mine/figures/figures.js';
import type { PathFigures } from '../../mine/figures/gaps.js';
import { counted } from '../../util/text.js';
import {
  cutNote,
  fold,
  heading,
  list,
  note,
  paragraph,
  type ReportBlock,
  type ReportSection,
  type SummaryAnswer,
  section,
  table,
} from '../document.js';
import { linkedOutOf, percent, shareText } from '../numbers.js';
import {
  aside,
  badge,
  joined,
  link,
  type Rich,
  rich,
  rowsLink,
  sentences,
  strong,
} from '../rich-text.js';
import { citeSome, firstFew, folderName, type ReportInput } from './citations.js';
import { NEEDS_BOTH } from './labels.js';
import { pullsWith } from './queries.js';

const FEWEST_TO_NAME = 5;

export function autonomyAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
  const { paths, keep_review, target, partial_left_out } = figures.autonomy;
  const names = (rows: PathFigures[], total?: number) =>
    firstFew(
      rows.map((row) => folderName(figures, row)),
      2,
      total,
    );
  const keep =
    keep_review.total > 0 && rich`Keep people on ${names(keep_review.items, keep_review.total)}.`;
  const answer = (text: string, detail: Rich | string | false) => ({
    section: 'autonomy',
    answer: text,
    detail: sentences(detail, keep),
  });
  const candidates = paths.items.filter(({ advice }) => advice === 'candidate');
  const [best] = candidates;
  if (best) {
    return answer(
      'There is room to try.',
      sentences(
        rich`In ${names(candidates)}, under ${percent(target)} of PRs have a serious gap, with 95% confidence.`,
        best.silent_approvals > best.serious.of / 2 &&
          rich`${strong('Take care:')} people raised nothing at all on ${linkedOutOf({ count: best.silent_approvals, of: best.serious.of }, 'PR', { ...pathRows(best), count: pathRows(best).silent })} in ${folderName(figures, best)}.`,
      ),
    );
  }
  const [nearest] = paths.items;
  if (figures.funnel.compared === 0) return answer('No data.', NEEDS_BOTH);
  if (!nearest || nearest.serious.of < FEWEST_TO_NAME) {
    const need = sentences(
      'It takes 59 PRs on one path with no serious gap.',
      partial_left_out > 0 &&
        `${counted(partial_left_out, 'partial PR does', 'partial PRs do')} not count.`,
    );
    return keep ? answer('Nowhere yet.', false) : answer('Too few to tell.', need);
  }
  return answer(
    'Nowhere yet.',
    rich`Nearest is ${folderName(figures, nearest)}: serious gaps on ${linkedOutOf(nearest.serious, 'PR', pathRows(nearest))}, so it needs ${counted(nearest.clean_prs_needed, 'more clean PR')}.`,
  );
}

export function autonomySection(writing: ReportInput): ReportSection | null {
  const { autonomy, funnel } = writing.figures;
  if (funnel.compared === 0) return null;
  return section('autonomy', 'Where review can relax', [
    paragraph(
      `A path is a candidate once the share of its PRs with a serious gap is under ${percent(autonomy.target)} with 95% confidence, which takes at least 59 PRs. This is advice: it cannot see what people and bots both missed.`,
    ),
    pathBlocks(writing),
    heading('PRs with full coverage'),
    fullCoverageBlocks(writing),
  ]);
}

function pathBlocks(writing: ReportInput): ReportBlock[] {
  const { figures, room } = writing;
  const { paths, keep_review, target, partial_left_out } = figures.autonomy;
  const half = Math.ceil(room.rows / 3);
  const rows = [...paths.items.slice(0, half), ...keep_review.items.slice(0, half)];
  const bars = rows.map(({ serious: { value }, upper_bound }) => ({
    value,
    low: value,
    high: upper_bound,
  }));
  return [
    ...table(
      ['Path', 'Upper bound', 'Advice', 'Serious gaps'],
      rows.map((row) => [
        folderName(figures, row),
        boundCell(row, target),
        adviceCell(row),
        citeSome(figures, row.examples),
      ]),
      { label: 'PRs with a serious gap', unit: 'share', bars, target },
    ),
    ...cutNote(rows.length, paths.total + keep_review.total, 'paths'),
    note(
      sentences(
        'A gap is serious if it is high or critical, or about correctness or security and not called minor. A silent approval counts as clean.',
        partial_left_out > 0 &&
          rich`This leaves out ${rowsLink(partial_left_out, pullsWith({ stage: 'compared', partial: true }), counted(partial_left_out, 'partial PR'))}.`,
      ),
    ),
  ];
}

function pathRows({ repo, path }: PathFigures) {
  const of = pullsWith({ repo, path, partial: false });
  const count = pullsWith({ repo, serious_in: path, partial: false });
  return { count, of, silent: { ...of, reason: 'silent-approval' as const } };
}

function boundCell(row: PathFigures, target: number): Rich {
  const { upper_bound, serious, silent_approvals } = row;
  const rows = pathRows(row);
  // "5.0%" would not show on which side of the target it is.
  const digits = Math.abs(upper_bound - target) < 0.0005 ? 3 : 1;
  const silent = silent_approvals > 0 && rich`, ${rowsLink(silent_approvals, rows.silent)} silent`;
  return rich`${strong(percent(upper_bound, digits))} ${aside(rich`(${linkedOutOf(serious, 'PR', rows)}${silent})`)}`;
}

function adviceCell({ advice, clean_prs_needed }: PathFigures): Rich {
  if (advice === 'candidate') return [badge('candidate', 'good')];
  const needed = aside(`(needs ${counted(clean_prs_needed, 'more clean PR')})`);
  return rich`${advice === 'keep-review' ? badge('keep review', 'bad') : 'too few to tell'} ${needed}`;
}

function fullCoverageBlocks({ figures, room }: ReportInput): ReportBlock[] {
  const { full_coverage: rate, full_coverage_prs: prs } = figures.autonomy;
  if (rate.of === 0) return [paragraph('No audit was conclusive, so no PR shows full coverage.')];
  const items = prs.items
    .slice(0, 2 * room.rows)
    .map((pull) => joined([link(pull.pr, pull.url), pull.title, pull.partial && '(partial)'], ' '));
  const of = pullsWith({ stage: 'conclusive' });
  const rows = { count: { ...of, not: { status: 'gap' as const } }, of };
  return [
    paragraph(
      rich`A bot raised everything that people did on ${linkedOutOf(rate, 'conclusive PR', rows)} (${shareText(rate)}).`,
    ),
    ...fold(counted(prs.total, 'PR with full coverage', 'PRs with full coverage'), [
      list(items),
      cutNote(items.length, prs.total, 'PRs'),
    ]),
  ];
}
