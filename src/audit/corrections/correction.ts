import type { DiagnosticCategory } from '../../model/diagnostic-category.js';

const BOT_RULINGS = ['useful', 'wrong'] as const;
export type BotRuling = (typeof BOT_RULINGS)[number];

/** What a reviewer's comment can be, and then what a bot's finding can be. */
export const RULINGS = ['matched', 'gap', 'no-finding', ...BOT_RULINGS] as const;
export type Ruling = (typeof RULINGS)[number];

/** A person's word on one comment or bot's finding. What it leaves out stays as the judge had it. */
export interface Correction {
  /** Which point of a comment that makes several. Default: the first, or for `no-finding` all. */
  point?: number | undefined;
  /** How that point begins, since another judge may number the points otherwise. */
  quote?: string | undefined;
  is?: Ruling | undefined;
  /** With `matched`: ids of agent findings, or the URLs of their comments. */
  matches?: string[] | undefined;
  serious?: boolean | undefined;
  category?: DiagnosticCategory | undefined;
  topic?: string | undefined;
  note?: string | undefined;
}

/** What ties a correction to one point of its comment. */
export type PointTie = Pick<Correction, 'point' | 'quote'>;

/** One PR's corrections, by the finding's id without its PR, such as `discussion_r7.2`. */
export type PullCorrections = ReadonlyMap<string, Correction>;

export function isBotRuling(ruling: Ruling | undefined): ruling is BotRuling {
  return BOT_RULINGS.some((each) => each === ruling);
}

/** A note alone corrects nothing. */
export function correctsAnything({ is, serious, category, topic }: Correction): boolean {
  return [is, serious, category, topic].some((value) => value !== undefined);
}
