import { foldsOf } from './folds.js';
import type { Line, Markup } from './parse.js';
import type { Span } from './span.js';
import { wordsOf } from './words.js';

/** What one bot adds around its findings. The patterns are matched against `wordsOf`. */
export interface Clutter {
  /** Titles of `<details>` to drop. */
  folds?: RegExp;
  /** Names of stretches to drop, from `<!-- NAME start -->` to `<!-- NAME end -->`. */
  blocks?: RegExp;
  /** Lines to drop. */
  lines?: RegExp;
  /** The line from which the rest is dropped. */
  from?: RegExp;
}

const ANY_BOT: Clutter = {
  folds:
    /^(?:prompts? (?:for|to) .{0,40}\b(?:ai|agents?|llms?)\b|(?:ai |llm )?(?:agent|fix|ai|llm) prompts?$|fix (?:it |this )?with ai\b)/,
  blocks: /^(?:internal state|ai-agent-prompt)$/,
  lines:
    /^(?:useful|(?:was|is) this (?:\w+ )?(?:helpful|useful)|did we get this right)\? (?:react|:\+1:|\/)/,
};

/** The stretches that hold agent prompts, hidden state, calls for feedback and the bot's own clutter. */
export function clutterSpans(markup: Markup, own: Clutter): Span[] {
  const matches = (part: keyof Clutter, words: string): boolean =>
    Boolean(ANY_BOT[part]?.test(words) || own[part]?.test(words));
  // Finding a line's words is slow, and the only line that any bot adds is a question.
  const mayMatch = own.lines || own.from ? /./s : /[?&]/;
  const lines = markup.lines
    .filter(({ visible, inCode }) => !inCode && mayMatch.test(visible))
    .map((line): [Line, string] => [line, wordsOf(line.visible)]);
  const last = lines.find(([, words]) => matches('from', words))?.[0];
  return [
    ...foldsOf(markup).filter(({ words }) => matches('folds', words)),
    ...markedBlocks(markup).filter(({ name }) => matches('blocks', name)),
    ...lines.filter(([, words]) => matches('lines', words)).map(([line]) => line),
    ...(last ? [{ start: last.start, end: markup.source.length }] : []),
  ];
}

interface MarkedBlock extends Span {
  /** In lower case. */
  name: string;
}

/** The stretches between a pair of comments that end in `start` (or `begin`) and `end`. */
function markedBlocks({ comments, source }: Markup): MarkedBlock[] {
  const blocks: MarkedBlock[] = [];
  const open = new Map<string, MarkedBlock>();
  for (const { text, start, end } of comments) {
    const [, name, edge] = /^(.{1,60})[ :_-](start|begin|end)$/.exec(text.toLowerCase()) ?? [];
    if (name === undefined) continue;
    const block = open.get(name);
    if (block && edge === 'end') {
      block.end = end;
      open.delete(name);
    } else if (!block && edge !== 'end') {
      const opened = { name, start, end: source.length };
      open.set(name, opened);
      blocks.push(opened);
    }
  }
  return blocks;
}
