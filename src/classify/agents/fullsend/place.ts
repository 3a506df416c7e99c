import { type Place, place } from '../common/places.js';

const TICKED = '`[^`\\n]{1,400}`';
const LINKED = String.raw`\[${TICKED}\]\([^()\s]{1,900}\)`;
const BARE = String.raw`[\w./-]{1,400}\.\w{1,10}:\d{1,7}(?:-\d{1,7})?`;
const LINES_AFTER = String.raw`:\d{1,7}(?:-\d{1,7})?| \(lines? \d{1,7}(?:[-–]\d{1,7})?\)`;
const ONE = `(?:${TICKED}(?:${LINES_AFTER})?|${LINKED}|${BARE})`;
const LOCATIONS = new RegExp(String.raw`^(?:(${ONE})(?:(?:,| and|, and) ${ONE}){0,20}|N\/A)[ \t]*`);
const DASH = /^(?:[—–:]|--?(?=\s))\s*/;
const FILE_AND_LINES =
  /^([^:,]+\.\w{1,10}(?=:|$)|[^\s:,]+)(?::[L~]?(\d{1,7})(?:[-–]L?(\d{1,7}))?)?/;

/** The first place that a finding names. Code that opens a sentence has no line and no dash after it. */
export function leadingPlace(text: string): { where: Place; rest: string } {
  const [locations = '', first = ''] = LOCATIONS.exec(text) ?? [];
  const plain = first.replace(/^\[?`|`(?:\]\(.*)?/g, '').replace(/ \(lines? /, ':');
  const [, path, start, end] = FILE_AND_LINES.exec(plain) ?? [];
  const after = text.slice(locations.length);
  if (start === undefined && !DASH.test(after)) return { where: {}, rest: text };
  return { where: path === 'N/A' ? {} : place(path, start, end), rest: after.replace(DASH, '') };
}
