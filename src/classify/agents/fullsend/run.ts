import type { RunState, Verdict } from '../../../model/classified-pull.js';
import { type Markup, parseMarkup } from '../../../text/markdown/parse.js';
import { proseOf } from '../../../text/markdown/prose.js';
import { wordsOf } from '../../../text/markdown/words.js';
import type { RunReading } from '../adapter.js';
import { type Block, blocksOf } from '../common/blocks.js';
import { bare, saysNone, wordingOfFindings } from '../common/readings.js';
import { checkAccounted } from '../common/unaccounted.js';
import { findingIn, retells } from './finding.js';

const HEAD =
  /^(?:<!-- ?|- )?(?:\*{0,2}Head SHA[:*]{1,3} |fullsend:review-head:)`?([\da-f]{7,64})\b/im;
const OUTCOME = /^(?:(?:- )?\*\*Outcome[:*]{3} \W{0,4}|Finished Review · `)([a-z-]+)/im;
const FACT_LINE = /^(?:(?:- )?\*\*(?:Head SHA|Timestamp|Outcome)[:*]{3}|Finished Review · `).*$/gm;
const REMEDIATION = /^(?:- )?\**(?:Remediation|See also)\b/;
const BOLD_SEVERITY = /^\*\*(Critical|High|Medium|Low|Info)\*\*$/gm;
const TEMPLATE_BULLET = /^- \*\*\[[^\]\n]{1,80}\]\*\* `/gm;
const TRUNCATED = /^\*Previous history truncated due to comment size limits\.\*$/m;

/** What the scripts append to a run, up to its end or to a heading. */
const TRAILER =
  /^(?:> \*\*(?:Protected paths detected|Risk (?:score|assessment)|Note:\*\* Approval withheld|Automatic re-review)|\*\*(?:Labels:|Next steps:|Finding threads))/m;
const DOWNGRADE = /^> \*\*(?:Protected paths detected|Note:\*\* Approval withheld)/m;
const NEXT_STEPS = /^\*\*Next steps:\*\*\s{1,4}- `\/fs-fix/m;

const FAILURE = /^\*\*Reason:\*\* `?[a-z-]+`?(?:\s*$| [—–(-])|\bPR was NOT reviewed\b/m;
const NONE_FOUND = /^no [\w ,/-]{0,40}\b(?:findings|issues)\b[\w ]{0,30}(?:$|\.)/;
const STRUCTURE = /^\s{0,8}\||<table|<summary>.{0,100}(?:\d|finding|issue|comment|suggestion)/im;
const CLEAN = /^(?:looks good to me|no findings)(?:$|[.!])/;
const KNOWN_HEADING =
  /^(?:review(?::.*)?|summary|findings|footer|critical|high|medium.*|low|info)$/;
/** Sections on the change and on the run itself, which some installations add. */
const PROCESS_HEADING =
  /^(?:change summary|signals|checks|product ask|producers|evidence inspected|labels)$/;

const OUTCOMES = new Map<string | undefined, Verdict>([
  ['approve', 'approve'],
  ['comment', 'comment'],
  ['comment-only', 'comment'],
  ['request-changes', 'request-changes'],
  ['reject', 'reject'],
]);

interface RunFacts {
  outcome: string | undefined;
  isApproved: boolean;
  isCut: boolean;
  markup: Markup;
}

/** One run's text, in any of the layouts that fullsend has had. */
export function readRun(text: string, approvedCommits: readonly string[] = []): RunReading {
  const outcome = OUTCOME.exec(text)?.[1]?.toLowerCase();
  const own = withoutTrailers(text).replace(FACT_LINE, '').replace(TRUNCATED, '');
  const headed = own.replace(BOLD_SEVERITY, '#### $1');
  const markup = parseMarkup(headed);
  const blocks = blocksOf(markup, REMEDIATION).map((block) => ({
    block,
    finding: findingIn(block),
  }));
  const findings = blocks.flatMap(({ finding }) => finding ?? []);
  const rest = blocks.filter(({ finding }) => !finding).map(({ block }) => block);
  const incomplete =
    TRUNCATED.test(text) ||
    swallowsEntries(
      own,
      blocks.map(({ block }) => block),
    );
  const commit = HEAD.exec(text)?.[1]?.toLowerCase();
  const verdict = statedVerdict(text, outcome);
  const isApproved = verdict
    ? verdict === 'approve'
    : commit !== undefined && approvedCommits.some((sha) => sha.startsWith(commit));
  const facts = { outcome, isApproved, isCut: incomplete, markup };
  return {
    kind: findings.length > 0 ? 'findings' : stateWithoutFindings(rest, facts),
    findings,
    wording: [...rest.map((block) => proseOf(block.text)), wordingOfFindings(findings)]
      .filter(Boolean)
      .join('\n\n'),
    ...(commit && { commit }),
    ...(verdict && { verdict }),
    ...(incomplete && { incomplete }),
  };
}

/** A fence or a comment that the model left open hides the entries below it. */
function swallowsEntries(text: string, blocks: Block[]): boolean {
  return (
    (text.match(TEMPLATE_BULLET)?.length ?? 0) > blocks.filter(({ isEntry }) => isEntry).length
  );
}

function withoutTrailers(text: string): string {
  const sections = text.split(/^(?=#{2,4} )/m);
  return sections.map((section) => section.slice(0, TRAILER.exec(section)?.index)).join('\n');
}

/** The scripts have the last word: they add next steps only to a request for changes. */
function statedVerdict(text: string, outcome: string | undefined): Verdict | undefined {
  if (NEXT_STEPS.test(text)) return 'request-changes';
  return DOWNGRADE.test(text) ? 'comment' : OUTCOMES.get(outcome);
}

function stateWithoutFindings(
  blocks: Block[],
  { outcome, isApproved, isCut, markup }: RunFacts,
): RunState {
  if (outcome === 'failure' || blocks.some(({ text }) => FAILURE.test(text))) return 'failed';
  const body = blocks.filter((block) => !retells(block));
  const isClean = body.length === 0 ? outcome === 'approve' : body.some(saysClean);
  if (isCut || !isClean) return 'unparsed';
  // An approval vouches for the prose and the tables of a layout that an installation has changed.
  const onCode = isApproved ? body.filter((block) => !isOnProcess(block)) : body;
  if (onCode.some(isApproved ? isListedPoint : mayHideFindings)) return 'unparsed';
  return isAllAccountedFor(onCode, markup) ? 'clean' : 'unparsed';
}

function isOnProcess({ headings }: Block): boolean {
  return headings.some((words) => PROCESS_HEADING.test(words));
}

function isListedPoint({ isEntry, text }: Block): boolean {
  return isEntry && !saysNone(text);
}

/** A heading with nothing under it is in no block, and can be a verdict. */
function isAllAccountedFor(blocks: Block[], { lines }: Markup): boolean {
  const headed = blocks.map(({ headings, text }) => {
    const foreign = headings.filter((words) => !KNOWN_HEADING.test(words));
    return [...foreign.map((words) => `# ${words}`), text].join('\n\n');
  });
  const last = lines.findLast(({ visible }) => visible.trim() !== '' && !visible.startsWith('</'));
  if (last?.visible.startsWith('#')) headed.push(last.text);
  const post = { channel: 'review', threadCount: 0 } as const;
  return checkAccounted(bare('clean'), parseMarkup(headed.join('\n\n')), post).kind === 'clean';
}

function saysClean({ text, headings }: Block): boolean {
  const words = wordsOf(text.split('\n', 1)[0] ?? '');
  return (
    CLEAN.test(words) ||
    (headings.includes('findings') && (saysNone(words) || NONE_FOUND.test(words)))
  );
}

/** An installation can keep the marker and replace the layout. */
function mayHideFindings(block: Block): boolean {
  const isStructured = block.isEntry || STRUCTURE.test(block.text);
  const isForeign = block.headings.some((words) => !KNOWN_HEADING.test(words));
  return isForeign || (isStructured && !saysNone(block.text));
}
