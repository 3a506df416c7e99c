import {
  CODING_AGENT,
  COMMAND_JUDGE,
  DEFAULT_JUDGE,
  judgeKind,
  PERSON,
} from '../../judges/registry.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { Verified, VerifiedRate } from '../../mine/figures/verified.js';
import { FEWEST_VERIFIED } from '../../mine/verified.js';
import { unique } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import { botWords } from '../content/bot-words.js';
import { correctionsInBrief } from '../content/method.js';
import { gapsWith, pullsWith } from '../content/queries.js';
import { hasVerifiedRates, verifiedShare } from '../content/verified.js';
import { type Lead, present } from '../document.js';
import { decimal, meanRange, outOf, pulls } from '../numbers.js';
import {
  joined,
  listed,
  plainText,
  type Rich,
  rich,
  rowsLink,
  sentences,
  strong,
} from '../rich-text.js';
import type { RowQuery } from '../row-query.js';

const FEWEST_PULLS = 10;

/** The one figure that a report leads with, what it means, and how far to trust it. */
export function writeLead(figures: Figures): Lead {
  const { gaps, verified } = figures;
  const { name } = botWords(figures);
  const definition = `A gap is something that a person asked to have fixed in review, and that ${name} did not raise, or played down.`;
  if (verified && hasVerifiedRates(verified)) return verifiedLead(verified, definition, name);
  if (gaps.per_pr.value === null) {
    return {
      figures: [{ value: 'No data', label: 'on gaps' }],
      meaning: sentences(definition, `No PR here was reviewed by both a person and ${name}.`),
      trust: sentences(correctionsInBrief(figures), verified ? tooFewVerified(verified) : null),
    };
  }
  const isFew = gaps.per_pr.of < FEWEST_PULLS;
  return {
    figures: leadFigures(gaps.per_pr, gaps.serious?.per_pr, ''),
    meaning: sentences(definition, whatPeopleFound(figures)),
    trust: sentences(
      isFew && strong('That is too few PRs to lean on.'),
      likelyRange(gaps.per_pr),
      whoRead(figures),
      correctionsInBrief(figures),
      verified ? tooFewVerified(verified) : null,
    ),
  };
}

function verifiedLead(verified: Verified, definition: string, bots: string): Lead {
  const { gaps_per_pr: all, serious_gaps_per_pr: serious, agreement } = verified;
  const inHundred = ({ value }: VerifiedRate) => Math.round(100 * (value ?? 0));
  const agreed = agreement.of > 0 && `. The two readings agreed on ${outOf(agreement, 'comment')}`;
  return {
    figures: leadFigures(all, serious, ', verified'),
    meaning: sentences(
      definition,
      rich`So on 100 PRs that both review, ${bots} alone would let about ${counted(inHundred(all), 'gap')} through, ${inHundred(serious) || 'none'} of them serious enough to harm users.`,
    ),
    trust: sentences(
      likelyRange(all),
      rich`To correct a quick automatic reading, ${readerOf(verified.judge)} reread ${verifiedShare(verified)} that both took part in${agreed}.`,
      'Only the two rates are corrected in this way, and not the counts below.',
    ),
  };
}

function leadFigures(all: VerifiedRate, serious: VerifiedRate | undefined, mark: string) {
  return present([
    { value: decimal(all.value ?? 0), label: `gaps per PR${mark}` },
    serious !== undefined && { value: decimal(serious.value ?? 0), label: 'serious gaps per PR' },
  ]);
}

function whatPeopleFound(figures: Figures): Rich {
  const { per_pr: all, prs_with_gap: touched, serious } = figures.gaps;
  const compared = rowsLink(all.of, pullsWith({ stage: 'compared' }), pulls(all.of));
  if (all.count === 0) return rich`People found none on the ${compared} that both reviewed.`;
  const found = rowsLink(all.count, gapsWith(), counted(all.count, 'gap'));
  const { name } = botWords(figures);
  const some = (count: number, rows: RowQuery) =>
    rich`${count > 0 ? rowsLink(count, rows) : 'none'} ${count > 1 ? 'are' : 'is'}`;
  const unseen = figures.gaps.by_kind['not-seen'];
  const kinds = present([
    serious !== undefined &&
      rich`${some(serious.per_pr.count, gapsWith({ serious: true }))} serious enough to harm users`,
    unseen > 0 &&
      rich`${some(unseen, gapsWith({ status: 'not-seen' }))} on code that ${name} never saw`,
  ]);
  const gravePulls = serious?.prs_with_gap.count ?? 0;
  return sentences(
    rich`People found ${found} on the ${compared} that both reviewed.`,
    all.count === 1
      ? theOnlyGap(figures)
      : kinds.length > 0 && rich`Of those gaps, ${joined(kinds, ', and ')}.`,
    all.count > 1 &&
      rich`Left alone, ${name} would have let a gap through on ${rowsLink(touched.count, pullsWith({ status: 'gap' }), pulls(touched.count))}${gravePulls > 0 && rich`, and a serious one on ${rowsLink(gravePulls, pullsWith({ serious: true }), pulls(gravePulls))}`}.`,
  );
}

function theOnlyGap(figures: Figures): Rich {
  const { serious, by_kind } = figures.gaps;
  const facts = present([
    serious !== undefined &&
      `${serious.per_pr.count > 0 ? '' : 'not '}serious enough to harm users`,
    by_kind['not-seen'] > 0 && `on code that ${botWords(figures).name} never saw`,
  ]);
  return facts.length > 0 ? rich`It is ${joined(facts, ', and is ')}.` : [];
}

function likelyRange(rate: VerifiedRate): string {
  return `Allowing for chance, the true rate is likely ${meanRange(rate).replace('–', ' to ')} gaps per PR.`;
}

function whoRead({ judges }: Figures): Rich {
  const readers = plainText(listed(unique(judges.map(({ name }) => readerOf(name)))));
  const isQuick = judges.some(({ name }) => name === DEFAULT_JUDGE);
  return rich`${readers.charAt(0).toUpperCase()}${readers.slice(1)} sorted the comments and can be wrong, ${isQuick && 'above all about what is serious, '}so read some before you act.`;
}

function tooFewVerified(verified: Verified): Rich {
  const reader = readerOf(verified.judge);
  const checked =
    verified.prs > 0 ? `${reader} reread ${pulls(verified.prs)}` : 'none has been checked';
  return rich`${strong('Too few PRs were checked to correct the figures.')} That takes ${pulls(FEWEST_VERIFIED)}, and ${checked}.`;
}

/** A judge, in words that need no manual. */
function readerOf(name: string): string {
  if (name === DEFAULT_JUDGE) return 'a quick offline program';
  if (name === PERSON.name) return 'a person';
  if (name === CODING_AGENT) return 'a coding agent';
  const isModel = name !== COMMAND_JUDGE && judgeKind({ name }).isRemote;
  return isModel ? 'a language model' : "the team's own program";
}
