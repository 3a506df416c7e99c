import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import { OTHER_ISSUES_READ } from '../../model/tracking-issue.js';
import { type Remedy, remedyFor, TEST_ADVICE } from '../../suggest/remedy.js';
import { counted, excerpt } from '../../util/text.js';
import {
  cutNote,
  heading,
  note,
  paragraph,
  type ReportSection,
  type SummaryAnswer,
  section,
  table,
} from '../document.js';
import { pulls, shareCell } from '../numbers.js';
import {
  aside,
  badge,
  code,
  link,
  quote,
  type Rich,
  rich,
  sentences,
  strong,
} from '../rich-text.js';
import { citeSome, firstFew, type ReportInput } from './citations.js';
import { livePulls, recurringTopics } from './gaps.js';
import { REMEDIES } from './labels.js';

type Tracking = TopicFigures['tracking'];

const ANSWER_LENGTH = 220;
const MOST_REPOS = 5;
const MOST_ISSUES = 3;
const TITLE_LENGTH = 70;
const SUGGEST = code('reviewgap suggest');

export function adviceAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
  const recurring = recurringTopics(figures);
  const [topic] = recurring;
  if (!topic) {
    const detail = rich`A rule is worth writing once a topic recurs.`;
    return { section: 'advice', answer: 'Nothing yet.', detail };
  }
  const { action, text } = helpFor(topic);
  const taught = recurring.find((one) => remedyOf(one) === 'rule');
  return {
    section: 'advice',
    answer: `${action} for “${topic.title}”.`,
    detail: sentences(
      quote(excerpt(text, ANSWER_LENGTH)),
      taught !== undefined && taught !== topic && `Then a rule for “${taught.title}”.`,
      rich`${SUGGEST} has the drafts.`,
    ),
  };
}

export function adviceSection(writing: ReportInput): ReportSection | null {
  const { topics, diagnostic_categories: categories, uncategorised, tracking } = writing.figures;
  if (categories.length === 0) return null;
  const shown = topics.slice(0, writing.room.rows);
  const unlabelled = tracking?.unlabelled ?? [];
  const hasNoTrackers =
    unlabelled.length > 0 &&
    unlabelled.length === tracking?.searched.length &&
    topics.every((topic) => topic.tracking.status !== 'novel');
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
        trackingCell(topic.tracking, hasNoTrackers),
      ]),
    ),
    cutNote(shown.length, topics.length, 'topics'),
    tracking !== null &&
      tracking.searched.length > unlabelled.length &&
      note(
        rich`Issues labelled ${code(tracking.label)} were searched in ${counted(tracking.searched.length, 'repository', 'repositories')}. Their evidence counts are history, not a rate.`,
      ),
    tracking !== null &&
      unlabelled.length > 0 &&
      note(
        sentences(
          rich`No issue has the label ${code(tracking.label)} in ${firstFew(
            unlabelled.map((repo) => [repo]),
            MOST_REPOS,
            unlabelled.length,
          )}, so up to ${OTHER_ISSUES_READ} of the latest other issues there were searched for a possible match.`,
          hasNoTrackers &&
            rich`Without tracking issues, no topic can be called novel. If you use another label, set ${code('trackingLabel')}.`,
        ),
      ),
    isUnsearched &&
      !hasNoTrackers &&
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
  const { action, text } = helpFor(topic);
  if (livePulls(topic) >= 2) return rich`${strong(`${action}.`)} ${quote(text)}`;
  if (topic.prs_since_fix === null) {
    return rich`It has not recurred. Read ${link('the comment', topic.examples[0]?.url ?? null)}.`;
  }
  return rich`Nothing more for now: ${pulls(topic.prs_since_fix)} since its fix.`;
}

/** The remedy that `suggest` drafts for the commonest of a topic's gaps. */
function remedyOf({ per_pr, not_seen, diagnostic_category }: TopicFigures): Remedy {
  const kind = not_seen > per_pr.count / 2 ? 'not-seen' : 'missed';
  return remedyFor({ kind, diagnostic_category });
}

function helpFor(topic: TopicFigures): { action: string; text: string } {
  const { diagnostic_category: category, rule, check } = topic;
  switch (remedyOf(topic)) {
    case 'check':
      return { action: 'A CI check', text: check ?? 'A tool finds these better than a prompt.' };
    case 'test':
      return { action: 'A test gate', text: TEST_ADVICE };
    case 're-review':
      return {
        action: 'A review of every push',
        text: 'Most of these gaps are on commits that no bot saw.',
      };
    case 'rule':
      return {
        action: category === 'insufficient-repo-documentation' ? 'A written convention' : 'A rule',
        text: rule ?? REMEDIES[category],
      };
  }
}

function trackingCell(
  { status, issues, recurs_after_close: recurs }: Tracking,
  hasNoTrackers: boolean,
): Rich {
  if (status === 'not-searched') return [hasNoTrackers ? 'no tracking issues' : 'not searched'];
  if (status === 'novel') return [badge('novel')];
  return sentences(
    badge(status === 'known' ? 'known' : 'possible match'),
    ...issues.slice(0, MOST_ISSUES).map((issue) => issueText(issue, status !== 'known')),
    recurs > 0 && badge(`${counted(recurs, 'gap')} since it closed`, 'bad'),
  );
}

/** A possible match comes with its title, by which a reader can tell whether it is one. */
function issueText(issue: Tracking['issues'][number], isGuess: boolean): Rich {
  const { ref, url, title, state, evidence } = issue;
  const named = isGuess && title !== null && ` “${excerpt(title, TITLE_LENGTH)}”`;
  const history =
    evidence.count > 0
      ? `, ${counted(evidence.count, 'evidence issue')} up to ${evidence.last?.slice(0, 10)}`
      : '';
  return rich`${link(ref, url)}${named} ${aside(`(${state === 'unknown' ? 'state unknown' : state}${history})`)}`;
}
