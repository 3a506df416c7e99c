import type { Area, Severity } from '../../finding.js';
import { cleanText } from '../../markup/clean-text.js';
import { proseOf } from '../../markup/prose.js';
import type { StatedFinding } from '../adapter.js';
import { saysNone } from '../general/notes.js';
import type { Block } from '../shared/blocks.js';
import { grade, type Scale, WORD_SCALE } from '../shared/labels.js';
import { type Place, place } from '../shared/places.js';

export const SCALE: Scale = { ...WORD_SCALE, info: 'info' };

const SEVERITY_HEADING =
  /^(critical|high|medium|low|info)(?:rmational| severity)?( ?\/.*)?(?: \(\d+\))?:?$/;
const RETELLING_HEADING = /^(?:summary|footer|(?:previously )?(?:resolved|fixed|addressed))\b/;
const CATEGORY = /^\*\*\[([^\]\n]{1,80})\]\*\*:?[ \t]*/;
const LOCATIONS = /^(?:`([^`\n]{1,400})`(?:(?:,| and|, and) `[^`\n]{1,400}`){0,20}|N\/A)[ \t]*/;
const DASH = /^(?:[—–:]|--?(?=\s))\s*/;
const FILE_AND_LINES = /^([^\s:,]+)(?::L?(\d{1,7})(?:[-–]L?(\d{1,7}))?)?/;

const PROCESS =
  /^(?:protected-paths?|provenance-warning|sub-agent-failure|scope-authorization-implicit)$/;
const AREAS: [Area, RegExp][] = [
  ['security', /security|injection|auth-bypass|secret|xss|ssrf|privilege|data-exposure/],
  ['performance', /performance/],
  ['maintainability', /style|naming|convention|\bdocs?\b|documentation|duplicat|dead-code/],
  ['correctness', /logic|off-by-one|nil-|null-|race|edge-case|error-handling|correctness/],
];

/** The finding that a block states: an entry with a category, or anything under a severity. */
export function findingIn({ isEntry, text, headings }: Block): StatedFinding | undefined {
  if (headings.some((words) => RETELLING_HEADING.test(words))) return undefined;
  const graded = headings.map(severityNamed).findLast((severity) => severity !== undefined);
  const [label = '', category] = CATEGORY.exec(text) ?? [];
  const isFinding = category !== undefined || (graded !== undefined && isEntry);
  if (!isFinding || saysNone(text)) return undefined;
  const { where, rest } = leadingPlace(text.slice(label.length));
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

/** Code that opens a sentence is no place: a place has a line or stands before the dash. */
function leadingPlace(text: string): { where: Place; rest: string } {
  const [locations = '', first = ''] = LOCATIONS.exec(text) ?? [];
  const [, path, start, end] = FILE_AND_LINES.exec(first) ?? [];
  const after = text.slice(locations.length);
  if (start === undefined && !DASH.test(after)) return { where: {}, rest: text };
  return { where: path === 'N/A' ? {} : place(path, start, end), rest: after.replace(DASH, '') };
}

export function categorised(
  label: string | undefined,
): Pick<StatedFinding, 'category' | 'comparable' | 'area'> {
  const category = label
    ?.trim()
    .toLowerCase()
    .replace(/[\s_/]+/g, '-');
  if (!category) return {};
  const area = AREAS.find(([, names]) => names.test(category))?.[0];
  return { category, ...(area && { area }), ...(PROCESS.test(category) && { comparable: false }) };
}

/** Remarks on the process use blocking words ("must be approved by a person") under any verdict. */
export function wordingOfFindings(findings: StatedFinding[]): string {
  const onCode = findings.filter(({ comparable }) => comparable !== false);
  return onCode.map(({ text }) => proseOf(text)).join('\n\n');
}
