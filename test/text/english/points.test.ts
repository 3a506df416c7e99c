import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitPoints } from '../../../src/text/english/points.js';

const SUGGESTION = '```suggestion\nreturn [];\n\n// Also, drop this.\n```';

describe('a comment with several points', () => {
  it.each([
    ['labelled paragraphs', '\n\n', ['[P1] The total is off by a cent.', '[P2] No down step.']],
    ['labelled lines', '\n', ['Blocker: the token is logged.', 'nit: trailing comma']],
    ['a list', '\n', ['A few things:\n1. Close the cursor.', '2. The limit is never checked.']],
    ['a list with details', '\n', ['- Rename it.\n  - Update the callers.', '- Add a test.']],
    ['a sentence with "also"', ' ', ['This leaks the socket.', 'Also, rename `tmp`.']],
    ['headings', '\n\n', ['## Paging\nThe loop is wrong.', '## Export\nThe route lacks a check.']],
    [
      'paragraphs on other subjects',
      '\n\n',
      [
        'Thanks!\n\nThe split divides by zero. Please guard the empty list.',
        'The export route skips the tenant. Please check the owner.\n\nNice work otherwise.',
      ],
    ],
    [
      'code, which stays with its point',
      '\n\n',
      [`Return a list.\n${SUGGESTION}`, 'Also add a test.'],
    ],
    [
      'a quotation, which goes with its answer',
      '\n\n',
      ['Drop the cache.', '> retries: 9\n\nnit: too many'],
    ],
  ])('is cut at %s', (_, joint, points) => {
    const body = points.join(joint);
    expect(splitPoints(body)).toEqual(points);
    expect(splitPoints(body.replaceAll('\n', '\r\n'))).toEqual(points);
  });
});

it.each([
  [
    'steps',
    'It crashes. Steps to reproduce:\n1. Add an item.\n2. Remove the item.\n3. Set a coupon.',
  ],
  ['reasons', 'Drop the cache, for two reasons:\n- It is never cleared.\n- It leaks memory.'],
  ['examples', 'Some names mislead, for example:\n- `tmp` is wrong\n- `data` is unclear'],
  ['options', 'This races. I see two options:\n1. Add a lock.\n2. Use a queue.'],
  ['consequences', 'Two locks can lead to:\n1. A deadlock\n2. A leak, if one fails'],
  ['an alternative', 'Please add a lock.\n\nAlternatively, use a single worker queue.'],
  [
    'a defect and its remedy',
    'The socket is never closed.\n\nPlease wrap the call in try/finally.',
  ],
  ['praise', 'Great work:\n- Clear names\n- Good tests\n\nPlease add a changelog entry.'],
  ['what was tested', 'What I tested:\n- Add an item\n- Remove an item\n\nPlease fix the typo.'],
  ['a list in code', 'Use this:\n```\n- Add a lock.\n- Drop the cache.\n```'],
  ['a quoted list', '> - Add a lock.\n> - Drop the cache.\n\nPlease do the first.'],
])('%s make no second point', (_, body) => {
  expect(splitPoints(body)).toEqual([body]);
});

it('loses no text and makes no empty point', () => {
  const pieces = [
    '- ',
    '1. ',
    '\n',
    '\n\n',
    '```',
    '> ',
    '## ',
    'Also, ',
    'nit: ',
    'Fix it. ',
    '`',
  ];
  const body = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => all.join(''));
  const bare = (text) => text.replace(/\s/g, '');
  const property = fc.property(body, (text) => {
    const points = splitPoints(text);
    expect(bare(points.join(''))).toBe(bare(text));
    if (points.length > 1) expect(points).not.toContain('');
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
