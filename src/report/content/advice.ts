import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import type { Remedy } from '../../mine/remedy.js';
import { OTHER_ISSUES_READ } from '../../model/tracking-issue.js';
import { counted, excerpt } from '../../util/text.js';
import {
  cutNote,
  heading,
  note,
  paragraph,
  type ReportBlock,
  type ReportSection,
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
  rowsLink,
  sentences,
  strong,
} from '../rich-text.js';
import { NO_TOPIC } from '../row-query.js';
import { citeSome, firstFew, type ReportInput } from './citations.js';
import { REMEDIES } from './labels.js';
import { gapsWith, pullsWith } from './queries.js';
import { withSerious } from './serious.js';

type Tracking = TopicFigures['tracking'];

/** `suggest` drafts from two PRs, for someone who will read them. A report's advice takes more. */
export const FEWEST_TO_ADVISE = 4;
const MOST_REPOS = 5;
const MOST_ISSUES = 3;
const TITLE_LENGTH = 70;
const SUGGEST = code('reviewgap suggest');
export const ACTIONS: Record<Remedy, string> = {
  rule: 'A rule',
  check: 'A CI check',
  test: 'A test gate',
  're-review': 'A change to when the bot runs',
};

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
        rich`${SUGGEST} drafts these, citing their comments, and ${code('--topic')} takes an id from the table. With a model as its ${code('--judge')}, it writes each rule from the comments.`,
        uncategorised.prs > 1 &&
          rich`${code('reviewgap taxonomy propose')} looks for new topics among the ${rowsLink(uncategorised.per_pr.count, gapsWith({ topic: NO_TOPIC }), counted(uncategorised.per_pr.count, 'uncategorised gap'))}.`,
      ),
    ),
    table(
      ['Topic', 'What would help', 'Tracked?'],
      shown.map((topic) => [
        rich`${topic.title} ${aside(rich`(${topic.id}, ${rowsLink(topic.prs, pullsWith({ topic: topic.id }), pulls(topic.prs))})`)}`,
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
    causeBlocks(writing.figures),
  ]);
}

/** A gap whose category is only the default has no known cause, and so no remedy. */
function causeBlocks(figures: Figures): ReportBlock[] {
  const { diagnostic_categories, not_diagnosed } = figures;
  const chosen = diagnostic_categories.map(({ id, diagnosed, ...all }) => ({
    ...(diagnosed ?? all),
    name: code(id),
    remedy: REMEDIES[id],
    rows: gapsWith({ category: id, diagnosed: diagnosed && true }),
  }));
  const unknown = not_diagnosed && {
    ...not_diagnosed,
    name: 'not diagnosed',
    remedy: 'Nothing in these comments shows a cause. A model judge or a correction can give one.',
    rows: gapsWith({ diagnosed: false }),
  };
  const causes = [
    ...chosen.sort((a, b) => b.share.count - a.share.count),
    ...(unknown ? [unknown] : []),
  ].filter(({ share }) => share.count > 0);
  return [
    heading('Likely causes'),
    ...table(
      ['Diagnostic category', 'Share of gaps', 'Remedy', 'Comments'],
      causes.map(({ name, share, serious, remedy, examples, rows }) => [
        name,
        withSerious(shareCell(share, { count: rows, of: gapsWith() }), serious, rows),
        remedy,
        citeSome(figures, examples),
      ]),
      { label: 'Share of gaps', unit: 'share', bars: causes.map(({ share }) => share) },
    ),
  ];
}

function helpCell(topic: TopicFigures): Rich {
  const { draft } = topic;
  if (draft && draft.prs >= FEWEST_TO_ADVISE) {
    return rich`${strong(`${ACTIONS[draft.remedy]}.`)} ${quote(draft.advice)}`;
  }
  if ((topic.prs_since_fix ?? topic.prs) >= 2) {
    return rich`Nothing yet: fewer than ${FEWEST_TO_ADVISE} PRs have clear misses of one kind.`;
  }
  if (topic.prs_since_fix === null) {
    return rich`It has not recurred. Read ${link('the comment', topic.examples[0]?.url ?? null)}.`;
  }
  return rich`Nothing more for now: ${pulls(topic.prs_since_fix)} since its fix.`;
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
