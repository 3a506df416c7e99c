import type { ClassifiedPull } from '../../model/classified-pull.js';
import { splitPointId } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';
import { shareOfWords } from '../common-words.js';
import { type Correction, isBotRuling, type PullCorrections } from './correction.js';
import { findingsNamed, QUOTE_FOUND } from './named-findings.js';

// A comment's points get other numbers when it is edited or another judge divides it, so a
// correction follows the words that it quotes, and its number only settles a tie.

/** One point of a reviewer's comment, as a judge divided it. */
interface PointText {
  labels: { id: string };
  text: string;
  /** The whole comment. */
  item: { text: string };
}

/** Both maps are by the id that a correction has in the file. */
export interface PlacedCorrections {
  /** The id of the point that each is about now. */
  placed: Map<string, string>;
  /** Why each of the others fits no point. */
  unapplied: Map<string, string>;
}

/** Finds the point that each correction of a reviewer's comment is about. */
export function placeCorrections(
  pull: ClassifiedPull,
  points: PointText[],
  corrections: PullCorrections,
): PlacedCorrections {
  const byComment = groupBy(points, ({ labels }) => splitPointId(labels.id).comment);
  const found = [...corrections].flatMap(([id, correction]) => {
    if (isBotRuling(correction.is)) return [];
    const own = byComment.get(splitPointId(id).comment) ?? [];
    return { id, correction, own, point: pointMeant(pull, own, id, correction)?.labels.id };
  });
  const result: PlacedCorrections = { placed: new Map(), unapplied: new Map() };
  // A correction that is still under its own number keeps that point.
  const holders = new Map(found.flatMap(({ id, point }) => (id === point ? [[point, id]] : [])));
  for (const { id, correction, own, point } of found) {
    if (own.length === 0) result.unapplied.set(id, "it is no reviewer's comment here");
    else if (point === undefined) result.unapplied.set(id, whyNoPoint(correction));
    else if (correction.is === 'matched' && matchesOf(correction, pull).length === 0) {
      result.unapplied.set(id, 'it names no agent finding here');
    } else if ((holders.get(point) ?? id) !== id) {
      result.unapplied.set(id, 'another correction is of the same point');
    } else {
      holders.set(point, id);
      result.placed.set(id, point);
    }
  }
  return result;
}

/** The bots' findings that a correction says its point matches. */
export function matchesOf({ matches = [] }: Correction, pull: ClassifiedPull) {
  return matches.flatMap((name) => findingsNamed(pull, name));
}

function pointMeant(
  pull: ClassifiedPull,
  points: PointText[],
  id: string,
  correction: Correction,
): PointText | undefined {
  const numbered = points.find(({ labels }) => labels.id === id);
  const { quote, point, is } = correction;
  if (quote) {
    // A comment that is no longer divided holds the quote too, but says more than was corrected.
    const divided = points.filter(({ text, item }) => text !== item.text);
    const nearest = nearestTo(quote, divided, numbered);
    return nearest && shareOfWords(quote, nearest.text) >= QUOTE_FOUND ? nearest : undefined;
  }
  if (is !== 'matched' || point !== undefined || !numbered) return numbered;
  // "This comment matches that finding" is about the point that speaks of it, whichever that is.
  const said = matchesOf(correction, pull).map(({ text }) => text);
  return nearestTo(said.join(' '), points, numbered);
}

function nearestTo(words: string, points: PointText[], preferred: PointText | undefined) {
  const shares = points.map(({ text }) => shareOfWords(words, text));
  const nearest = points.filter((_, index) => shares[index] === Math.max(...shares));
  return nearest.find((point) => point === preferred) ?? nearest[0];
}

function whyNoPoint({ quote }: Correction): string {
  return quote
    ? 'the judge now divides that comment into other points'
    : 'the judge found no such point in that comment';
}
