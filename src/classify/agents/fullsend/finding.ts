import type { Area, Severity } from '../../../model/finding.js';
import { cleanText } from '../../../text/markdown/clean-text.js';
import type { StatedFinding } from '../adapter.js';
import type { Block } from '../common/blocks.js';
import { grade, type Scale, WORD_SCALE } from '../common/labels.js';
import { place, type StatedPlace } from '../common/places.js';
import { saysNone } from '../common/readings.js';

export const SCALE: Scale = { ...WORD_SCALE, info: 'info' };

const SEVERITY_HEADING =
  /^(critical|high|medium|low|info)(?:rmational| severity)?( ?\/.*)?(?: \([^()]*\))?:?$/;
const RETELLING_HEADING =
  /^(?:summary|footer|challenger|(?:previously )?(?:resolved|fixed|addressed))\b/;
/** `**[off-by-one]**`, the same without bold before a place, or `**off-by-one**` before a link. */
const CATEGORY =
  /^(?:\*\*\[([^\]\n]{1,80})\]\*\*|\[([\w/-]{2,80})\](?= `)|(?:`[^`\n]{1,80}` · )?\*\*([\w/-]{2,80})\*\*(?= \(\[)):?[ \t]*/;

const TICKED = '`[^`\\n]{1,400}`';
const LINKED = String.raw`\[${TICKED}\]\([^()\s]{1,900}\)`;
const BARE = String.raw`[\w./-]{1,400}\.\w{1,10}:\d{1,7}(?:-\d{1,7})?`;
const LINES_AFTER = String.raw`:\d{1,7}(?:-\d{1,7})?| \(lines? \d{1,7}(?:[-–]\d{1,7})?\)`;
const ONE = `(?:${TICKED}(?:${LINES_AFTER})?|${LINKED}|${BARE})`;
const LOCATIONS = new RegExp(String.raw`^(?:(${ONE})(?:(?:,| and|, and) ${ONE}){0,20}|N\/A)[ \t]*`);
const DASH = /^(?:[—–:]|--?(?=\s))\s*/;
const FILE_AND_LINES =
  /^([^:,]+\.\w{1,10}(?=:|$)|[^\s:,]+)(?::[L~]?(\d{1,7})(?:[-–]L?(\d{1,7}))?)?/;
/** `([src/a.ts:4](URL))`, which can stand anywhere in an entry. */
const BRACKETED_LINK = /\(\[`?([^\]\s`]{1,400}(?:\.\w{1,10}|\d))`?\]\([^()\s]{1,900}\)\)/;
const FOLLOW_UP = /^ ?· (?:actionable follow-up|_\w+_)/;

const PROCESS =
  /^(?:protected-paths?|provenance-warning|sub-agent-failure|scope-authorization-implicit)$/;

/** The categories that fullsend's review skill lists, by the area of their dimension. */
const CATEGORIES: Partial<Record<Area, string>> = {
  correctness: `logic-error nil-deref off-by-one edge-case api-contract missing-test test-inadequate
    pattern-violation test-weakened test-removed mock-loosened assertion-weakened coverage-reduced
    test-poisoning split-payload stale-reference breaking-api breaking-schema breaking-config
    breaking-cli missing-deprecation missing-version-bump backward-incompatible`,
  security: `auth-bypass rbac-violation data-exposure privilege-escalation injection-vuln
    sandbox-escape xss ssrf insecure-deserialization prompt-injection unicode-steganography
    bidi-override homoglyph-attack instruction-smuggling fail-open permission-expansion
    permission-reduction role-escalation workflow-permission secret-exposure`,
  maintainability: `scope-exceeded tier-mismatch unauthorized-change scope-creep
    missing-authorization misleading-label design-direction complexity-ratio misplaced-abstraction
    architectural-conflict design-smell over-engineering under-engineering naming-convention
    error-handling-idiom api-shape code-organization doc-style pattern-inconsistency stale-doc
    missing-doc incorrect-doc incomplete-doc`,
};
const LISTED_AREAS = new Map(
  Object.entries(CATEGORIES).flatMap(([area, names]) =>
    names.split(/\s+/).map((name) => [name, area as Area]),
  ),
);
/** The model also makes up categories, which go by a word in them. */
const AREAS: [Area, RegExp][] = [
  ['security', /security|injection|auth-bypass|secret|xss|ssrf|privilege|data-exposure/],
  ['performance', /performance/],
  ['maintainability', /style|naming|convention|\bdocs?\b|documentation|duplicat|dead-code/],
  ['correctness', /logic|off-by-one|nil-|null-|race|edge-case|error-handling|correctness/],
];

/** Whether a block sums up the run, or lists what earlier runs found. */
export function retells({ headings }: Block): boolean {
  return headings.some((words) => RETELLING_HEADING.test(words));
}

/** The finding that a block states: an entry with a category, or one right under a severity. */
export function findingIn(block: Block): StatedFinding | undefined {
  if (retells(block)) return undefined;
  const { isEntry, isAside, text, headings } = block;
  const graded = headings.map(severityNamed).findLast((severity) => severity !== undefined);
  const [label = '', ...names] = CATEGORY.exec(text) ?? [];
  const category = names.find(Boolean);
  const leading = leadingPlace(text.slice(label.length));
  const { where, rest } = (!leading.where.path && linkedPlace(leading.rest)) || leading;
  const isListed = graded !== undefined && isEntry && (!isAside || where.path !== undefined);
  if ((category === undefined && !isListed) || saysNone(text)) return undefined;
  // The model sometimes puts the severity in the brackets, as inline comments do.
  const bracketed = grade(SCALE, category);
  return {
    text: cleanText(rest) || cleanText(text),
    severity: bracketed === 'unknown' ? (graded ?? 'unknown') : bracketed,
    ...where,
    ...(bracketed === 'unknown' && categorised(category)),
  };
}

/** A joint heading, "Medium / Low / Info", gives none. */
function severityNamed(heading: string): Severity | undefined {
  const [, name, others] = SEVERITY_HEADING.exec(heading) ?? [];
  if (name === undefined) return undefined;
  return others ? 'unknown' : grade(SCALE, name);
}

export function categorised(
  label: string | undefined,
): Pick<StatedFinding, 'category' | 'comparable' | 'area'> {
  const category = label
    ?.trim()
    .toLowerCase()
    .replace(/[\s_/]+/g, '-');
  if (!category) return {};
  const area = LISTED_AREAS.get(category) ?? AREAS.find(([, names]) => names.test(category))?.[0];
  return { category, ...(area && { area }), ...(PROCESS.test(category) && { comparable: false }) };
}

/** The first place that a finding names. Code that opens a sentence has no line and no dash after it. */
function leadingPlace(text: string): { where: StatedPlace; rest: string } {
  const [locations = '', first = ''] = LOCATIONS.exec(text) ?? [];
  const plain = first.replace(/^\[?`|`(?:\]\(.*)?/g, '').replace(/ \(lines? /, ':');
  const [, path, start, end] = FILE_AND_LINES.exec(plain) ?? [];
  const after = text.slice(locations.length);
  if (start === undefined && !DASH.test(after)) return { where: {}, rest: text };
  return { where: path === 'N/A' ? {} : place(path, start, end), rest: after.replace(DASH, '') };
}

function linkedPlace(text: string): { where: StatedPlace; rest: string } | undefined {
  const [link, name = ''] = BRACKETED_LINK.exec(text) ?? [];
  const [, path, start, end] = FILE_AND_LINES.exec(name) ?? [];
  if (!link) return undefined;
  const rest = text.replace(link, '').replace(FOLLOW_UP, '').trim().replace(DASH, '');
  return { where: place(path, start, end), rest };
}
