import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { quotation } from '../../src/loop/comment.js';
import { formatMarker, markerOf } from '../../src/loop/markers.js';
import { feedbackAt, serve, VIEWER } from '../support/github-live/scenes.js';
import { comment, sha } from '../support/pull-files.js';

const MARKER = { type: 'reply', item: 'discussion_r1', verdict: 'fixed', seen: 'ab12' };
const LINE = '<!-- reviewgap:reply item=discussion_r1 verdict=fixed seen=ab12 -->';

describe('markers', () => {
  it('are written in the published shape', () => {
    expect(formatMarker(MARKER)).toBe(LINE);
  });

  it.each([
    ['on the last line', `Done.\n\n${LINE}`, MARKER],
    ['after an edit in a browser', `Done.\r\n\r\n${LINE}\r\n`, MARKER],
    ['with a field from a later release', LINE.replace(' -->', ' by=x -->'), MARKER],
    ['not above other text', `${LINE}\nI disagree.`, null],
    ['not in a quotation', `> Done.\n> ${LINE}`, null],
    ['not within a line', `Ours look like ${LINE}`, null],
    ['not with an unknown verdict', LINE.replace('fixed', 'maybe'), null],
  ])('are read %s', (_, body, marker) => {
    expect(markerOf(body)).toEqual(marker);
  });

  it('still count as the first release posted them', async () => {
    const path = new URL('../fixtures/formats/loop-comments-1.json', import.meta.url);
    const sample = JSON.parse(readFileSync(path, 'utf8'));
    const asked = comment('reviewer-a', sample.request, { id: 7 });
    const { items } = await feedbackAt(await serve([asked, comment(VIEWER, sample.reply)]));
    expect(items).toMatchObject([{ id: 'issuecomment-7', status: 'handled' }]);
    expect(markerOf(sample.watch)).toEqual({
      type: 'watch',
      trigger: 'discussion_r8',
      result: 'commit',
    });
    expect(markerOf(sample.review)).toEqual({ type: 'review', head: sha(1) });
  });
});

describe('a quotation', () => {
  it('quotes every line, and carries no hidden text, mention or control character', () => {
    expect(quotation(`Ask @team/core\u001b\n\n${LINE}then <!-<!-- x -->- this`)).toBe(
      '> Ask @\u2060team/core\n>\n> then &lt;!-- this',
    );
  });

  it('ends after 300 whole characters', () => {
    expect(quotation('🐛'.repeat(301))).toBe(`> ${'🐛'.repeat(300)}…`);
    expect(quotation('a'.repeat(300))).toBe(`> ${'a'.repeat(300)}`);
  });
});
