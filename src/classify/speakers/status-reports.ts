// Whether one comment reads like a program's report, and which of its words come from a template.
import type { PullRecord } from '../../model/pull-record.js';
import { replaceCodeBlocks } from '../../text/markdown/prose.js';
import { digest } from '../../util/digest.js';
import type { Entry } from '../entries.js';

/**
 * How plainly a comment is a report:
 * - `signed`: it says that it is automatic.
 * - `dense`: a table of results, a hidden tag, or many figures.
 * - `plain`: a line with a result or a link, such as "Build #12 failed".
 * - `bare`: a result alone, such as "Build failed."
 */
export type ReportForm = 'signed' | 'dense' | 'plain' | 'bare';

/** Its lines are kept as digests of their fixed words. */
export interface StatusReport {
  form: ReportForm;
  /** Its headings, table titles and other short lines. */
  labels: string[];
  sentences: string[];
}

const AUTOMATIC =
  '(?:auto(?:matically)?[ -]?(?:generated|posted)|(?:generated|posted) automatically)';
const ADMISSION = [
  `(?:th(?:is|e) (?:message|comment|report) (?:was|is|has been) )?${AUTOMATIC}(?= by | from |\\W*$|[.!])`,
  'this is an? (?:automated|automatic|auto-generated) (?:message|comment|report|notification|reply|check)',
  String.raw`i(?: am|'m) a (?:ro)?bot\b`,
  String.raw`.{0,60} reported by \[reviewdog\]`,
];
const SIGNATURE = new RegExp(
  String.raw`^[^a-z\d\n><]{0,8}(?:<su[bp]>)?(?:${ADMISSION.join('|')})`,
  'im',
);

const TABLE = /^ {0,3}\|? ?:?-+:? ?\|[-:| ]*\r?$|<table\b/m;
const HIDDEN_TAG = /^\s*<!-- ?[\w:./=-]{4,80} ?-->/;
const SUBJECT =
  /\b(?:builds?|tests?|ci|coverage|deploy\w*|preview|pipeline|jobs?|benchmarks?|lint\w*|scan|bundle|checks?|artifacts?|analysis|results?|run)\b/i;
/** A sentence that ends in a result. A person says "fails" or "is failing", and goes on. */
const RESULT =
  /^[^@,\n]{0,60}\b(?:passed|failed|succeeded|finished|completed|success|failure)\W*$/i;
