// Whether reading a bot's comment takes time in proportion to its length, on texts built to be hard.
// Usage: npx tsx bench/bot-parsing.ts
import { ADAPTERS } from '../src/classify/agents/registry.js';
import { loadSamples, read } from '../test/classify/agents/sample.js';

const SMALL = 4096;
// The most that GitHub allows in a comment.
const LARGE = 65_536;
const MOST_RATIO = 3;

const FILLERS = [
  ...[
    'a',
    '1',
    ' ',
    '\n',
    '\t',
    '*',
    '_',
    '`',
    '[',
    '(',
    '<',
    '>',
    '&',
    ':',
    '#',
    '|',
    '-',
    '\\',
    '🔴',
  ],
  ...[
    'a ',
    '**a',
    '` `` ',
    '[a](',
    '![a',
    '[[a]',
    '<a ',
    '<a b="',
    '<!--',
    '<!-- a -->',
    '> ',
    '- ',
    ' · ',
  ],
  ...['<details>', '</details>', '<details><summary>a', '<b><i>', '<table><tr><td>', '<code>🐞'],
  ...[
    '```\n',
    '> a\nb\n',
    '- a\n',
    '1. a\n',
    '---\n',
    '\n    a',
    'https://a/',
    'https://a/blob/c0ffee1/?a)',
  ],
];

const fill = (text, length) => text.repeat(Math.ceil(length / text.length));

/** Ways to grow a body to a length: the sample many times over, or a filler in and after it. */
function growths(body) {
  const middle = body.indexOf('\n', body.length / 2) + 1;
  const [head, tail] = [body.slice(0, middle), body.slice(middle)];
  const filled = (filler) => (length) =>
    [head, fill(filler, length / 2), tail, fill(filler, length / 2), 'a'].join('');
  return [
    ['itself', (length) => fill(`${body}\n\n`, length)],
    ...FILLERS.map((filler) => [filler, filled(filler)]),
  ];
}

/** Processor time, which a busy machine disturbs less, for as many bodies as make up `LARGE`. */
function timed(adapter, post, grow, length) {
  const body = grow(length);
  const before = process.cpuUsage();
  for (let done = 0; done < LARGE; done += length) read(adapter, { ...post, body });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / ((body.length * LARGE) / length);
}

/** The time per character on the large text over that on the small: 1 if linear, 16 if quadratic. */
function ratioOf(adapter, post, grow) {
  const best = (length, tries) =>
    Math.min(...Array.from({ length: tries }, () => timed(adapter, post, grow, length)));
  const measure = (tries) => best(LARGE, tries) / best(SMALL, tries);
  // Compiling and collecting garbage only add time, so a doubtful ratio is taken from more tries.
  const first = measure(1);
  return first > MOST_RATIO / 2 ? measure(5) : first;
}

/** The longest sample of each channel reaches the most of an adapter. */
function longestByChannel(samples) {
  const byLength = samples.toSorted((a, b) => a.post.body.length - b.post.body.length);
  return [...new Map(byLength.map(({ post }) => [post.channel, post])).values()];
}

let worst = 0;
for (const [id, samples] of await loadSamples()) {
  const adapter = ADAPTERS.find((one) => one.id === id);
  const results = longestByChannel(samples).flatMap((post) =>
    growths(post.body).map(([name, grow]) => ({ name, ratio: ratioOf(adapter, post, grow) })),
  );
  const [{ name, ratio }] = results.sort((a, b) => b.ratio - a.ratio);
  console.log(
    `${id.padEnd(12)}${ratio.toFixed(1)}, the worst of ${results.length}, on ${JSON.stringify(name)}`,
  );
  worst = Math.max(worst, ratio);
}
console.log(
  `Time per character at 16 times the length: at worst ${worst.toFixed(1)} (it fails from ${MOST_RATIO}; quadratic: 16)`,
);
process.exitCode = worst < MOST_RATIO ? 0 : 1;
