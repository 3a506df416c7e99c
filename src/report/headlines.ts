import type { Figures } from '../mine/figures/figures.js';
import { excerpt } from '../util/text.js';
import { writeDocument } from './content/write-document.js';
import { plainText, sentences } from './rich-text.js';

const LONGEST_LINE = 600;

/** The first screen in a few plain sentences, for a terminal. Warnings are not among them. */
export function headlines(figures: Figures): string[] {
  const { nothing, summary } = writeDocument(figures, { rows: 0, examples: 0 });
  const lead = summary?.keyFigures[0];
  const lines = [
    nothing ?? [],
    lead ? sentences(lead.sentence, lead.detail) : [],
    ...(summary?.answers ?? []).map(({ question, answer, detail }) =>
      sentences(question, answer, detail),
    ),
    ...(summary?.checks ?? []),
  ];
  return lines.map((line) => excerpt(plainText(line), LONGEST_LINE)).filter(Boolean);
}
