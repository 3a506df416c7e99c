import type { DiagnosticCategory } from '../../model/diagnostic-category.js';

export const RULINGS = ['matched', 'gap', 'no-finding'] as const;
export type Ruling = (typeof RULINGS)[number];

/** A person's word on one comment. What it leaves out stays as the judge had it. */
export interface Correction {
  is?: Ruling | undefined;
  /** With `matched`: ids of agent findings, or the URLs of their comments. */
  matches?: string[] | undefined;
  category?: DiagnosticCategory | undefined;
  topic?: string | undefined;
  note?: string | undefined;
}

/** One PR's corrections, by the URL fragment of the comment. */
export type PullCorrections = ReadonlyMap<string, Correction>;
