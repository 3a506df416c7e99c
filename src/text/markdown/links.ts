import { type Edit, removal, spanOf } from './span.js';

/** `![alt](target)`. */
export const IMAGE = /!\[([^[\]\n]*)\]\(([^()\n]*)\)/g;

/** `[text](target)`, whose text may hold one level of brackets. */
export const LINK = /\[((?:[^[\]]|\[[^[\]]*\]){0,400})\]\(([^()\n]*)\)/g;

/** `@name`, outside an address or a code span that it opens. */
export const MENTION = /(?<![\w`])@[\w-]+/g;

const URL_RUN = /https?:\/\/[^\s<>"'\p{Cc}]+(?:'[%\w][^\s<>"'\p{Cc}]*)*/giu;
const SECRET_PARAMETER =
  /[?&#;](?:[\w-]{0,30}(?:token|signature|credential|secret|jwt|prompt)|sig|data|key|auth)=/i;
const TOKEN_IN_PATH = /\/eyJ[\w-]{16}/;
const LONGEST_PLAIN_QUERY = 120;
const BADGE = /\.svg\b|shields\.io|badge/i;
const CALL_TO_FIX = /^\W*(?:fix|open)(?: (?:this|all|it))? (?:in|with) \S+(?: \S+)?$/i;

export function isBadge(url: string, alt: string): boolean {
  return BADGE.test(url) || CALL_TO_FIX.test(alt);
}

/** Whether a link is a button: it has no words, or offers to hand the comment to an agent. */
function isButton(text: string): boolean {
  return text.trim() === '' || CALL_TO_FIX.test(text.trim());
}

/** Cuts from each URL the part that holds a signature, a token or an encoded prompt. */
export function signatureRemovals(text: string): Edit[] {
  return [...text.matchAll(URL_RUN)].flatMap((match) => {
    const run = match[0];
    const start = secretStart(run);
    if (start < 0) return [];
    return removal({ start: match.index + start, end: match.index + urlEnd(run, start) });
  });
}

function secretStart(url: string): number {
  const token = url.search(TOKEN_IN_PATH);
  const query = url.indexOf('?');
  if (token >= 0 && (query < 0 || token < query)) return token;
  const parameter = url.search(SECRET_PARAMETER);
  if (query < 0) return parameter;
  const fragment = url.indexOf('#', query);
  const length = Math.min(urlEnd(url, query), fragment < 0 ? Infinity : fragment) - query;
  return parameter >= 0 || length > LONGEST_PLAIN_QUERY ? query : -1;
}

/** Encoded prompts hold bare parentheses, so only one that no more of the query follows ends it. */
function urlEnd(run: string, from: number): number {
  const end = run.slice(from).search(/\)(?![\w%&).:;,'*!~(-])|\)&nbsp;|\)[.:;,*!]{1,3}$/);
  return end < 0 ? run.length : from + end;
}

export function badgeRemovals(text: string): Edit[] {
  const badges = [...text.matchAll(IMAGE)].filter(([, alt = '', target = '']) =>
    isBadge(target, alt),
  );
  return badges.map((match) => removal(spanOf(match)));
}

export function buttonRemovals(text: string): Edit[] {
  const buttons = [...text.matchAll(LINK)].filter(
    ({ 1: label = '', index }) => isButton(label) && !/[!\w\]]/.test(text[index - 1] ?? ''),
  );
  return buttons.map((match) => removal(spanOf(match)));
}
