// The first screen in plain text, for a terminal.

import type { Figures } from '../mine/figures/figures.js';
import { excerpt } from '../util/text.js';
import { verifiedBasis } from './content/verified.js';
import { writeDocument } from './content/write-document.js';
import { present } from './document.js';
import { joined, plainText, type Rich, rich, sentences } from './rich-text.js';

const LONGEST_LINE = 700;

/** Each text is one line, and has no control character. */
export function firstScreenText(figures: Figures) {
  const { banner, warnings, nothing, summary } = writeDocument(figures, { rows: 0, examples: 0 });
  const { lead, answers = [], open = [], panels = [] } = summary ?? {};
  const questions = [...answers, ...open];
  return {
    cautions: linesOf([banner ?? [], ...warnings]),
    headlines: linesOf([
      nothing ?? [],
      lead ? sentences(leadSentence(lead.figures), lead.meaning) : [],
      lead?.trust ?? [],
      ...questions.map(({ question, verdict, detail }) => sentences(question, verdict, detail)),
    ]),
    panels: panels.map(({ title, quotes }) => ({
      title,
      quotes: linesOf(quotes.map(({ text, source }) => rich`“${text}” (${source})`)),
    })),
    commands: linesOf(present(questions.map(({ command }) => command))),
    verifying: linesOf([figures.verified ? verifiedBasis(figures.verified) : []]),
  };
}

/** The lead figure, how far to trust it, and then a line for each question. */
export function headlines(figures: Figures): string[] {
  return firstScreenText(figures).headlines;
}

function leadSentence(figures: { value: string; label: string }[]): Rich {
  const each = figures.map(({ value, label }) => `${value} ${label}`);
  return rich`${joined(each, '; ')}.`;
}

function linesOf(lines: Rich[]): string[] {
  return lines.map((line) => excerpt(plainText(line), LONGEST_LINE)).filter(Boolean);
}
