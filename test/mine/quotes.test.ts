import { expect, it } from 'vitest';
import { quoted } from '../../src/mine/pulls/quotes.js';

it.each([
  [
    '**[P2]** See [the guide](https://a.test/b).\n\nThen fix it.',
    '[P2] See the guide. Then fix it.',
  ],
  ['Match `src/** and **/a` or 2**3**4.', 'Match `src/** and **/a` or 2**3**4.'],
  ['nit:\n```suggestion\n  const a = `b`;\n```\nThanks', "nit: Suggests `const a = 'b';` Thanks"],
  ['```suggestion\n```', 'Suggests removing these lines.'],
  ['Try\n```ts\nrun()', 'Try `run()`'],
  ['**Guard `end()`**\n\nIt _really_ throws.', 'Guard `end()`: It really throws.'],
  ['The *whole* of `*p*` and a *b*c', 'The whole of `*p*` and a *b*c'],
  ['## A leak\nSee _private_name_.\n**The end**', 'A leak: See _private_name_. The end'],
  ['Try\n```sh\n# first\nrun\n```', 'Try `# first run`'],
  ['<b>@all</b>', '<b>@all</b>'],
])('quotes %j', (text, expected) => {
  expect(quoted(text)).toBe(expected);
});

it('cuts between words, and closes a code span that it cuts', () => {
  expect(quoted('seventeen '.repeat(50))).toMatch(/^(seventeen ){18}seventeen\.\.\.$/);
  expect(quoted(`See \`${'call() '.repeat(50)}\``)).toMatch(/^See `call\(\).*\.\.\.`$/);
});
