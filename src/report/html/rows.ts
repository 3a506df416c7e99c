import type { Figures } from '../../mine/figures/figures.js';
import type {
  ListedAudit,
  ListedBotFinding,
  ListedFinding,
  ListedStruckOut,
} from '../../mine/figures/rows.js';
import { counted } from '../../util/text.js';
import { botName, cite, placeOf } from '../content/citations.js';
import { STATUS_LABELS } from '../content/labels.js';
import {
  badge,
  joined,
  type Rich,
  type RichPart,
  rich,
  rowsLink,
  sentences,
  type Tone,
} from '../rich-text.js';
import { NO_TOPIC } from '../row-query.js';
import { botEvidence, findingEvidence, type RowEvidence } from './evidence.js';
import {
  OUTCOME_LABELS,
  pullValues,
  REASON_LABELS,
  type RowValues,
  statusValues,
} from './filters.js';

/** One row of a list, of whatever kind. */
export interface PageRow {
  /** Of the finding, as its audit has it. */
  id: string | null;
  values: RowValues;
  /** The start of the comment, which opens to `evidence`. */
  text: string | null;
  evidence: RowEvidence | null;
  /** The PR and the file. Search reads it. */
  where: Rich;
  /** Badges, and under them a few lines of facts. */
  marks: Rich;
  facts: Rich[];
}

const OUTCOME_TONES: Record<string, Tone> = {
  matched: 'good',
  addressed: 'good',
  endorsed: 'good',
  disputed: 'bad',
};

export function findingRow(figures: Figures, finding: ListedFinding, pull?: ListedAudit): PageRow {
  const { status, serious, unclear, corrected } = finding;
  const isGap = statusValues(status).includes('gap');
  const topic = figures.topics.find(({ id }) => id === finding.topic);
  const byBot = Object.entries(finding.by_agent);
  const catchers = byBot.filter(([, own]) => own === 'matched').map(([id]) => id);
  return {
    id: finding.id ?? null,
    values: {
      ...pullValues(finding, pull),
      ...Object.fromEntries(byBot.map(([id, own]) => [`status@${id}`, statusValues(own)])),
      status: statusValues(status),
      bot: byBot.map(([id]) => id),
      reviewed_by: byBot.map(([id]) => id),
      raised_by: catchers,
      one_bot: catchers.length === 1,
      topic: isGap ? (finding.topic ?? NO_TOPIC) : null,
      category: finding.diagnostic_category,
      diagnosed: isGap ? finding.diagnosed : null,
      path: finding.path,
      severity: finding.severity,
      bot_first: finding.bot_first,
      before_bot: finding.before_first_review,
      lines_changed: finding.lines_changed,
      pasted_by: finding.pasted_by,
      ...{ serious, unclear, corrected },
    },
    text: finding.text || '(no text)',
    evidence: findingEvidence(figures, finding),
    where: whereIs(figures, finding, placeOf(finding)),
    marks: sentences(
      isGap ? badge('gap', 'bad') : badge(STATUS_LABELS[status], OUTCOME_TONES[status]),
      serious === true && badge('serious', 'warn'),
      unclear && badge('unclear'),
      corrected === true && badge('corrected', 'note'),
    ),
    facts: lines(
      ...byBot.map(([id, own]) => `${botName(figures, id)}: ${STATUS_LABELS[own]}`),
      isGap && (topic?.title ?? 'Uncategorised'),
      severityOf(finding),
    ),
  };
}

export function botFindingRow(
  figures: Figures,
  finding: ListedBotFinding,
  pull?: ListedAudit,
): PageRow {
  const { bot, outcome, shared_with, reviewed_by, path, severity, serious, corrected } = finding;
  const others = shared_with.map((id) => botName(figures, id));
  return {
    id: finding.id,
    values: {
      ...pullValues(finding, pull),
      ...{ bot, outcome, reviewed_by, path, severity, serious, corrected },
      reception: finding.reception,
      lines_changed: finding.lines_changed,
      pasted_by: finding.under_person_login ? bot : null,
      raised_by: shared_with,
      one_bot: shared_with.length === 0,
    },
    text: finding.text || '(no text)',
    evidence: botEvidence(finding),
    where: whereIs(figures, finding, placeOf(finding)),
    marks: sentences(
      badge(OUTCOME_LABELS[outcome] ?? outcome, OUTCOME_TONES[outcome]),
      finding.reception === 'changed' && badge('lines changed'),
      serious && badge('serious', 'warn'),
      corrected && badge('corrected', 'note'),
    ),
    facts: lines(
      botName(figures, bot),
      others.length > 0 && `Also raised by ${others.join(', ')}`,
      severityOf(finding),
    ),
  };
}

