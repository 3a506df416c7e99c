import type { Figures } from '../../mine/figures/figures.js';
import type { GapGroup, TopicFigures } from '../../mine/figures/gaps.js';
import { counted } from '../../util/text.js';
import {
  type Answer,
  cutNote,
  fold,
  heading,
  note,
  paragraph,
  type Section,
  section,
  table,
} from '../document.js';
import { breakdown, meanCell, pulls, shareCell } from '../numbers.js';
import { link, listed, rich, sentences } from '../rich-text.js';
import { citeSome, quotesOf, type Writing } from './citations.js';
import { SEVERITY_LABELS, STATUS_LABELS } from './labels.js';

type Ranked = GapGroup & Pick<TopicFigures, 'title' | 'definition'>;

export function recurringTopics({ topics }: Figures): TopicFigures[] {
  return topics.filter(({ prs }) => prs >= 2);
}

export function gapsAnswer(figures: Figures): Omit<Answer, 'question'> {
  const { count, of } = figures.gaps.per_pr;
  const top = recurringTopics(figures).slice(0, 3);
  const [first] = top;
  const answer = (text: string, detail: Answer['detail']) => ({
    section: 'gaps',
    answer: text,
    detail,
  });
  if (of === 0)
    return answer('No data.', rich`That takes PRs that a person and a bot both review.`);
  if (count === 0) return answer('No gaps so far.', rich`People added nothing on ${pulls(of)}.`);
  if (!first) {
    const detail = rich`No topic has gaps on more than one PR, among ${counted(count, 'gap')}.`;
    return answer('Nothing recurs yet.', detail);
  }
  const named = top.map(
    ({ title, prs, examples }) => rich`${link(title, examples[0]?.url ?? null)} on ${pulls(prs)}`,
  );
  const isTied = top[1]?.prs === first.prs;
  return answer(
    `${first.title}${isTied ? ', among others' : ''}.`,
    rich`${listed(named)}, of the ${of} compared.`,
  );
}

export function gapsSection(writing: Writing): Section {
  const { gaps, topics, uncategorised } = writing.figures;
  const shown: Ranked[] = topics.slice(0, writing.room.rows);
  const rest = { title: 'Uncategorised', definition: 'These fit no topic.', ...uncategorised };
  const ranked = uncategorised.prs > 0 ? [...shown, rest] : shown;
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
      ['Topic', 'Gaps per PR', 'PRs', 'Not seen', 'Unclear', 'Comments'],
      ranked.map((topic) => [
        topic.title,
        meanCell(topic.per_pr),
        topic.prs,
        topic.not_seen,
        topic.unclear,
        citeSome({ ...writing, room: { rows: 0, examples: 2 } }, topic.examples),
      ]),
      {
        label: 'Gaps per PR',
        unit: 'number',
        bars: ranked.map((topic) => ({ ...topic.per_pr, muted: topic === rest })),
      },
    ),
    cutNote(shown.length, topics.length, 'topics'),
    fold(
      'What people wrote, by topic',
      ranked.flatMap(({ title, definition, examples }) => [
        heading(title),
        note(definition),
        quotesOf(writing, examples),
      ]),
    ),
    gaps.per_pr.of > 0 && measures(writing.figures),
  ]);
}

function measures({ gaps }: Figures) {
  return [
    heading('Other ways to count'),
    ...table(
      ['Measure', 'Figure'],
      [
        ['Gaps per PR that both reviewed: the lead figure', meanCell(gaps.per_pr)],
        ['Without those on code that no bot saw', meanCell(gaps.per_pr_without_not_seen)],
        ['Without those that the judge found unclear', meanCell(gaps.per_pr_without_unclear)],
        ['Without silent approvals: per conclusive PR', meanCell(gaps.per_conclusive_pr)],
        ['PRs with any gap', shareCell(gaps.prs_with_gap)],
        ["People's findings that a bot raised too", shareCell(gaps.overlap)],
        ['Gaps by kind', breakdown(gaps.by_kind, STATUS_LABELS)],
        ['Gaps by severity', breakdown(gaps.by_severity, SEVERITY_LABELS)],
      ],
    ),
    note(
      sentences(
        "People rarely repeat what a bot has said, so the share that a bot raised too is not the bot's recall.",
        gaps.overlap.count > 0 &&
          rich`A bot was first with ${gaps.bot_first} of those ${gaps.overlap.count}.`,
      ),
    ),
  ];
}