/** A link to a numbered page, or a commit. */
const TRACE = /https?:\/\/[^\s\d)]{0,200}\d[^\s)]*|\b(?=[a-f]*\d)[\da-f]{7,40}\b/;
/** That, or a number such as `#12`, `85%` or `3m`. */
const FIGURE = new RegExp(String.raw`${TRACE.source}|(?<![\w.+-])\d[\d.,:]*`, 'g');
const LINK_TO_RUN = /https?:\/\/[^\s)]{0,200}?\b(?:ci|jenkins|jobs?|builds?|runs|pipelines?)\b/;
const MAY_HOLD_CODE = /^(?: {4}|\t| {0,3}[`~])/m;
const LIST_NUMBER = /^[ |]{0,8}\d{1,2}[.)|]? /gm;

const CHECKLIST = /^ {0,8}[-*] \[[ x]\] |\bchecklist\b/im;
/** An approval, or an answer below a quotation. */
const PERSONS_FORM = /^\s*>(?! ?\[!)|\b(?:lgtm|(?:ut|t|re-?)?ack)\b/i;
const PERSONS_VOICE = /\b(?:I|[Mm]y|[Ww]e|[Yy]our?|[Pp]lease|[Tt]hanks)\b|\?(?:\s|$)/;

/** A list's entry for a PR, a commit or a page, or a quoted log. Those words are not the writer's. */
const BORROWED_LINE = /^ {0,8}(?:[-*] (?:\[[^\]]{1,80}\]\(|#\d|`?[\da-f]{7,40}\b)|>)/;
/** A title such as "Failed tests:", with the list below it. */
const LIST_OF_FAILURES =
  /^([#* ]*(?:\w+ ){0,2}(?:fail\w+|errors|flaky)(?: \w+){0,2}[:* ]*\n+)(?: {0,8}[-*] .*\n?)+/gim;
/** What differs between two uses of one template. */
const VARIABLE = /`[^`\n]*`|\]\([^)\n]*\)|:\w+:|\S*(?:[\d/@_]|\w\.\w|[a-z][A-Z])\S*/g;
const OUTCOME = /\b(?:pass|fail|succe|increas|decreas)\w*/gi;

const LONGEST_READ = 6000;
const MOST_LINES = 20;
const SENTENCE_WORDS = 4;
const MANY_FIGURES = 3;
/** Only a program comments this soon after a PR is opened. */
const INSTANT_MS = 30_000;

export function reportIn(entry: Entry, record: PullRecord): StatusReport | undefined {
  const form = formOf(entry, record);
  if (!form) return undefined;
  const text = entry.post.body.slice(0, LONGEST_READ).replaceAll(record.title || '\0', ' ');
  const lines = ownLines(text)
    .map((line) => ({ line, words: fixedWords(line) }))
    .filter(({ words }) => words.length > 0);
  const isSentence = ({ line, words }: (typeof lines)[number]): boolean =>
    words.length >= SENTENCE_WORDS || /[a-z][.?]\s*$/.test(line);
  const keys = (some: typeof lines): string[] =>
    some.slice(0, MOST_LINES).map(({ words }) => keyOf(words));
  return {
    form,
    labels: keys(lines.filter((line) => !isSentence(line))),
    sentences: keys(lines.filter(isSentence)),
  };
}

/** Whether it says that it is automatic, and no person has put a sentence of their own above it. */
export function isSignedReport(body: string): boolean {
  if (!SIGNATURE.test(body)) return false;
  const [first = '', ...others] = body.trim().split('\n');
  // Alone, "This comment is auto-generated" may be about a comment in the code.
  if (SIGNATURE.test(first)) return others.length > 0 || /^\W*(?:this is|i)\b/i.test(first);
  const isProse = /^[\p{L}@]/u.test(first) && fixedWords(first).length >= SENTENCE_WORDS;
  return !isProse || first.search(FIGURE) >= 0;
}

/** A checklist, an approval in words, or an answer to a quotation. */
export function hasPersonsForm(body: string): boolean {
  if (CHECKLIST.test(body)) return !LINK_TO_RUN.test(body);
  return PERSONS_FORM.test(body) && !HIDDEN_TAG.test(body);
}

/** A digest of the fixed words that a comment opens with. */
export function openingOf(body: string): string {
  return keyOf(fixedWords(body.slice(0, 120)));
}

function formOf(entry: Entry, record: PullRecord): ReportForm | undefined {
  const { body } = entry.post;
  if (isSignedReport(body)) return 'signed';
  if (hasPersonsForm(body)) return undefined;
  const text = body.slice(0, LONGEST_READ);
  if (HIDDEN_TAG.test(text)) return 'dense';
  // A remark on a line of the diff is about that code, whatever figures it has.
  if (entry.inline) return undefined;
  const isFooted = SIGNATURE.test(body) && body.trim().includes('\n');
  return (
    formByFigures(text) ?? (isFooted || isInstantGreeting(entry, record) ? 'plain' : undefined)
  );
}

/** If a review came sooner still, the times are those of a migration, and show nothing. */
function isInstantGreeting({ channel, post }: Entry, record: PullRecord): boolean {
  const delay = Date.parse(post.created_at) - Date.parse(record.created_at);
  if (channel !== 'issue_comment' || !(delay > 0 && delay <= INSTANT_MS)) return false;
  return record.reviews.every(({ created_at }) => created_at > post.created_at);
}

/** People write numbers too. A program also points to its run, or lays the numbers out. */
function formByFigures(text: string): ReportForm | undefined {
  const figures = text.replace(LIST_NUMBER, '').match(FIGURE)?.length ?? 0;
  if (TABLE.test(text)) return figures >= 2 || LINK_TO_RUN.test(text) ? 'dense' : undefined;
  if (figures > 0 && TRACE.test(text)) return formOfTraced(text, figures);
  if (!SUBJECT.test(text) || PERSONS_VOICE.test(text)) return undefined;
  if (figures >= MANY_FIGURES && text.trim().includes('\n')) return 'dense';
  return RESULT.test(text) ? (figures > 0 ? 'plain' : 'bare') : undefined;
}

/** A robot may say "please" too, but then it gives more than the one link that a person would. */
function formOfTraced(text: string, figures: number): ReportForm | undefined {
  if (!SUBJECT.test(text)) return figures > MANY_FIGURES ? 'plain' : undefined;
  if (PERSONS_VOICE.test(text)) return figures > 1 ? 'plain' : undefined;
  return figures >= MANY_FIGURES ? 'dense' : 'plain';
}

/** The lines that the writer worded. A table's cells count too, unless it is mostly measurements. */
function ownLines(text: string): string[] {
  const prose = MAY_HOLD_CODE.test(text) ? replaceCodeBlocks(text, () => '') : text;
  const lines = prose
    .replaceAll('\r', '')
    .replace(LIST_OF_FAILURES, '$1')
    .split('\n')
    .filter((line) => !BORROWED_LINE.test(line));
  const isRow = (line: string): boolean => /^\s*\|/.test(line);
  const rows = lines.filter(isRow);
  const measured = rows.filter((row) => row.replace(LIST_NUMBER, '').search(FIGURE) >= 0);
  const worded = measured.length >= MANY_FIGURES ? rows.slice(0, 1) : rows;
  return [...lines.filter((line) => !isRow(line)), ...worded.flatMap((row) => row.split('|'))];
}

/** In scripts without spaces, two characters count as a word. */
function fixedWords(line: string): string[] {
  const fixed = line
    .slice(0, 400)
    .replace(/<[^<>\n]*>/g, ' ')
    .replace(OUTCOME, ' ')
    .replace(VARIABLE, ' ')
    .toLowerCase();
  return fixed.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}']+/gu) ?? [];
}

function keyOf(words: string[]): string {
  return digest(words.join(' ')).slice(0, 8);
}
