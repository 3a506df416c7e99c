import type { ListedJudgement } from '../../audit/corrections/least-certain.js';
import type { Corrected } from '../../pipeline/correct/correct.js';
import { excerpt } from '../../util/text.js';
import { headline } from './audit.js';

export function correctedView({ file, comment, correction, audit }: Corrected): string[] {
  const { is, matches, serious, category, topic } = correction ?? {};
  const parts = [
    matches ? `matched by ${matches.join(' and ')}` : is,
    serious !== undefined && (serious ? 'serious' : 'not serious'),
    category && `category ${category}`,
    topic && `topic ${topic}`,
  ];
  const point = correction?.point ? `point ${correction.point} of ` : '';
  return [
    correction
      ? `Recorded in ${file}: ${point}${comment} is ${parts.filter(Boolean).join(', ')}.`
      : `Removed from ${file}: the correction of ${comment}.`,
    audit ? `${audit.pr} now: ${headline(audit)}` : 'It takes effect at the next audit or report.',
  ];
}

export function uncertainView(listings: ListedJudgement[]): string[] {
  if (listings.length === 0) {
    return ['No judgement is left to check. "reviewgap audit" and "reviewgap report" make them.'];
  }
  const entries = listings.flatMap(
    ({ id, url, is, unclear, confidence, reason, text, matches }) => [
      `${confidence.toFixed(2)}  ${unclear ? `${is}, unclear` : is}  ${excerpt(url, 300)}`,
      `      "${excerpt(text, 200)}"`,
      `      Id: ${excerpt(id, 300)}`,
      `      Why: ${excerpt(reason, 600)}`,
      ...matches.flatMap((match) => [
        `      Bot: "${excerpt(match.text, 200)}"`,
        `      ${excerpt(match.id, 300)}`,
      ]),
      '',
    ],
  );
  return [...entries, 'Settle one with: reviewgap correct <id> --matched, --gap or --no-finding'];
}
