import type { Figures } from '../mine/figures/figures.js';
import { excerpt } from '../util/text.js';
import { writeDocument } from './content/write-document.js';
import type { ReportBlock } from './document.js';
import { plainText, type Rich, sentences } from './rich-text.js';

const LONGEST_LINE = 600;

/** The first screen in a few plain sentences, for a terminal. Warnings are not among them. */
export function headlines(figures: Figures): string[] {
  const { nothing, summary } = writeDocument(figures, { rows: 0, examples: 0 });
  const lead = summary?.keyFigures[0];
  const lines = [
    nothing ?? [],
    ...(summary?.opening ?? []).map(lineOf),
    lead ? sentences(lead.sentence, lead.detail) : [],
    ...(summary?.answers ?? []).map(({ question, answer, detail }) =>
      sentences(question, answer, detail),
    ),
    ...(summary?.checks ?? []),
  ];
  return lines.map((line) => excerpt(plainText(line), LONGEST_LINE)).filter(Boolean);
}

function lineOf(block: ReportBlock): Rich {
  if (block.type === 'lead') return sentences(`${block.value} ${block.label}.`, block.detail);
  return 'text' in block ? block.text : [];
}
