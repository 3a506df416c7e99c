import { leavesFenceOpen } from '../../../text/markdown/blocks.js';
import { parseMarkup } from '../../../text/markdown/parse.js';

const FOLD = String.raw`<details>\s{0,8}<summary>Previous (?:run|review)(?: \(\d+\))?<\/summary>`;
const RUN_START = new RegExp(String.raw`^(?:${FOLD}\s{0,8})?<!-- sticky:history-start -->`, 'gm');
const RUN_END = '<!-- sticky:history-end -->';
const OLD_RUN_START = new RegExp(`^${FOLD}`, 'gm');

/** The text of each run in a sticky, newest first. A run's own text may hold `<details>`. */
export function runTexts(body: string): string[] {
  const marked = cutAt(body, RUN_START);
  if (marked.length === 1) return cutAt(body, OLD_RUN_START).map(withoutClosingFolds);
  return marked.map((text, index) => {
    const end = index === 0 ? -1 : text.lastIndexOf(RUN_END);
    return end < 0 ? text : text.slice(0, end);
  });
}

function cutAt(body: string, separator: RegExp): string[] {
  const matches = [...body.matchAll(separator)];
  const quoted = matches.length > 0 ? offsetsOfCodeLines(body) : new Set();
  const cuts = matches.filter(({ index }) => !quoted.has(index));
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => body.slice(start, cuts[index]?.index));
}

/** None if a fence is left open, or one run's slip would swallow all the runs below it. */
function offsetsOfCodeLines(body: string): Set<number> {
  const lines = leavesFenceOpen(body) ? [] : parseMarkup(body).lines;
  return new Set(lines.filter(({ inCode }) => inCode).map(({ start }) => start));
}

function withoutClosingFolds(text: string): string {
  let rest = text.trimEnd();
  while (rest.endsWith('</details>')) rest = rest.slice(0, -'</details>'.length).trimEnd();
  return rest;
}