export function struckOutRow(figures: Figures, comment: ListedStruckOut): PageRow {
  return {
    id: comment.id,
    values: { ...pullValues(comment), status: statusValues(comment.was), corrected: true },
    text: comment.text || '(no text)',
    evidence: { words: null, hunk: null, bots: [], why: [comment.reason] },
    where: whereIs(figures, comment, null),
    marks: [badge('corrected', 'note')],
    facts: lines(`Before: ${STATUS_LABELS[comment.was]}`),
  };
}

export function pullRow(figures: Figures, pull: ListedAudit): PageRow {
  const { pr, inconclusive_reason: reason, findings } = pull;
  const gaps = findings.missed + findings['under-rated'] + findings['not-seen'];
  const all = gaps + findings.matched + findings.unreviewed;
  const states = pull.bots.map(
    ({ id, state }) => `${botName(figures, id)}${state === 'failed' ? ' (failed or skipped)' : ''}`,
  );
  return {
    id: null,
    values: pullRowValues(pull),
    text: null,
    evidence: null,
    where: sentences(cite(figures, pull), pull.title),
    marks: sentences(
      reason && badge(REASON_LABELS[reason]),
      !reason && (gaps > 0 ? badge(counted(gaps, 'gap'), 'bad') : badge('no gap', 'good')),
      pull.serious_topics.length > 0 && badge('serious', 'warn'),
      pull.partial && badge('partial'),
    ),
    facts: lines(
      states.join(', '),
      all > 0 &&
        rich`${rowsLink(all, { list: 'findings', pr }, counted(all, 'finding'))} by people`,
    ),
  };
}

function pullRowValues(pull: ListedAudit): RowValues {
  const { inconclusive_reason: reason, bots } = pull;
  const reviewers = bots.filter(({ state }) => state === 'reviewed').map(({ id }) => id);
  const stages = (isReviewed: boolean, isCompared: boolean) => [
    ...(isReviewed ? ['bot-reviewed'] : []),
    ...(isCompared ? ['compared'] : []),
    ...(isCompared && reason === null ? ['conclusive'] : []),
  ];
  const ofBots = bots.flatMap(({ id, state, compared, verdicts }) => [
    [`stage@${id}`, state === 'failed' ? 'failed' : stages(true, compared)],
    [`mismatch@${id}`, verdicts],
  ]);
  const topics = pull.topics.map((topic) => topic ?? NO_TOPIC);
  const serious = pull.serious_topics.length > 0;
  return {
    ...pullValues(pull, pull),
    ...Object.fromEntries(ofBots),
    stage: stages(reviewers.length > 0, reason === null || reason === 'silent-approval'),
    mismatch: bots.flatMap(({ verdicts }) => verdicts),
    bot: bots.map(({ id }) => id),
    reviewed_by: reviewers,
    one_bot: reviewers.length === 1,
    status: Object.entries(pull.findings).flatMap(([one, count]) =>
      count ? statusValues(one) : [],
    ),
    topic: topics,
    'topic@yes': pull.serious_topics.map((topic) => topic ?? NO_TOPIC),
    'topic@no': serious ? [] : topics,
    path: pull.folders,
    serious_in: pull.serious_folders,
    serious_kind: pull.serious_file_kinds,
    file_kind: pull.file_kinds,
    size: pull.size,
    trait: pull.traits,
    trait_unknown: pull.unknown_traits,
    pasted_by: bots.filter((bot) => bot.under_person_login).map(({ id }) => id),
    retro: pull.retro_agreement,
    partial: pull.partial,
    ...{ serious, reason },
  };
}

function whereIs(
  figures: Figures,
  row: { pr: string; url: string; title: string },
  place: RichPart,
): Rich {
  return sentences(cite(figures, row), row.title, place);
}

function severityOf({ severity }: { severity: string }): string | false {
  return severity !== 'unknown' && `Severity: ${severity}`;
}

function lines(...parts: RichPart[]): Rich[] {
  return parts.map((part) => joined([part])).filter(({ length }) => length > 0);
}
