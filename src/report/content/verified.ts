// What a report says about `--verify`, beyond its lead figure.

import { PERSON } from '../../judges/registry.js';
import type { Verified, VerifiedRate } from '../../mine/figures/verified.js';
import { FEWEST_VERIFIED } from '../../mine/verified.js';
import { counted } from '../../util/text.js';
import {
  cutNote,
  list,
  paragraph,
  present,
  type ReportSection,
  section,
  table,
} from '../document.js';
import { decimal, meanRange, outOf, percent, pulls, shareRange, whole } from '../numbers.js';
import { aside, code, listed, type Rich, rich, sentences, strong } from '../rich-text.js';
import type { ReportInput } from './citations.js';

const MOST_MODELS = 3;

export function hasVerifiedRates({ too_few, gaps_per_pr }: Verified): boolean {
  return !too_few && gaps_per_pr.value !== null;
}

/** "a random 20 of the 100 PRs". */
export function verifiedShare({ prs, of }: Verified): string {
  if (prs === of) return `${of === 1 ? 'the' : 'all'} ${pulls(of)}`;
  return `${prs === 0 ? 'none' : `a random ${whole(prs)}`} of the ${pulls(of)}`;
}

/** What was checked, how often the judges agreed, and what more checking would bring. */
export function verifiedBasis(verified: Verified): Rich {
  return sentences(whatWasChecked(verified), agreement(verified), nextStep(verified));
}

export function verifiedSection({ figures, room }: ReportInput): ReportSection | null {
  const { verified } = figures;
  if (!verified) return null;
  const basis = paragraph(verifiedBasis(verified));
  if (!hasVerifiedRates(verified)) return section('verified', 'Verifying', [basis]);
  const topics = verified.topics.slice(0, room.rows);
  const rows: [Rich, VerifiedRate][] = [
    [[strong('All gaps')], verified.gaps_per_pr],
    [[strong('Serious gaps')], verified.serious_gaps_per_pr],
    ...topics.map((topic): [Rich, VerifiedRate] => [[topic.title], topic]),
  ];
  const label = 'Verified gaps per PR';
  return section('verified', 'The verified figures', [
    basis,
    paragraph(
      "How the two judges differed on those PRs corrects the count for the rest. So these are estimates of what the second would find on every PR, and their intervals cover the local judge's errors.",
    ),
    table(
      ['Kind of gap', label],
      rows.map(([name, rate]) => [
        name,
        rich`${strong(decimal(rate.value ?? 0))} ${aside(`(${meanRange(rate)})`)}`,
      ]),
      {
        label,
        unit: 'number',
        bars: rows.map(([, { value, low, high }]) => ({ value, low, high })),
      },
    ),
    cutNote(topics.length, verified.topics.length, 'topics'),
    list(
      present([
        verified.agreement.value !== null &&
          rich`The 95% interval of the judges' agreement is ${shareRange(verified.agreement)}. One long review can make it wide.`,
        rich`The rest of this report counts the best label that each comment has, whoever gave it.`,
        figures.corrected > 0 &&
          rich`Corrections do not enter the verified figures, because someone picked them.`,
        verified.trend_is_local &&
          rich`The trend counts the local judge's labels in both periods, so that like is compared with like.`,
      ]),
    ),
  ]);
}

function whatWasChecked(verified: Verified): Rich {
  const { prs, of } = verified;
  const those = 'that a bot reviewed and another person took part in';
  if (of === 0) return rich`${strong('Too few to verify:')} there is no PR ${those}.`;
  const checked = rich`${verifiedShare(verified)} ${those} ${prs > 1 ? 'were' : 'was'} checked by ${checker(verified)}.`;
  if (!verified.too_few) return rich`To correct the local judge's errors, ${checked}`;
  return rich`${strong('There are too few verified PRs to correct the figures,')} which takes ${FEWEST_VERIFIED}: ${checked}`;
}

function checker({ judge, models }: Verified): Rich {
  if (judge === PERSON.name) return ['a person'];
  const named = listed(models.slice(0, MOST_MODELS), models.length);
  return rich`the ${judge} judge${models.length > 0 && rich` (${named})`}`;
}

function agreement({ agreement: rate }: Verified): string | null {
  if (rate.value === null) return null;
  return `The two judges agreed on ${outOf(rate, 'comment')} (${percent(rate.value)}).`;
}

function nextStep(verified: Verified): Rich {
  const { prs, of, unjudged, more_prs_to_halve: more, next_percent } = verified;
  const how =
    next_percent !== null && next_percent > verified.percent
      ? rich`use ${code(`--verify ${next_percent}`)}`
      : `finish the sample, which lacks ${pulls(unjudged)}`;
  if (verified.too_few) {
    return next_percent === null
      ? ['Try a longer period.']
      : rich`To verify ${FEWEST_VERIFIED} PRs, ${how}.`;
  }
  if (more !== null) {
    return rich`About ${counted(more, 'more verified PR')} would halve the interval: ${how}.`;
  }
  if (verified.gaps_per_pr.value === null) return [];
  // An interval halves when everything behind it grows fourfold.
  const longer = `a period four times as long, with about ${counted(3 * prs, 'more verified PR')}`;
  return prs === of
    ? rich`To halve the interval would take ${longer}.`
    : rich`Verifying the other ${of - prs} would not halve the interval. That takes ${longer}.`;
}
