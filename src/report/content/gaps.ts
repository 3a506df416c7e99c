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
  type SummaryAnswer,
  section,
  table,
} from '../document.js';
import { linkedBreakdown, linkedOutOf, pulls, shareCell } from '../numbers.js';
import {
  joined,
  listed,
  type Rich,
  type RichPart,
  rich,
  rowsLink,
  sentences,
  strong,
} from '../rich-text.js';
import { NO_TOPIC } from '../row-query.js';
import { citeSome, quotesOf, type ReportInput } from './citations.js';
import { NEEDS_BOTH, SEVERITY_LABELS, STATUS_LABELS } from './labels.js';
import { findingsWith, gapRateRows, gapsWith, overlapRows, pullsWith } from './queries.js';
import { gapsCell, withSerious } from './serious.js';

/** With fewer PRs since a fix, the whole period says more about a topic than they do. */
const FEWEST_SINCE_FIX = 5;
const NAMED = 3;

/** The topics on two PRs or more, those on the greatest share of PRs first. */
export function recurringTopics({ topics }: Figures): TopicFigures[] {
  return topics
    .filter((topic) => standingOf(topic).count >= 2)
    .sort((a, b) => shareOf(standingOf(b)) - shareOf(standingOf(a)));
}

/** The topics that still have serious gaps, those on the greatest share of PRs first. */
export function seriousTopics({ topics }: Figures): TopicFigures[] {
  return topics
    .filter((topic) => standingOf(topic, true).count > 0)
    .sort((a, b) => shareOf(standingOf(b, true)) - shareOf(standingOf(a, true)));
}

/**
 * On how many of how many PRs a topic came up, or with `serious` its serious gaps. A fixed topic
 * counts only the PRs since its fix, so topics are compared by their shares and not their counts.
 */
export function standingOf(topic: TopicFigures, serious = false) {
  const { since_fix: since, per_pr } = topic;
  if (since && since.prs.of >= FEWEST_SINCE_FIX) {
    const { count, of } = serious ? since.serious_prs : since.prs;
    return { count, of, isSinceFix: true };
  }
  return {
    count: serious ? (topic.serious?.prs ?? 0) : topic.prs,
    of: per_pr.of,
    isSinceFix: false,
  };
}

function shareOf({ count, of }: { count: number; of: number }): number {
  return count / of;
}

/** "on 11 of 40 PRs", leading to them. */
export function standingText({ trend }: Figures, topic: TopicFigures, serious = false): Rich {
  const standing = standingOf(topic, serious);
  const since = standing.isSinceFix
    ? trend.fixes.find(({ id }) => id === topic.id)?.fixed_on
    : undefined;
  const rows = {
    count: pullsWith({ topic: topic.id, since, serious: serious || undefined }),
    of: pullsWith({ stage: 'compared', since }),
  };
  return rich`on ${linkedOutOf(standing, 'PR', rows)}${standing.isSinceFix && ' since its fix'}`;
}

export function livePulls({ prs, prs_since_fix }: TopicFigures): number {
  return prs_since_fix ?? prs;
}

export function gapsAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
  const { count, of } = figures.gaps.per_pr;
  const [first, ...next] = recurringTopics(figures).slice(0, NAMED);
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
    standingOf(most).isSinceFix &&
    rich`${most.title} used to lead, and came up ${standingText(figures, most)}.`;
  const serious = figures.gaps.serious?.per_pr.count;
  if (serious) {
    const commonest =
      first &&
      rich`Counting minor gaps too, the commonest topic is ${first.title}, ${standingText(figures, first)}.`;
    const { text, detail } = seriousAnswer(figures, serious);
    return answer(text, sentences(detail, commonest ?? null, fixed));
  }
  const noneSerious = serious === 0 && 'No gap was judged serious.';
  if (!first) {
    const detail = `No ${fixed ? 'other ' : ''}topic has gaps on more than one PR.`;
    return answer('Nothing recurs yet.', sentences(detail, fixed, noneSerious));
  }
  return answer(
    `${first.title}.`,
    sentences(
      rich`It came up ${standingText(figures, first)}.`,
      recursThoughClosed(first),
      nextTopics(figures, next),
      fixed,
      noneSerious,
    ),
  );
}

function seriousAnswer(figures: Figures, count: number): { text: string; detail: Rich } {
  const [first, ...next] = seriousTopics(figures).slice(0, NAMED);
  const loose = figures.uncategorised.serious?.per_pr.count ?? 0;
  const total = sentences(
    rich`${rowsLink(count, gapsWith({ serious: true }))} of ${counted(figures.gaps.per_pr.count, 'gap')} ${count === 1 ? 'is' : 'are'} serious${
      loose > 0 &&
      rich`, of which ${rowsLink(loose, gapsWith({ topic: NO_TOPIC, serious: true }))} ${loose === 1 ? 'fits' : 'fit'} no topic`
    }.`,
  );
  if (!first) return { text: 'Serious gaps, with no topic in common.', detail: total };
  if (standingOf(first, true).count < 2) {
    const titles = listed(
      [first, ...next].map(({ title }) => title),
      seriousTopics(figures).length,
    );
    return {
      text: 'Serious gaps, with no topic in common.',
      detail: sentences(total, rich`On one PR each: ${titles}.`),
    };
  }
  return {
    text: `${first.title}.`,
    detail: sentences(
      rich`It has serious gaps ${standingText(figures, first, true)}.`,
      recursThoughClosed(first),
      nextTopics(figures, next, true),
      total,
    ),
  };
}

function recursThoughClosed({ tracking }: TopicFigures): RichPart {
  return tracking.recurs_after_close > 0 && strong('It recurs, though its issue is closed.');
}

function nextTopics(figures: Figures, topics: TopicFigures[], serious = false): RichPart {
  const each = topics.map((topic) => rich`${topic.title} ${standingText(figures, topic, serious)}`);
  return each.length > 0 && rich`Next: ${joined(each, '; ')}.`;
}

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
        'A gap is a finding that a person raised and no bot did, or that a bot rated far too low.',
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
    timingBlocks(gaps),
    gaps.per_pr.count + gaps.overlap.count > 0 && measures(writing.figures),
  ]);
}

/** A bot that was called late needs another remedy than one that is not run again after a push. */
function timingBlocks({
  not_seen: unseen,
  before_first_review: early = 0,
  serious,
}: Figures['gaps']) {
  if (!unseen || early + unseen.pushed_after + unseen.unknown === 0) return [];
  const some = (count: number, grave = 0) => `${counted(count, 'gap')} (${grave} serious)`;
  const own = serious?.not_seen;
  return [
    heading('Was the bot there in time?'),
    paragraph(
      sentences(
        early > 0 &&
          `People raised ${some(early, serious?.before_first_review)} before any bot first reviewed the PR${unseen.called_late > 0 ? `, ${unseen.called_late} of them on code that no bot went on to see` : ''}. There the bot was called late: call it when the PR opens.`,
        unseen.pushed_after > 0 &&
          `After a bot's first review, people raised ${some(unseen.pushed_after, own?.pushed_after)} on commits that no bot reviewed. For those, run it on every push.`,
        unseen.unknown > 0 &&
          `For ${some(unseen.unknown, own?.unknown)} on code that no bot saw, the time of the first review is lost.`,
      ),
    ),
  ];
}

function measures({ gaps }: Figures) {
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
          'Without those on code that no bot saw',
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
