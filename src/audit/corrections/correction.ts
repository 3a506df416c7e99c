import type { DiagnosticCategory } from '../../model/diagnostic-category.js';

export const RULINGS = ['matched', 'gap', 'no-finding'] as const;
export type Ruling = (typeof RULINGS)[number];

/** A person's word on one comment. What it leaves out stays as the judge had it. */
export interface Correction {
  /** Which point of a comment that makes several. Default: the first, or for `no-finding` all. */
  point?: number | undefined;
  /** How that point begins, since another judge may number the points otherwise. */
  quote?: string | undefined;
  is?: Ruling | undefined;
  /** With `matched`: ids of agent findings, or the URLs of their comments. */
  matches?: string[] | undefined;
  category?: DiagnosticCategory | undefined;
  topic?: string | undefined;
  note?: string | undefined;
}

/** One PR's corrections, by the id of the point: the comment's URL fragment, then `.2` and so on. */
export type PullCorrections = ReadonlyMap<string, Correction>;
