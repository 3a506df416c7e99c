import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import {
  cutNote,
  fold,
  heading,
  note,
  paragraph,
  present,
  type ReportSection,
  type SummaryAnswer,
  section,
  table,
} from '../document.js';
import { linkedBreakdown, linkedMeanText, meanCell, pulls, shareCell } from '../numbers.js';
import { joined, type RichPart, rich, rowsLink, sentences, strong } from '../rich-text.js';
import { NO_TOPIC } from '../row-query.js';
import { citeSome, quotesOf, type ReportInput } from './citations.js';
import { NEEDS_BOTH, SEVERITY_LABELS, STATUS_LABELS } from './labels.js';
import { findingsWith, gapRateRows, gapsWith, overlapRows, pullsWith } from './queries.js';

/** The topics on two PRs or more. One that has been fixed counts only its PRs since. */
export function recurringTopics({ topics }: Figures): TopicFigures[] {
  return topics
    .filter((topic) => livePulls(topic) >= 2)
    .sort((a, b) => livePulls(b) - livePulls(a));
}

export function livePulls({ prs, prs_since_fix }: TopicFigures): number {
  return prs_since_fix ?? prs;
}

/** "11 PRs", leading to them. */
export function livePullsLink({ trend }: Figures, topic: TopicFigures): RichPart {
  const fix = topic.prs_since_fix === null ? null : trend.fixes.find(({ id }) => id === topic.id);
  const query = pullsWith({ topic: topic.id, since: fix?.fixed_on });
  return rowsLink(livePulls(topic), query, pulls(livePulls(topic)));
}

export function gapsAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
  const { count, of } = figures.gaps.per_pr;
  const [first, ...next] = recurringTopics(figures).slice(0, 3);
  const answer = (text: string, detail: SummaryAnswer['detail']) => ({
    section: 'gaps',
    answer: text,
    detail,
  });
  if (of === 0) return answer('No data.', [NEEDS_BOTH]);
  if (count === 0)
    return answer(
      'No gaps so far.',
      rich`People added nothing on ${rowsLink(of, pullsWith({ stage: 'compared' }), pulls(of))}.`,
    );
  const [most] = figures.topics;
  const fixed =
    most !== undefined &&
    most !== first &&
    livePulls(most) < most.prs &&
    rich`${most.title} led until its fix, with ${livePullsLink(figures, most)} since.`;
  if (!first) {
    const detail = `No ${fixed ? 'other ' : ''}topic has gaps on more than one PR.`;
    return answer('Nothing recurs yet.', sentences(detail, fixed));
  }
  const onPulls = (topic: TopicFigures) =>
    rich`on ${livePullsLink(figures, topic)}${livePulls(topic) < topic.prs && ' since its fix'}`;
  return answer(
    `${first.title}.`,
    sentences(
      rich`It came up ${onPulls(first)}.`,
      first.tracking.recurs_after_close > 0 && strong('It recurs, though its issue is closed.'),
      next.length > 0 &&
        rich`Next: ${joined(
          next.map((topic) => rich`${topic.title} ${onPulls(topic)}`),
          '; ',
        )}.`,
      fixed,
    ),
  );
}

export function gapsSection(writing: ReportInput): ReportSection | null {
  const { gaps, topics, uncategorised } = writing.figures;
  if (gaps.per_pr.of === 0) return null;
  const shown = topics.slice(0, writing.room.rows);
  const rest = { title: 'Uncategorised', definition: 'These fit no topic.', ...uncategorised };
  const quoted = [...shown.slice(0, writing.room.rows / 2), ...(rest.prs > 0 ? [rest] : [])];
  return section('gaps', 'What people caught', [
    paragraph(
      sentences(
        'A gap is a finding that a person raised and no bot did, or that a bot rated far too low.',
        gaps.per_pr.count > 0
          ? 'Topics are ranked by how many PRs they came up on.'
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
        meanCell(topic.per_pr, gapRateRows({ topic: topic.id })),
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
        rich`${strong('Uncategorised')} gaps fit no topic. Per PR they come to ${linkedMeanText(rest.per_pr, gapRateRows({ topic: NO_TOPIC }))}; see ${citeSome(writing.figures, rest.examples)}.`,
      ),
    fold(
      'What people wrote, by topic',
      quoted.flatMap(({ title, definition, examples }) => [
        heading(title),
        note(definition),
        quotesOf(writing, examples),
      ]),
    ),
    gaps.per_pr.count + gaps.overlap.count > 0 && measures(writing.figures),
  ]);
}

function measures({ gaps }: Figures) {
  return [
    heading('Other ways to count'),
    ...table(
      ['Measure', 'Figure'],
      present<RichPart[]>([
        ['Gaps per PR that both reviewed: the lead figure', meanCell(gaps.per_pr, gapRateRows())],
        gaps.by_kind['not-seen'] > 0 && [
          'Without those on code that no bot saw',
          meanCell(gaps.per_pr_without_not_seen, gapRateRows({ not: { status: 'not-seen' } })),
        ],
        gaps.unclear > 0 && [
          'Without those that the judge found unclear',
          meanCell(gaps.per_pr_without_unclear, gapRateRows({ unclear: false })),
        ],
        [
          'Without silent approvals: per conclusive PR',
          meanCell(gaps.per_conclusive_pr, {
            count: gapsWith(),
            of: pullsWith({ stage: 'conclusive' }),
          }),
        ],
        [
          'PRs with any gap',
          shareCell(gaps.prs_with_gap, { ...gapRateRows(), count: pullsWith({ status: 'gap' }) }),
        ],
        ["People's findings that a bot raised too", shareCell(gaps.overlap, overlapRows())],
        [
          'Gaps by kind',
          linkedBreakdown(gaps.by_kind, STATUS_LABELS, (status) => gapsWith({ status })),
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
