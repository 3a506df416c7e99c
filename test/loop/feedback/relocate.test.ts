import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { batchesOf } from '../../../src/loop/feedback/batches.js';
import { relocate } from '../../../src/loop/feedback/relocate.js';

describe('relocate', () => {
  const hunk = '@@ -9,2 +9,2 @@\n open(cursor);\n-loadOne(page);\n+loadAll(pages);';
  const pair = ['open(cursor);', 'loadAll(pages);'];
  const filler = (count) => Array(count).fill('other();');

  it.each([
    [
      'moved and indented',
      ['a();', '\topen(cursor);\r', '', '    loadAll(pages);\r'],
      'relocated',
      4,
    ],
    ['told from a copy by the line above', ['loadAll(pages);', ...pair], 'relocated', 3],
    ['under a changed line', ['reopen();', 'loadAll(pages);'], 'relocated', 2],
    [
      'copied: the nearest',
      [...pair, ...filler(7), ...pair, ...filler(9), ...pair],
      'ambiguous',
      11,
    ],
    ['changed', ['open(cursor);', 'loadSome(pages);'], 'lost', null],
    ['in an empty file', [], 'lost', null],
  ])('finds a line that is %s', (_, lines, state, current_line) => {
    const found = relocate({ hunk, side: 'RIGHT', line: 10 }, lines.join('\n'));
    expect(found).toEqual({ state, current_line });
  });

  it('does not settle for any closing brace', () => {
    const anchor = { hunk: '@@ -1 +1,2 @@\n+  gone(now);\n+}', side: 'RIGHT', line: 2 };
    expect(relocate(anchor, 'other();\n}').state).toBe('lost');
  });

  it('looks for a removed line itself, not for its neighbour', () => {
    const anchor = {
      hunk: '@@ -1,2 +1 @@\n open(cursor);\n-close(cursor);',
      side: 'LEFT',
      line: 2,
    };
    expect(relocate(anchor, 'open(cursor);').state).toBe('lost');
    expect(relocate(anchor, '\nopen(cursor);\nclose(cursor);').current_line).toBe(3);
  });
});

describe('batchesOf', () => {
  it('fills the first batch with room, and puts items with no path last and alone', () => {
    const paths = [null, 'a', 'a', 'b', 'c', 'd', 'e', null, 'a'];
    expect(batchesOf(paths.map((path, id) => ({ id, path })))).toEqual([
      [1, 3, 4, 5],
      [2, 6],
      [8],
      [0],
      [7],
    ]);
  });

  it('holds each item once, and never two of a file together', () => {
    const property = fc.property(fc.array(fc.constantFrom(null, ...'abcdef')), (paths) => {
      const batches = batchesOf(paths.map((path, id) => ({ id, path })));
      expect(batches.flat().sort((a, b) => a - b)).toEqual([...paths.keys()]);
      for (const ids of batches) {
        expect(new Set(ids.map((id) => paths[id])).size).toBe(ids.length);
        expect(ids.length).toBeLessThanOrEqual(ids.some((id) => paths[id] === null) ? 1 : 4);
      }
    });
    fc.assert(property, { seed: 7 });
  });
});
