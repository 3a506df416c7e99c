// Bots change their layouts without notice. An adapter that knows only the old headline, "0 comments",
// would then call a review clean that states a finding elsewhere. This looks for what it overlooked.
import { type Clutter, clutterSpans } from '../../../text/markdown/clutter.js';
import type { Line, Markup } from '../../../text/markdown/parse.js';
import { outermost } from '../../../text/markdown/span.js';
import { wordsOf } from '../../../text/markdown/words.js';
import { sum } from '../../../util/collections.js';
import type { AgentPost, Reading } from '../adapter.js';
import { REMARK_COLUMN, raisesDoubt } from './doubts.js';
import { reviewSummary, saysNone } from './readings.js';
import { findingCell, tableRows } from './tables.js';

/**
 * What a line shows of a finding, in any bot's layout:
 * - `verdict`: "Changes recommended", "Merge risk: High"
 * - `grade`: "**[High]** The loop never ends", a severity badge
 * - `point`: an ungraded one, such as a row under "Issue" or a section called "Concerns (2)"
 * - `count`: a headline such as "2 issues found"
 */
type FindingSignal = 'verdict' | 'grade' | 'point' | 'count';

/** What an adapter knows of the parts of a body that it does not read. */
export interface Accounts {
  /** Parts whose grades and verdicts are not new findings, such as drafts that were never posted. */
  accountedFor?: Clutter;
  /** Whether its summaries list again the findings that it posted inline. */
  summaryRetellsThreads?: boolean;
  /** What it adds around its words. A grade there counts, but a mere doubt does not. */
  clutter?: Clutter;
}

const UNPARSED = { kind: 'unparsed' } as const;

const LEVEL =
  '(?:critical|blocker|blocking|high|major|medium|moderate|minor|low|trivial|nit(?:pick)?|p[0-3]|potential issue|action required|(?:remediation|review) recommended)';
