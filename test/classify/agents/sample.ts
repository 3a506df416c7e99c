// The parts of an invented bot comment, and of the reading that is expected of it.
import { readdirSync } from 'node:fs';

export const COMMIT = 'c0ffee1'.padEnd(40, '2');
export const OTHER_COMMIT = 'decade3'.padEnd(40, '4');

export const paragraphs = (...parts) => parts.join('\n\n');
export const lines = (...parts) => parts.join('\n');
export const quoted = (text) => text.replace(/^/gm, '> ');
export const fence = (code, info = '', mark = '```') => lines(mark + info, code, mark);
export const fold = (title, ...parts) =>
  paragraphs(`<details>\n<summary>${title}</summary>`, ...parts, '</details>');
export const permalink = (place) => `https://github.com/acme/shop/blob/${COMMIT}/${place}`;

/** `reads` is a kind, the findings, or a part of the reading. `post` overrides the context. */
function sampleOn(channel, isReply = false) {
  return (name, body, reads, post = {}) => ({
    name,
    post: { channel, body, isReply, threadCount: 0, ...post },
    expected: readingFrom(reads),
  });
}

function readingFrom(reads) {
  if (typeof reads === 'string') return { kind: reads, findings: [] };
  if (Array.isArray(reads)) return { kind: 'findings', findings: reads };
  return { kind: 'findings', findings: [], ...reads };
}

export const inline = sampleOn('review_comment');
export const review = sampleOn('review');
export const comment = sampleOn('issue_comment');
export const reply = (name, body, outcome) =>
  sampleOn('review_comment', true)(name, body, { kind: 'reply', ...(outcome && { outcome }) });

/** The body of a review whose findings are inline. */
export const SUMMARY = { kind: 'summary', stateIfAlone: 'unparsed' };

/** The body of a run that is clean unless it opened threads. */
export const SILENT = { kind: 'summary', stateIfAlone: 'clean' };

/** The samples of each bot, by its id. */
export async function loadSamples() {
  const ids = readdirSync(new URL('samples', import.meta.url)).map((name) => name.slice(0, -3));
  const load = async (id) => [id, (await import(`./samples/${id}.ts`)).default];
  return new Map(await Promise.all(ids.map(load)));
}

export function read(adapter, post) {
  const context = { channel: 'review', isReply: false, threadCount: 0, login: adapter.logins[0] };
  return adapter.read({ ...context, ...post });
}
