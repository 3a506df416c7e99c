import { anyOf } from '../../../classify/prose/phrases.js';
import type { Features } from '../../../util/logistic.js';
import type { Statement } from '../../judge.js';
import { type Likeness, likenessOf } from './likeness.js';
import type { Point } from './point.js';
import { disputedThing } from './stance.js';

export type Distance = 'same-lines' | 'same-file' | 'other-file' | 'unknown';

/** All that a reader would weigh in deciding whether two points raise one problem. */
export interface Pair extends Likeness {
  distance: Distance;
  /** A kind of problem that the first names, if the second names only other kinds. */
  otherKind: string | undefined;
  /** What one of them wants and the other wants gone. */
  disputed: string | undefined;
  sameEdit: boolean;
  /** The first says that a bot has raised it. */
  citesAgent: boolean;
}

/** Lines drift from one commit to the next. */
const NEAR_LINES = 5;

const BOT = String.raw`(?:bot|ai|agent|copilot|coderabbit\w*|gemini|claude|codex|cursor|bugbot|greptile|fullsend|automated review)`;
const CITES_AGENT = anyOf(String.raw`
  ${BOT}(?:'s| is| was)? (?:\w+ )?(?:right|correct|has a point),
  (?:as|like|what|per|agree with) (?:the )?(?:review )?@?${BOT}\b,
  ${BOT} (?:already |also )?(?:said|noted|mentioned|pointed out|flagged|suggested)`);

export function pairOf(a: Point, b: Point): Pair {
  const distance = distanceOf(a.statement, b.statement);
  const [own, others] = [narrowKinds(a), narrowKinds(b)];
  const sharesKind = own.some((name) => others.includes(name));
  return {
    ...likenessOf(a, b),
    distance,
    otherKind: sharesKind || others.length === 0 ? undefined : own[0],
    disputed: disputedThing(a.stance, b.stance),
    sameEdit: distance === 'same-lines' && a.edit !== null && a.edit.result === b.edit?.result,
    citesAgent: CITES_AGENT.test(a.words.toLowerCase()),
  };
}

/** `outdone` is from 0 to 1: how clearly another comment is the one that the second answers. */
export function pairFeatures(pair: Pair, outdone: number): Features {
  return {
    bias: 1,
    overall: pair.overall,
    claim: pair.claim,
    coverage: pair.coverage,
    otherKind: Number(pair.otherKind !== undefined),
    disputed: Number(pair.disputed !== undefined),
    outdone,
    sameLines: Number(pair.distance === 'same-lines'),
    elsewhere: Number(pair.distance === 'same-file' || pair.distance === 'other-file'),
    citesAgent: Number(pair.citesAgent),
  };
}

export function distanceOf(a: Statement, b: Statement): Distance {
  if (a.path === null || b.path === null) return 'unknown';
  // Some agents shorten a path to its last parts.
  const [left, right] = [`/${a.path}`, `/${b.path}`];
  if (!(left.endsWith(right) || right.endsWith(left))) return 'other-file';
  if (a.line === null || b.line === null) return 'unknown';
  const apart = Math.max((a.start_line ?? a.line) - b.line, (b.start_line ?? b.line) - a.line);
  return apart <= NEAR_LINES ? 'same-lines' : 'same-file';
}

function narrowKinds({ kinds }: Point): string[] {
  return kinds.filter(({ isBroad }) => !isBroad).map(({ name }) => name);
}
