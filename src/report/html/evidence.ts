import type { Figures } from '../../mine/figures/figures.js';
import type {
  BotRemark,
  FindingEvidence,
  ListedBotFinding,
  ListedFinding,
  QuotedPassage,
} from '../../mine/figures/rows.js';
import { isCut } from '../../mine/rows/passages.js';
import { botName, placeOf } from '../content/citations.js';
import { STATUS_LABELS } from '../content/labels.js';
import { link, type Rich, rich, sentences, strong } from '../rich-text.js';

/** What a row opens to. */
export interface RowEvidence {
  /** Null where the row's own line is the whole comment. */
  words: QuotedPassage | null;
  hunk: QuotedPassage | null;
  bots: { id: string | null; about: Rich; words: QuotedPassage | null }[];
  why: Rich;
}

const RELATIONS: Record<BotRemark['relation'], string> = {
  same: 'raised it',
  possible: 'may have raised it',
  'same-file': 'came nearest, in this file',
  similar: 'came nearest, elsewhere',
};

const BEFORE: Record<NonNullable<FindingEvidence['before_correction']>, string> = {
  ...STATUS_LABELS,
  'no-finding': 'no finding',
};

export function findingEvidence(figures: Figures, finding: ListedFinding): RowEvidence | null {
  const { evidence } = finding;
  if (!evidence) return null;
  const { comment, hunk, reason, before_correction: before } = evidence;
  const bots = Object.keys(finding.by_agent).flatMap((bot): RowEvidence['bots'] => {
    const name = strong(botName(figures, bot));
    const remarks = evidence.bots.filter((remark) => remark.bot === bot);
    if (remarks.length === 0) {
      return [{ id: null, about: rich`${name} has no finding on this PR.`, words: null }];
    }
    return remarks.map((remark) => ({
      id: remark.id,
      about: sentences(name, link(relationOf(remark, finding), remark.url), placeOf(remark)),
      words: remark.comment,
    }));
  });
  const namesakes = figures.judges.filter(({ name }) => name === evidence.judge);
  const model = namesakes.length === 1 && namesakes[0]?.model;
  const judge = model ? `${evidence.judge} (${model})` : evidence.judge;
  const judged = finding.corrected
    ? rich`A person corrected it. Judge: ${strong(judge)}${before && `, which had it as “${BEFORE[before]}”`}.`
    : rich`Judge: ${strong(judge)}.`;
  return { words: beyond(finding.text, comment), hunk, bots, why: sentences(reason, judged) };
}

export function botEvidence({
  text,
  comment,
  outcome,
  outcome_url,
}: ListedBotFinding): RowEvidence {
  const unanswered = outcome === 'unknown' && 'No reply says what became of it.';
  const why = sentences(
    outcome === 'matched' && 'A person raised the same problem.',
    outcome_url ? link('See what became of it.', outcome_url) : unanswered,
  );
  return { words: beyond(text, comment), hunk: null, bots: [], why };
}

function relationOf({ relation, bot, severity }: BotRemark, { by_agent }: ListedFinding): string {
  if (relation !== 'same' || by_agent[bot] === 'matched') return RELATIONS[relation];
  return by_agent[bot] === 'under-rated'
    ? `raised it, but only as ${severity}`
    : 'raised it only after the person';
}

/** The comment, unless its start in the row has said it all. */
function beyond(start: string, comment: QuotedPassage): QuotedPassage | null {
  return !isCut(comment) && comment.text.replace(/\n+/g, ' ').trim() === start ? null : comment;
}
