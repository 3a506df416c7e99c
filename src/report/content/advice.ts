import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import { counted, excerpt } from '../../util/text.js';
import {
  type Answer,
  cutNote,
  heading,
  note,
  paragraph,
  type Section,
  section,
  table,
} from '../document.js';
import { pulls, shareCell } from '../numbers.js';
import {
  aside,
  badge,
  code,
  joined,
  link,
  quote,
  type Rich,
  rich,
  sentences,
  strong,
} from '../rich-text.js';
import { citeSome, type Writing } from './citations.js';
import { livePulls, recurringTopics } from './gaps.js';
import { REMEDIES } from './labels.js';

type Tracking = TopicFigures['tracking'];

const ANSWER_LENGTH = 220;
const MOST_ISSUES = 3;
const SUGGEST = code('reviewgap suggest');

export function adviceAnswer(figures: Figures): Omit<Answer, 'question'> {
  const [topic] = recurringTopics(figures);
  if (!topic) {
    const detail = rich`A rule is worth writing once a topic recurs.`;
    return { section: 'advice', answer: 'Nothing yet.', detail };
  }
  const { action, text } = remedyFor(topic);
  return {
    section: 'advice',
    answer: `${action} for “${topic.title}”.`,
    detail: rich`${quote(excerpt(text, ANSWER_LENGTH))} ${SUGGEST} drafts the rest.`,
  };
}

export function adviceSection(writing: Writing): Section | null {
  const { topics, diagnostic_categories: categories, uncategorised, tracking } = writing.figures;
  if (categories.length === 0) return null;
  const shown = topics.slice(0, writing.room.rows);
  const isUnsearched = shown.some((topic) => topic.tracking.status === 'not-searched');
  return section('advice', 'What to change', [
    paragraph(
      sentences(
        rich`${SUGGEST} turns recurring topics into draft rules that cite their comments.`,
        uncategorised.prs > 1 &&
          rich`${code('reviewgap taxonomy propose')} looks for new topics among the ${counted(uncategorised.per_pr.count, 'uncategorised gap')}.`,
      ),
    ),
    table(
      ['Topic', 'What would help', 'Tracked?'],
      shown.map((topic) => [
        rich`${topic.title} ${aside(`(${topic.id}, ${pulls(topic.prs)})`)}`,
        helpCell(topic),
        trackingCell(topic.tracking),
      ]),
    ),
    cutNote(shown.length, topics.length, 'topics'),
    tracking !== null &&
      tracking.searched.length > 0 &&
      note(
        rich`Issues labelled ${code(tracking.label)} were searched in ${counted(tracking.searched.length, 'repository', 'repositories')}. Their evidence counts are history, not a rate.`,
      ),
    isUnsearched &&
      note(
        '"Not searched" does not mean novel: tracking issues were not read in every repository.',
      ),
    heading('Likely causes'),
    table(
      ['Diagnostic category', 'Share of gaps', 'Remedy', 'Comments'],
      categories.map(({ id, share, examples }) => [
        code(id),
        shareCell(share),
        REMEDIES[id],
        citeSome(writing.figures, examples),
      ]),
      { label: 'Share of gaps', unit: 'share', bars: categories.map(({ share }) => share) },
    ),
  ]);
}

function helpCell(topic: TopicFigures): Rich {
  const { action, text } = remedyFor(topic);
  if (livePulls(topic) >= 2) return rich`${strong(`${action}.`)} ${quote(text)}`;
  if (topic.prs_since_fix === null) {
    return rich`It has not recurred. Read ${link('the comment', topic.examples[0]?.url ?? null)}.`;
  }
  return rich`Nothing more for now: ${pulls(topic.prs_since_fix)} since its fix.`;
}

/** A missing gate wants a check, and no rule helps a bot with code that it never saw. */
function remedyFor({ per_pr, not_seen, diagnostic_category, rule, check }: TopicFigures) {
  if (diagnostic_category === 'missing-ci-gate') {
    return { action: 'A CI check', text: check ?? 'A tool finds these better than a prompt.' };
  }
  if (not_seen > per_pr.count / 2) {
    const text = 'Most of these gaps are on commits that no bot saw.';
    return { action: 'A review of every push', text };
  }
  if (diagnostic_category === 'insufficient-repo-documentation') {
    return { action: 'A written convention', text: rule ?? REMEDIES[diagnostic_category] };
  }
  return { action: 'A rule', text: rule ?? REMEDIES[diagnostic_category] };
}

function trackingCell({ status, issues, recurs_after_close: recurs }: Tracking): Rich {
  if (status === 'not-searched') return ['not searched'];
  if (status === 'novel') return [badge('novel')];
  return sentences(
    badge(status === 'known' ? 'known' : 'possible match'),
    joined(issues.slice(0, MOST_ISSUES).map(issueText), ' '),
    recurs > 0 && badge(`${counted(recurs, 'gap')} since it closed`, 'bad'),
  );
}

function issueText({ ref, url, state, evidence }: Tracking['issues'][number]): Rich {
  const history =
    evidence.count > 0
      ? `, ${counted(evidence.count, 'evidence issue')} up to ${evidence.last?.slice(0, 10)}`
      : '';
  return rich`${link(ref, url)} ${aside(`(${state === 'unknown' ? 'state unknown' : state}${history})`)}`;
}
