import { describe, expect, it } from 'vitest';
import { sentencesOf } from '../../../src/text/english/grammar.js';
import { termsOf } from '../../../src/text/english/terms.js';
import { commentParts, ownWords } from '../../../src/text/markdown/prose.js';

describe('ownWords', () => {
  it.each([
    ['a quotation', '> This leaks.\nIt does not.', 'It does not.'],
    ['a block of code', 'Try:\r\n```js\r\nthrow x\r\n```\r\nDone.', 'Try:\nDone.'],
    ['a fence inside a longer one', '````\n```\nleak\n```\n````\nFine.', 'Fine.'],
    ['a block that is never closed', 'See:\n~~~\nleak', 'See:'],
    [
      'addresses and images',
      'See [the guide](https://a.test/x) ![shot](https://a.test/y.png) https://a.test',
      'See the guide',
    ],
    ['code that opens a list item', '- ```js\n  x()\n  ```\n\nThis leaks.', 'This leaks.'],
    ['code in a nested item', '1. a\n   - ~~~\n     b\n     ~~~\n2. c', '1. a\n2. c'],
    ['a diff of a fence', '```diff\n ```\n-a\n+b\n```\nWhy?', 'Why?'],
    ['a quotation in HTML', '<blockquote>It leaks.</blockquote>No.', 'No.'],
    ['struck text', '~~This leaks.~~ Fixed.', 'Fixed.'],
    ['hidden text', 'Thanks<!-- must fix -->!', 'Thanks!'],
  ])('leaves out %s', (_, text, words) => {
    expect(ownWords(text)).toBe(words);
  });
});

it('keeps suggestions apart from other code, even an empty one', () => {
  const text = 'Drop it.\n```suggestion\n```\n```ts\nlet a\n```';
  expect(commentParts(text)).toEqual({ words: 'Drop it.', suggestions: [''], code: ['let a'] });
});

it('keeps what a code span holds, even a tag or a comment', () => {
  expect(ownWords('Drop `<!--` and `<b>` here.')).toBe('Drop `<!--` and `<b>` here.');
});

it('splits sentences, but not at abbreviations or inside names', () => {
  expect(sentencesOf('Use a map, e.g. `a.b`. Why not?\n- [ ] Add a test')).toEqual([
    'Use a map, e.g. `a.b`.',
    'Why not?',
    'Add a test',
  ]);
});

describe('termsOf', () => {
  const keysOf = (text) => termsOf(text).map(({ key }) => key);

  it.each([
    ['maxRetryCount', 'MAX_RETRY_COUNT'],
    ['We should remove the arguments', 'dropping a parameter'],
    ["the parser's", 'parsers'],
  ])('reads %s as it reads %s', (one, other) => {
    expect(keysOf(one)).toEqual(keysOf(other));
    expect(keysOf(one)).not.toEqual([]);
  });

  it('tells the words of a sentence from the words of code', () => {
    expect(termsOf('page `cursor` nextPage').map(({ spelling, role }) => [spelling, role])).toEqual(
      [
        ['page', 'word'],
        ['cursor', 'part'],
        ['nextPage', 'name'],
        ['next', 'part'],
        ['Page', 'part'],
      ],
    );
  });

  it('reads text without spaces as pairs of characters', () => {
    expect(keysOf('空指针')).toEqual(['空指', '指针']);
  });
});
