import type { Figures } from '../../mine/figures/figures.js';
import type { PathFigures, RiskFigures } from '../../mine/figures/gaps.js';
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
  section,
  table,
} from '../document.js';
import { linkedOutOf, percent, pulls, type RateRows, shareText } from '../numbers.js';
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
import type { RowFilters, RowQuery } from '../row-query.js';
import { cite, citeSome, folderName, type ReportInput } from './citations.js';
import { FILE_KIND_LABELS, SIZE_LABELS } from './labels.js';
import { pullsWith } from './queries.js';

/** A folder, a size of PR or a kind of file. */
export interface RiskRow extends RiskFigures {
  name: Rich;
  rows: RateRows & { silent?: RowQuery };
}

/** What the first release's fixed 5% took. */
const DEFAULT_PULLS_NEEDED = 59;

export function autonomySection(writing: ReportInput): ReportSection | null {
  const { figures, room } = writing;
  const { paths, keep_review, target, partial_left_out, unrated_gaps, reverted } = figures.autonomy;
  if (figures.funnel.compared === 0 && !reverted?.total) return null;
  const half = Math.ceil(room.rows / 3);
  const shown = pathRows(figures, [
    ...paths.items.slice(0, half),
    ...keep_review.items.slice(0, half),
  ]);
  return section('autonomy', 'Where review can relax', [
    paragraph(
      `A path, a size of PR or a kind of file is a candidate once the share of its PRs with a serious gap is under ${riskText(target)} with 95% confidence, which takes at least ${pulls(pullsNeeded(figures))}. This is advice: it cannot see what people and bots both missed.`,
    ),
    riskTable(figures, 'Path', shown),
    cutNote(shown.length, paths.total + keep_review.total, 'paths'),
    riskTable(figures, 'Size or kind of file', cutRows(figures)),
    note(
      sentences(
        'A silent approval counts as clean.',
        Boolean(unrated_gaps) &&
          'The local judge is weak at telling what is serious, so a PR with any gap that only it has rated is in doubt, and counts against a candidate. A model judge or a correction settles that.',
        partial_left_out > 0 &&
          rich`This leaves out ${rowsLink(partial_left_out, pullsWith({ stage: 'compared', partial: true }), counted(partial_left_out, 'partial PR'))}.`,
      ),
    ),
    revertBlocks(writing),
    heading('PRs with full coverage'),
    fullCoverageBlocks(writing),
  ]);
}

export function pullsNeeded({ autonomy }: Figures): number {
  return autonomy.prs_needed ?? DEFAULT_PULLS_NEEDED;
}

/** As the user gave it, such as "2.5%". */
export function riskText(target: number): string {
  return `${Number((100 * target).toPrecision(6))}%`;
}

export function pathRows(figures: Figures, paths: PathFigures[]): RiskRow[] {
  return paths.map((row) => {
    const { repo, path } = row;
    const rows = riskRows({ repo, path }, { repo, serious_in: path });
    return { ...row, name: folderName(figures, row), rows };
  });
}

export function cutRows({ autonomy: { by_size = [], by_file_kind = [] } }: Figures): RiskRow[] {
  return [
    ...by_size.map(({ size, ...row }) => ({
      ...row,
      name: [SIZE_LABELS[size]],
      rows: riskRows({ size }, { size, serious: true }),
    })),
    ...by_file_kind.map(({ kind, ...row }) => ({
      ...row,
      name: [FILE_KIND_LABELS[kind]],
      rows: riskRows({ file_kind: kind }, { serious_kind: kind }),
    })),
  ];
}

function riskRows(group: RowFilters, withSeriousGap: RowFilters): RiskRow['rows'] {
  const of = pullsWith({ ...group, stage: 'compared', partial: false });
  const count = pullsWith({ ...withSeriousGap, partial: false });
  return { count, of, silent: { ...of, reason: 'silent-approval' } };
}

/** The PRs that count against a candidate, though they have no gap that was judged serious. */
function doubtedIn({ against, serious }: RiskFigures): number {
  return (against?.count ?? serious.count) - serious.count;
}

function riskTable(figures: Figures, title: string, rows: RiskRow[]): ReportBlock[] {
  const { target } = figures.autonomy;
  const bars = rows.map((row) => ({
    value: row.serious.value,
    low: row.serious.value,
    high: boundOf(row),
  }));
  return table(
    [title, 'Upper bound', 'Advice', 'Evidence'],
    rows.map((row) => [
      row.name,
      boundCell(row, target),
      adviceCell(row),
      joined(
        [
          citeSome(figures, row.examples),
          Boolean(row.reverted?.length) && rich`reverted: ${citeSome(figures, row.reverted ?? [])}`,
        ],
        '; ',
      ),
    ]),
    { label: 'PRs with a serious gap', unit: 'share', bars, target },
  );
}

function boundOf({ against, upper_bound }: RiskFigures): number {
  return against?.upper_bound ?? upper_bound;
}

function boundCell(row: RiskRow, target: number): Rich {
  const { serious, silent_approvals, rows } = row;
  // "5.0%" would not show on which side of the target it is.
  const digits = Math.abs(boundOf(row) - target) < 0.0005 ? 3 : 1;
  const doubted = doubtedIn(row) > 0 && rich`, ${doubtedIn(row)} more in doubt`;
  const silent = silent_approvals > 0 && rich`, ${rowsLink(silent_approvals, rows.silent)} silent`;
  return rich`${strong(percent(boundOf(row), digits))} ${aside(rich`(${linkedOutOf(serious, 'PR', rows)}${doubted}${silent})`)}`;
}

function adviceCell({ advice, clean_prs_needed }: RiskFigures): Rich {
  if (advice === 'candidate') return [badge('candidate', 'good')];
  const needed = aside(`(needs ${counted(clean_prs_needed, 'more clean PR')})`);
  return rich`${advice === 'keep-review' ? badge('keep review', 'bad') : 'too few to tell'} ${needed}`;
}

function revertBlocks({ figures, room }: ReportInput): ReportBlock[] {
  const { reverted } = figures.autonomy;
  if (!reverted?.total) return [];
  const shown = reverted.items.slice(0, room.rows);
  return [
    heading('Merged, and later reverted'),
    paragraph(
      'Each is in doubt, and counts against its paths. Only a revert that names its PR, title or commit is found, so these give no rate.',
    ),
    ...list(
      shown.map(
        (one) =>
          rich`${cite(figures, one)} ${one.title} ${aside(rich`(reverted by ${cite(figures, one.by)})`)}`,
      ),
    ),
    ...cutNote(shown.length, reverted.total, 'PRs'),
  ];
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
