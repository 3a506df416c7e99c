import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import { counted } from '../../util/text.js';
import {
  cutNote,
  fold,
  heading,
  note,
  paragraph,
  present,
  type ReportSection,
  section,
  table,
} from '../document.js';
import { linkedBreakdown, shareCell } from '../numbers.js';
import { type RichPart, rich, rowsLink, sentences, strong } from '../rich-text.js';
import { NO_TOPIC, type RowQuery } from '../row-query.js';
import { botWords } from './bot-words.js';
import { citeSome, quotesOf, type ReportInput } from './citations.js';
import { SEVERITY_LABELS, STATUS_LABELS } from './labels.js';
import { findingsWith, gapRateRows, gapsWith, overlapRows, pullsWith } from './queries.js';
import { gapsCell, seriousCount, withSerious } from './serious.js';

export function gapsSection(writing: ReportInput): ReportSection | null {
  const { gaps, topics, uncategorised } = writing.figures;
  if (gaps.per_pr.of === 0) return null;
  const seriousPulls = ({ serious }: TopicFigures) => serious?.prs ?? 0;
  const shown = topics
    .toSorted((a, b) => seriousPulls(b) - seriousPulls(a))
    .slice(0, writing.room.rows);
  const rest = { title: 'Uncategorised', definition: 'These fit no topic.', ...uncategorised };
  const quoted = [...shown.slice(0, writing.room.rows / 2), ...(rest.prs > 0 ? [rest] : [])];
  return section('gaps', 'What people caught', [
    paragraph(
      sentences(
        `A gap is a finding that a person raised and ${botWords(writing.figures).none} did, or that a bot rated far too low.`,
        gaps.serious !== undefined && 'It is serious if leaving it would harm users or callers.',
        gaps.per_pr.count > 0
          ? `Topics are ranked by how many PRs they came up on${gaps.serious ? ', those with serious gaps first' : ''}.`
          : 'This period has none.',
      ),
    ),
    table(
      [
        'Topic',
        'Gaps per PR',
        'PRs',
        gaps.by_kind['not-seen'] > 0 ? 'Not seen' : null,
        gaps.unclear > 0 ? 'Unclear' : null,
        'Comments',
      ],
      shown.map((topic) => [
        topic.title,
        gapsCell(topic.per_pr, topic.serious?.per_pr.count, gapRateRows({ topic: topic.id })),
        rowsLink(topic.prs, pullsWith({ topic: topic.id })),
        rowsLink(topic.not_seen, gapsWith({ topic: topic.id, status: 'not-seen' })),
        rowsLink(topic.unclear, gapsWith({ topic: topic.id, unclear: true })),
        citeSome(writing.figures, topic.examples),
      ]),
      {
        label: 'Gaps per PR',
        unit: 'number',
        bars: shown.map(({ per_pr }) => per_pr),
      },
    ),
    cutNote(shown.length, topics.length, 'topics'),
    rest.prs > 0 &&
      paragraph(
        rich`${strong('Uncategorised')} gaps fit no topic. Per PR they come to ${gapsCell(rest.per_pr, rest.serious?.per_pr.count, gapRateRows({ topic: NO_TOPIC }))}; see ${citeSome(writing.figures, rest.examples)}.`,
      ),
    fold(
      'What people wrote, by topic',
      quoted.flatMap(({ title, definition, examples, serious }) => [
        heading(title),
        note(definition),
        quotesOf(writing, [
          ...(serious?.examples ?? []),
          ...examples.filter((one) => !one.serious),
        ]),
      ]),
    ),
    timingBlocks(writing.figures),
    gaps.per_pr.count + gaps.overlap.count > 0 && measures(writing.figures),
  ]);
}

