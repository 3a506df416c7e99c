import type { Area, Severity } from '../../../model/finding.js';
import { cleanText } from '../../../text/markdown/clean-text.js';
import { proseOf } from '../../../text/markdown/prose.js';
import type { StatedFinding } from '../adapter.js';
import type { Block } from '../common/blocks.js';
import { grade, type Scale, WORD_SCALE } from '../common/labels.js';
import { saysNone } from '../general/notes.js';
import { leadingPlace } from './place.js';

export const SCALE: Scale = { ...WORD_SCALE, info: 'info' };

const SEVERITY_HEADING =
  /^(critical|high|medium|low|info)(?:rmational| severity)?( ?\/.*)?(?: \([^()]*\))?:?$/;
const RETELLING_HEADING = /^(?:summary|footer|(?:previously )?(?:resolved|fixed|addressed))\b/;
const CATEGORY = /^(?:\*\*\[([^\]\n]{1,80})\]\*\*|\[([\w/-]{2,80})\](?= `)):?[ \t]*/;

const PROCESS =
  /^(?:protected-paths?|provenance-warning|sub-agent-failure|scope-authorization-implicit)$/;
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
  const [label = '', inBold, category = inBold] = CATEGORY.exec(text) ?? [];
  const { where, rest } = leadingPlace(text.slice(label.length));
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
  const area = AREAS.find(([, names]) => names.test(category))?.[0];
  return { category, ...(area && { area }), ...(PROCESS.test(category) && { comparable: false }) };
}

/** Remarks on the process use blocking words ("must be approved by a person") under any verdict. */
export function wordingOfFindings(findings: StatedFinding[]): string {
  const onCode = findings.filter(({ comparable }) => comparable !== false);
  return onCode.map(({ text }) => proseOf(text)).join('\n\n');
}
