import { describe, expect, it } from 'vitest';
import { cleanText } from '../../../src/text/markdown/clean-text.js';
import { foldBody, foldsOf } from '../../../src/text/markdown/folds.js';
import { parseMarkup } from '../../../src/text/markdown/parse.js';
import { ownText, proseOf } from '../../../src/text/markdown/prose.js';
import { wordsOf } from '../../../src/text/markdown/words.js';
import { fence, fold, paragraphs, quoted } from '../../classify/agents/sample.js';

describe('cleanText', () => {
  it.each([
    ['generics and comparisons', 'Use Map<String, List<T>> when a < b && c > d.'],
    ['a tag named in prose', 'Wrap it in a <div> first.'],
    ['a comment in a code span', 'Drop the `<!-- todo -->` and `&amp;` here.'],
    ['code with tags and blank lines', fence('<details>\n\n\n<!-- a -->  \n---', 'html')],
    ['a fence in a longer one', fence(fence('<b>x</b>'), 'md', '`````')],
    ['indented code', 'Try:\n\n    if (a <b) return;'],
    ['an ordinary link', 'See [the docs](https://example.com/a?page=2#top).'],
    ['an index and a call', 'Then handlers[](event) runs.'],
    ['a screenshot', '![the broken page](https://example.com/shot.png)'],
    ['a comment that is never closed, in a line', 'The <!-- is unbalanced.'],
    ['other scripts', '这个循环不会结束。🙂'],
  ])('leaves %s as it is', (_, text) => {
    expect(cleanText(text)).toBe(text);
  });

  it.each([
    ['comments', 'a <!-- b\nc --> d', 'a  d'],
    ['a comment that hides the rest', 'a\n<!-- b\nc', 'a'],
    ['tags', '<b>a</b> <code>b</code><br>c &lt;d&gt;', '**a** `b`\nc <d>'],
    ['a link tag', '<a href="https://example.com">a</a>', '[a](https://example.com)'],
    ['stray closing tags', 'a\n\n</details>', 'a'],
    ['badges', '![P1](https://img.shields.io/badge/P1-red) a', 'a'],
    ['a signature', 'https://example.com/a.png?X-Amz-Signature=1', 'https://example.com/a.png'],
    [
      'a token in a path',
      '[a](https://example.com/go/eyJhbGciOiJIUzI1NiJ9.e30)',
      '[a](https://example.com/go)',
    ],
    ['a long query', `https://example.com/?q=${'a%20'.repeat(40)} b`, 'https://example.com/ b'],
    [
      'picture buttons side by side',
      `a\n\n${'<a href="https://example.com/open?data=1"><img alt="Fix in Web" src="b.png"></a>&nbsp;'.repeat(2)}`,
      'a',
    ],
    ['a button', 'a\n\n[Fix in Cursor](https://example.com/open)', 'a'],
    [
      'a prompt',
      paragraphs('a', fold('🤖 Prompt for AI Agents', fold('More', 'b')), 'c'),
      'a\n\nc',
    ],
    ['a prompt that is cut off', 'a\n\n<details><summary>Agent prompt</summary>\n\nb', 'a'],
    ['hidden state', 'a\n\n<!-- internal state start -->\nb\n<!-- internal state end -->', 'a'],
    ['outer rules and CRLF', '---\r\n\r\na\r\n\r\n\r\n\r\nb\r\n\r\n***', 'a\n\nb'],
  ])('handles %s', (_, text, clean) => {
    expect(cleanText(text)).toBe(clean);
  });

  it("drops a bot's own clutter, but not from code", () => {
    const clutter = { folds: /^tips$/, blocks: /^ad$/, lines: /^beep$/, from: /^signed/ };
    const ad = '<!-- ad:start -->\nBuy\n<!-- ad:end -->';
    const body = paragraphs('a', fold('🪧 Tips', 'b'), ad, '_Beep_', fence('beep'), 'Signed', 'c');
    expect(cleanText(body, clutter)).toBe(paragraphs('a', fence('beep')));
  });
});

describe('folds', () => {
  const titles = (body) => foldsOf(parseMarkup(body)).map((one) => [one.parent?.title, one.title]);

  it('nest, whatever code and stray tags stand between them', () => {
    const inner = fold('b', fence('</details>', '', '~~~'), '`</details>`', fold('c'));
    expect(titles(paragraphs('</details>', fold('a', inner), fold('d')))).toEqual([
      [undefined, 'a'],
      ['a', 'b'],
      ['b', 'c'],
      [undefined, 'd'],
    ]);
  });

  it('give their text without the quote that they stand in', () => {
    const markup = parseMarkup(quoted(fold('a', fence('</details>'), '> b')));
    const text = foldBody(markup, foldsOf(markup)[0]).trim();
    expect(text).toBe(paragraphs(fence('</details>'), '> b'));
  });

  it('can be nested deeper than a stack of calls', () => {
    expect(foldsOf(parseMarkup('<details>'.repeat(20_000)))).toHaveLength(20_000);
  });
});

describe('words', () => {
  it.each([
    ['> ## ⚠️ **Rate** _limit_', 'rate limit'],
    ['_:warning: Potential issue_', 'potential issue'],
    ['<h3>Didn’t [find](https://example.com)&nbsp;any</h3>', "didn't find any"],
    ['snake_case at 10:30:00', 'snake_case at 10:30:00'],
  ])('of %j are %j', (text, words) => {
    expect(wordsOf(text)).toBe(words);
  });

  it("are the writer's own only outside quotes and code", () => {
    const body = paragraphs('> a', fence('b'), '<blockquote>c</blockquote>', 'd `e` <!-- f -->');
    expect(ownText(body).trim()).toBe('d   <!-- f -->');
    expect(proseOf(body)).toBe('d');
  });
});