/** A bot that was called late needs another remedy than one that is not run again after a push. */
function timingBlocks(figures: Figures) {
  const { not_seen: unseen, before_first_review: early = 0, serious } = figures.gaps;
  if (!unseen || early + unseen.pushed_after + unseen.unknown === 0) return [];
  const { none } = botWords(figures);
  const some = (count: number, grave: number | undefined, rows: RowQuery) =>
    rich`${rowsLink(count, rows, counted(count, 'gap'))} (${seriousCount(grave ?? 0, rows)})`;
  const notSeen = (filters: Parameters<typeof gapsWith>[0]) =>
    gapsWith({ ...filters, status: 'not-seen' });
  const own = serious?.not_seen;
  return [
    heading('Was the bot there in time?'),
    paragraph(
      sentences(
        early > 0 &&
          rich`People raised ${some(early, serious?.before_first_review, gapsWith({ before_bot: true }))} when ${none} had yet reviewed the PR${unseen.called_late > 0 && rich`, ${rowsLink(unseen.called_late, notSeen({ before_bot: true }))} of them on code that ${none} went on to see`}. There the bot was called late: call it when the PR opens.`,
        unseen.pushed_after > 0 &&
          rich`After a bot's first review, people raised ${some(unseen.pushed_after, own?.pushed_after, notSeen({ before_bot: false }))} on commits that ${none} reviewed. For those, run it on every push.`,
        unseen.unknown > 0 &&
          rich`For ${some(unseen.unknown, own?.unknown, notSeen({ not: { before_bot: [true, false] } }))} on code that ${none} saw, the time of the first review is lost.`,
      ),
    ),
  ];
}

function measures(figures: Figures) {
  const { gaps } = figures;
  const { serious } = gaps;
  return [
    heading('Other ways to count'),
    ...table(
      ['Measure', 'Figure'],
      present<RichPart[]>([
        [
          'Gaps per PR that both reviewed: the lead figure',
          gapsCell(gaps.per_pr, serious?.per_pr.count, gapRateRows()),
        ],
        serious !== undefined && [
          'Serious gaps alone',
          gapsCell(serious.per_pr, undefined, gapRateRows({ serious: true })),
        ],
        gaps.by_kind['not-seen'] > 0 && [
          `Without those on code that ${botWords(figures).none} saw`,
          gapsCell(
            gaps.per_pr_without_not_seen,
            serious?.per_pr_without_not_seen.count,
            gapRateRows({ not: { status: 'not-seen' } }),
          ),
        ],
        gaps.unclear > 0 && [
          'Without those that the judge found unclear',
          gapsCell(
            gaps.per_pr_without_unclear,
            serious?.per_pr_without_unclear.count,
            gapRateRows({ unclear: false }),
          ),
        ],
        [
          'Without silent approvals: per conclusive PR',
          gapsCell(gaps.per_conclusive_pr, serious?.per_conclusive_pr.count, {
            count: gapsWith(),
            of: pullsWith({ stage: 'conclusive' }),
          }),
        ],
        [
          'PRs with any gap',
          withSerious(
            shareCell(gaps.prs_with_gap, { ...gapRateRows(), count: pullsWith({ status: 'gap' }) }),
            serious?.prs_with_gap.count,
            pullsWith(),
          ),
        ],
        ["People's findings that a bot raised too", shareCell(gaps.overlap, overlapRows())],
        [
          'Gaps by kind',
          linkedBreakdown(gaps.by_kind, STATUS_LABELS, (status) => gapsWith({ status })),
        ],
        serious !== undefined && [
          'Serious gaps by kind',
          linkedBreakdown(serious.by_kind, STATUS_LABELS, (status) =>
            gapsWith({ status, serious: true }),
          ),
        ],
        [
          'Gaps by severity',
          linkedBreakdown(gaps.by_severity, SEVERITY_LABELS, (severity) => gapsWith({ severity })),
        ],
      ]),
    ),
    note(
      sentences(
        "People rarely repeat what a bot has said, so the share that a bot raised too is not the bot's recall.",
        gaps.overlap.count > 0 &&
          rich`A bot was first with ${rowsLink(gaps.bot_first, findingsWith({ bot_first: true }))} of those ${rowsLink(gaps.overlap.count, overlapRows().count)}.`,
      ),
    ),
  ];
}
