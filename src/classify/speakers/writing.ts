// What each ordinary account wrote on a PR, reduced to what shows whether it is a machine.
// It is made and stored for every PR, so it is small and quick to make.
import type { PullRecord } from '../../model/pull-record.js';
import { replaceCodeBlocks } from '../../text/markdown/prose.js';
import { groupBy } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { type Entry, entriesOf, isReply } from '../entries.js';
import { isSameAccount } from './logins.js';
import { isStackNotice } from './stack-tools.js';

/** One account's comments on one PR. Texts are kept as digests of their fixed words. */
export interface Writing {
  login: string;
  reports: StatusReport[];
  /** The comments that open a thread and are neither reports nor a linter's. */
  threads: string[];
  /** Its other comments and reviews, but for those below. */
  notes: string[];
  /** How many approvals, checklists, quotations and replies in threads it wrote. */
  personal: number;
}

/** A comment that reads like a program's report, such as a table of build results. */
export interface StatusReport {
  /** `signed`: it says that it is automatic. `dense`: a table, a hidden tag or many figures. */
  form: 'signed' | 'dense' | 'plain';
  /** Its headings, table titles and other short lines. */
  labels: string[];
  sentences: string[];
}

const SIGNED =
  /^[^\w\n><]{0,8}(?:<su[bp]>)?(?:th(?:is|e) (?:message|comment|report) (?:was|is|has been) (?:auto(?:matically)?[ -]?(?:generated|posted)|(?:generated|posted) automatically)|this is an? (?:automated|automatic|auto-generated) (?:message|comment|report|notification|reply)|i(?: am|'m) a (?:ro)?bot\b|.{0,60} reported by \[reviewdog\])/im;
const TABLE = /^ {0,3}\|? ?:?-+:? ?\|[-:| ]*\r?$|<table\b/m;
const HIDDEN_TAG = /^\s*<!-- ?[\w:./=-]{4,80} ?-->/;
const SUBJECT =
  /\b(?:builds?|tests?|ci|coverage|deploy\w*|preview|pipeline|jobs?|benchmarks?|lint\w*|scan|bundle|checks?|artifacts?|analysis|results?|run)\b/i;
/** A link to a numbered page, a commit, or a number such as `#12`, `85%` or `3m`. */
const FIGURE = /https?:\/\/[^\s\d)]{0,200}\d[^\s)]*|\b[\da-f]{7,40}\b|(?<![\w.+-])\d[\d.,:]*/g;
const MAY_HOLD_CODE = /^(?: {4}|\t| {0,3}[`~])/m;
const LIST_NUMBER = /^[ |]{0,8}\d{1,2}[.)|]? /gm;

/** A checklist, an approval or a quotation. */
const PERSONS_FORM =
  /^ {0,8}(?:[-*] \[[ x]\] |>(?! ?\[!))|\bchecklist\b|\b(?:lgtm|(?:ut|t|re-?)?ack)\b/im;
const PERSONS_VOICE = /\b(?:I|[Mm]y|[Ww]e)\b|\?(?:\s|$)|^\W*(?:@\S+ )?(?:[Pp]lease|[Tt]hanks)\b/;
const ADDRESSES_READER = /\b(?:please|you|your)\b/i;
/** A linter's line, such as `whitespace:end of line` or `E501 line too long`. */
const LINT_MESSAGE = /^(?:[a-z-]{4,20}:[\da-z]|\[?[A-Z]{1,4}\d{3,4}\b)/;

/** A list's entry for a PR, a commit or a page, whose title is not the writer's own. */
const LISTED_ITEM = /^ {0,8}[-*] (?:\[[^\]]{1,80}\]\(|#\d|`?[\da-f]{7,40}\b)/;
/** What differs between two uses of one template. */
const VARIABLE =
  /`[^`\n]*`|\]\([^)\n]*\)|<[^<>\n]*>|:\w+:|\S*(?:[\d/@_]|\w\.\w|[a-z][A-Z])\S*|\b(?:[Pp]ass|[Ff]ail|[Ss]ucce|[Ii]ncreas|[Dd]ecreas)\w*/g;

const LONGEST_READ = 6000;
const MOST_LINES = 20;
const SENTENCE_WORDS = 4;
const MANY_FIGURES = 3;
/** Only a program comments this soon after a PR is opened. */
const INSTANT_MS = 30_000;

export function writingOn(record: PullRecord): Writing[] {
  const entries = entriesOf(record).filter(countsAsWriting);
  const accounts = groupBy(entries, ({ post }) => post.author.login.toLowerCase());
  return [...accounts].map(([login, own]) => {
    const writing: Writing = { login, reports: [], threads: [], notes: [], personal: 0 };
    for (const entry of own) add(writing, entry, record);
    return writing;
  });
}

function add(writing: Writing, entry: Entry, record: PullRecord): void {
  const { author, body } = entry.post;
  const isApproval = entry.channel === 'review' && entry.review?.state === 'APPROVED';
  const isPersonal =
    isApproval ||
    isReply(entry) ||
    (PERSONS_FORM.test(body) && !SIGNED.test(body) && !isTagged(body));
  const report = isPersonal ? undefined : reportIn(entry, record);
  if (isPersonal) writing.personal++;
  else if (report) {
    // A tool that posts with a person's token says nothing about that person.
    if (!isSameAccount(author, record.author) && !isStackNotice(body)) writing.reports.push(report);
  } else if (!entry.inline) writing.notes.push(openingOf(body));
  else if (!LINT_MESSAGE.test(body)) writing.threads.push(openingOf(body));
}

/** A person's saved checklist can begin with a hidden tag too. */
function isTagged(body: string): boolean {
  return HIDDEN_TAG.test(body) && !/^ {0,8}[-*] \[[ x]\] |checklist/im.test(body);
}

function countsAsWriting({ post, channel, review }: Entry): boolean {
  if (post.author.is_bot || post.author.login === 'ghost') return false;
  return post.body.trim() !== '' || (channel === 'review' && review?.state !== 'COMMENTED');
}

function reportIn(entry: Entry, record: PullRecord): StatusReport | undefined {
  const form = formOf(entry, record);
  if (!form) return undefined;
  const text = entry.post.body.slice(0, LONGEST_READ).replaceAll(record.title || '\0', ' ');
  const lines = fixedLines(MAY_HOLD_CODE.test(text) ? replaceCodeBlocks(text, () => '') : text);
  const digests = (some: string[][]): string[] => some.slice(0, MOST_LINES).map(keyOf);
  // A person may paste a signed report below a sentence of their own.
  const isPasted = form === 'signed' && !SIGNED.test(firstLineOf(text)) && opensWithProse(text);
  return {
    form: isPasted ? 'plain' : form,
    labels: digests(lines.filter(({ length }) => length < SENTENCE_WORDS)),
    sentences: digests(lines.filter(({ length }) => length >= SENTENCE_WORDS)),
  };
}

function formOf(entry: Entry, record: PullRecord): StatusReport['form'] | undefined {
  if (SIGNED.test(entry.post.body)) return 'signed';
  const text = entry.post.body.slice(0, LONGEST_READ);
  if (HIDDEN_TAG.test(text)) return 'dense';
  // A remark on a line of the diff is about that code, whatever figures it has.
  if (entry.inline) return undefined;
  return formByFigures(text) ?? (isInstantGreeting(entry, record) ? 'plain' : undefined);
}

/** If a review came sooner still, the times are those of a migration, and show nothing. */
function isInstantGreeting({ channel, post }: Entry, record: PullRecord): boolean {
  const delay = Date.parse(post.created_at) - Date.parse(record.created_at);
  if (channel !== 'issue_comment' || !(delay > 0 && delay <= INSTANT_MS)) return false;
  return record.reviews.every(({ created_at }) => created_at > post.created_at);
}

function formByFigures(text: string): StatusReport['form'] | undefined {
  const figures = text.replace(LIST_NUMBER, '').match(FIGURE)?.length ?? 0;
  if (figures === 0) return undefined;
  if (TABLE.test(text)) return figures >= 2 ? 'dense' : undefined;
  if (PERSONS_VOICE.test(text)) return undefined;
  if (!SUBJECT.test(text)) return figures > MANY_FIGURES ? 'plain' : undefined;
  if (figures >= MANY_FIGURES) return 'dense';
  return figures > 1 || !ADDRESSES_READER.test(text) ? 'plain' : undefined;
}

/** The fixed words of each line. A table's cells count too, unless it is mostly measurements. */
function fixedLines(text: string): string[][] {
  const lines = text.split('\n').filter((line) => !LISTED_ITEM.test(line));
  const rows = lines.filter((line) => /^\s*\|/.test(line));
  const measured = rows.filter((row) => row.replace(LIST_NUMBER, '').search(FIGURE) >= 0);
  const cells = (measured.length >= MANY_FIGURES ? rows.slice(0, 1) : rows).flatMap((row) =>
    row.split('|'),
  );
  return [...lines.filter((line) => !/^\s*\|/.test(line)), ...cells]
    .map(fixedWords)
    .filter(({ length }) => length > 0);
}

/** In scripts without spaces, two characters count as a word. */
function fixedWords(line: string): string[] {
  const fixed = line.slice(0, 400).replace(VARIABLE, ' ').toLowerCase();
  return fixed.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}']+/gu) ?? [];
}

function firstLineOf(text: string): string {
  return text.trimStart().split('\n', 1)[0] ?? '';
}

function opensWithProse(text: string): boolean {
  const line = firstLineOf(text);
  return (
    /^[\p{L}@]/u.test(line) && fixedWords(line).length >= SENTENCE_WORDS && line.search(FIGURE) < 0
  );
}

function openingOf(body: string): string {
  return keyOf(fixedWords(body.slice(0, 120)));
}

function keyOf(words: string[]): string {
  return digest(words.join(' ')).slice(0, 8);
}