const GRADE = `(?:severity: ?)?${LEVEL}(?:[ -](?:severity|priority|issues?|findings?|badge))?`;
const LEADING_GRADE = new RegExp(
  String.raw`^(?:\W{0,4}[[(]${GRADE}[\])]|\*+${GRADE}:?\*|\**${GRADE}(?: \([^()]{1,40}\))?\**(?::| [—–-] ))|\b(?:severity|priority)\W{0,3}:[\s*]{0,6}${LEVEL}\b`,
);
const TRAILING_GRADE = new RegExp(String.raw`[[(]\**${GRADE}\**[\])][*:.]*(?:$| [—–-] |(?<=:) )`);
const LONE_GRADE = new RegExp(String.raw`^\**(?:${GRADE}|warnings?)\**(?: \([1-9]\d*\))?\**$`);
const BADGE = new RegExp(String.raw`(?:!\[(?:security-)?|\balt=["'])${GRADE}[\]"']`, 'i');
const COLOURED_MARK = /^[\s>*_#+-]*(?:\d{1,3}\. )?(?:🔴|🟠|🟡|🟣|🚩)/u;
const ZERO_TALLY = /^[a-z\d ]{2,30}[:|( ]+(?:0|none)\b(?! (?:of|is|are)\b)/;

const OBJECTION =
  /^(?:changes (?:are )?(?:recommended|requested|required|needed|suggested)|request(?:ing|ed)?[ _-]changes|needs? (?:a closer look|changes|work|attention|revision|discussion)|(?:do not|don't|not (?:ready|safe) to) merge|(?:address|fix) before merg|approval (?:withheld|not recommended)|not approved|cannot approve)/;
const VERDICT_LABEL =
  /^(?:(?:final|overall|review) )?(verdict|recommendation|merge risk|\w+): (.+)/;
const PASSING =
  /^(?:approv(?:e|ed|al)|accept|pass|lgtm|looks good|(?:(?:safe|ready|good|ok) to )?merge|ship|clean|minimal|none|no )/;

const POINTS = '(?:finding|issue|problem|concern|observation|bug)';
const COUNTED_TITLE = new RegExp(
  String.raw`^(?!resolved|fixed|addressed).{0,60}(?:${POINTS}|comment|suggestion)s?(?: [a-z ]{1,40})? \([1-9]\d{0,3}\):?$`,
);
const COUNT_HEADLINE = new RegExp(String.raw`^[1-9]\d{0,3} (?:\w+ ){0,2}${POINTS}s?(?: found)?:?$`);
const SECTION_TITLE = new RegExp(
  String.raw`^(?!no |0 |(?:resolved|fixed|addressed|related|linked) )(?:\w+ ){0,2}${POINTS}s?(?: found| to address| \([a-z ]{1,30}\))?:?$`,
);
const TYPED_POINT = /^\**(?:(?:potential )?bug|issue|suggestion|warning)(?: \([\w -]{1,30}\))?\**:/;
const PLACED_POINT = /^\**[\w./-]{1,200}\.\w{1,10}:\d{1,7}(?:-\d{1,7})?\**(?::| [—–-]) \S/;
const GRADED_IN_PROSE = new RegExp(
  String.raw`(?<!\b(?:no|any|or|and) )\b(?:${LEVEL}[ -](?:severity|priority) ${POINTS}|${POINTS}s? of ${LEVEL} severity)`,
);
const EMPTY_SECTION = new RegExp(
  String.raw`^(?:\w+, )?no (?:\w+ ){0,2}${POINTS}s\b|\(0\)$|^\|.*\| ${POINTS}s? \|`,
);
const THREAD_COUNT =
  /(?:generated|Findings:|posted:|Open)[:*( ]{1,5}([1-9]\d{0,3})|\b([1-9]\d{0,3}) open finding/;
const SHOWS_NOTHING = /^(?:[\s>]|<\/?(?:details|blockquote|br)>)*$/;
const TITLE_MARKS = /^[\s>]*(?:#|\*\*.*\*\*:?\s*$)|<(?:summary|h\d)>/;

/** Spares the work below for most lines. */
const MAY_SIGNAL = new RegExp(
  String.raw`${LEVEL}|${POINTS}|comment|suggest|warning|change|need|merg|approv|verdict|recommend|\.\w+:\d|🔴|🟠|🟡|🟣|🚩`,
  'iu',
);

type Threads = Pick<AgentPost, 'channel' | 'threadCount' | 'threadsOnPull'>;

/** The reading, unless the body holds a verdict or a graded text that it does not account for. */
export function checkAccounted(
  reading: Reading,
  body: Markup,
  post: Threads,
  accounts: Accounts = {},
): Reading {
  const { kind, findings, history = [] } = reading;
  const signals = (): FindingSignal[] => signalsIn(body, accounts.accountedFor);
  if (kind === 'findings') {
    const stated = findings.length + sum(history.map((run) => run.findings.length));
    const isWhole =
      gradesIn(signals()) <= stated + (accounts.summaryRetellsThreads ? post.threadCount : 0);
    return isWhole ? reading : { ...reading, incomplete: true };
  }
  // A notice, such as of a rate limit, can stand above the text of an earlier run.
  if (kind !== 'clean' && history.some((run) => run.kind === 'clean') && signals().length > 0) {
    const doubted = history.map((run) => (run.kind === 'clean' ? { ...run, ...UNPARSED } : run));
    return { ...reading, history: doubted };
  }
  const claimsNoFinding = kind === 'clean' || kind === 'summary' || kind === 'noise';
  if (!claimsNoFinding) return reading;
  const checked = checkWithoutFindings(reading, signals(), body, { ...post, ...accounts });
  const passes =
    checked.kind === 'clean' || (checked.kind === 'summary' && checked.stateIfAlone === 'clean');
  const isDoubted = passes && threadsOf(post) === 0 && holdsDoubt(body, accounts);
  return isDoubted ? { ...checked, ...UNPARSED } : checked;
}

/** A conversation comment belongs to no review, so any thread of its account may be meant. */
function threadsOf({ channel, threadCount, threadsOnPull = 0 }: Threads): number {
  return channel === 'issue_comment' ? threadsOnPull : threadCount;
}

function checkWithoutFindings(
  reading: Reading,
  found: FindingSignal[],
  body: Markup,
  post: Threads & Accounts,
): Reading {
  const { kind, stateIfAlone } = reading;
  const threads = threadsOf(post);
  // "2 issues found" is accounted for: if those threads are missing, its run is unparsed already.
  const signals = found.filter((signal) => signal !== 'count' || stateIfAlone !== 'unparsed');
  if (signals.length === 0) return reading;

  const mayRetell = kind === 'summary' && post.summaryRetellsThreads;
  const retold = mayRetell ? Math.max(threads, threadsAnnounced(body)) : 0;
  const hasOwnPoints =
    retold > 0 ? gradesIn(signals) > retold : signals.some((signal) => signal !== 'verdict');
  if (hasOwnPoints) return { ...reading, ...UNPARSED };

  // What is left is a verdict or a retelling. Threads explain it, but the run is not clean.
  if (threads > 0) {
    return kind === 'clean' || stateIfAlone ? { ...reading, ...reviewSummary() } : reading;
  }
  return kind === 'summary' && threadsAnnounced(body) > 0 ? reading : { ...reading, ...UNPARSED };
}

/** How many threads the body links to or counts. */
export function threadsAnnounced({ masked }: Markup): number {
  const [, after, before = after] = THREAD_COUNT.exec(masked) ?? [];
  return Math.max(Number(before ?? 0), masked.split('#discussion_r').length - 1);
}

function gradesIn(signals: FindingSignal[]): number {
  return signals.filter((signal) => signal === 'grade').length;
}

/** Whether the body holds a grade or a verdict against the change. */
export function gradesOrObjects(body: Markup): boolean {
  return signalsIn(body).some((signal) => signal === 'grade' || signal === 'verdict');
}

function signalsIn(body: Markup, accountedFor: Clutter = {}): FindingSignal[] {
  const rows = new Set(tableRows(body).flatMap((row) => (findingCell(row) ? row.line : [])));
  return search(
    body,
    [accountedFor],
    (line, below) => signalOn(line, below) ?? (rows.has(line) ? 'point' : undefined),
  );
}

function holdsDoubt(body: Markup, { accountedFor = {}, clutter = {} }: Accounts): boolean {
  const remarks = tableRows(body).filter((row) => findingCell(row, REMARK_COLUMN));
  const rows = new Set(remarks.map(({ line }) => line));
  const found = search(body, [accountedFor, clutter], (line, below) => {
    return (
      rows.has(line) ||
      raisesDoubt(line, TITLE_MARKS.test(line.text), contentIn(below)) ||
      undefined
    );
  });
  return found.length > 0;
}

/** What `look` finds on each line that is shown and not `excused`, given the next two. */
function search<T>(
  body: Markup,
  excused: Clutter[],
  look: (line: Line, below: Line[]) => T | undefined,
): T[] {
  // A stray fence must not hide a section, so the title of a fold counts even in code.
  const shown = body.lines.filter(
    ({ inCode, text, visible }) =>
      text.includes('<summary>') || (!inCode && !SHOWS_NOTHING.test(visible)),
  );
  const found = shown.flatMap((line, index) => {
    // A line that links to a thread only lists it.
    if (line.visible.includes('#discussion_r')) return [];
    const value = look(line, shown.slice(index + 1, index + 3));
    return value === undefined ? [] : [{ start: line.start, value }];
  });
  if (found.length === 0) return [];
  const known = excused.flatMap((parts) => outermost(clutterSpans(body, parts)));
  return found
    .filter(({ start }) => !known.some((span) => span.start <= start && start < span.end))
    .map(({ value }) => value);
}

function signalOn(line: Line, below: Line[]): FindingSignal | undefined {
  if (!MAY_SIGNAL.test(line.text)) return undefined;
  const words = wordsOf(line.text).replace(/^[|+-] /, '');
  if (words.split(/ [|·] /).some(objects)) return 'verdict';
  return ZERO_TALLY.test(words) ? undefined : findingSignal(line, words, below);
}

function findingSignal(
  { text, visible }: Line,
  words: string,
  below: Line[],
): FindingSignal | undefined {
  if (BADGE.test(visible)) return words !== '' || hasContent(below) ? 'grade' : undefined;
  if (COLOURED_MARK.test(visible) && words !== '') return 'grade';
  const cells = cellsOf(text);
  if (cells.some((cell) => LEADING_GRADE.test(cell) || TRAILING_GRADE.test(cell))) return 'grade';
  const [first = ''] = cells;
  if (TYPED_POINT.test(first) || PLACED_POINT.test(first) || GRADED_IN_PROSE.test(words)) {
    return 'point';
  }
  const isGrade = cells.some((cell) => LONE_GRADE.test(cell));
  if (TITLE_MARKS.test(text)) return titleSignal(words, isGrade, below);
  return isGrade && !/\b(?:effort|confidence|risk)\b/.test(words) ? 'grade' : undefined;
}

function titleSignal(words: string, isGrade: boolean, below: Line[]): FindingSignal | undefined {
  if (isGrade && hasContent(below)) return 'grade';
  if (COUNT_HEADLINE.test(words)) return 'count';
  const isSection = COUNTED_TITLE.test(words) || (SECTION_TITLE.test(words) && hasContent(below));
  return isSection ? 'point' : undefined;
}

function hasContent(below: Line[]): boolean {
  return contentIn(below) !== undefined;
}

/** A section such as "High" or "Issues" can hold only "None", or a table whose rows are judged. */
function contentIn(below: Line[]): string | undefined {
  const words = below.map(({ text }) => wordsOf(text).replace(/^[-*] /, ''));
  const first = words.find((line) => !line.endsWith(':'));
  return first === undefined || saysNone(first) || EMPTY_SECTION.test(first) ? undefined : first;
}

/** Under a label such as "Verdict:", whatever is not known to pass objects. */
function objects(words: string): boolean {
  const [, label = '', value = words] = VERDICT_LABEL.exec(words) ?? [];
  if (OBJECTION.test(words) || OBJECTION.test(value)) return true;
  return /^(?:verdict|recommendation|merge risk)$/.test(label) && !PASSING.test(value);
}

/** The parts of a line in lower case, without emoji and list marks, and with `*` for any emphasis. */
function cellsOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/<\/?(?:b|strong|code|em|i)>|`|(?<![a-z\d])_|_(?![a-z\d])/g, '*')
    .split(/\||·|<\/?(?:td|summary|li|br)\b[^<>]{0,80}>/)
    .map((cell) =>
      cell
        .replace(/<[^<>]{1,900}>|\p{Extended_Pictographic}\ufe0f? ?/gu, '')
        .replace(/^[\s>#]*(?:(?:[-*+]|\d{1,3}[.)]) +)?(?:\*\d{1,7}(?:-\d{1,7})?\*: )?/, '')
        .trim(),
    )
    .filter((cell) => cell !== '');
}
