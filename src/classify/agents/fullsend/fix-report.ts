import { blocksOf } from '../common/blocks.js';

/** One thing that fullsend's fix agent says it has fixed. */
interface ReportedFix {
  path: string;
  text: string;
}

const HEADING = /^\s*### \W{0,4}Fix agent\b/;
const FIXED_LIST = /^\*\*Fixed \(\d+\):\*\*$/m;
const NEXT_SECTION = /^(?:\*\*|<details|#)/m;
const ENTRY = /^\*\*(.{1,300}?)\*\* \(`([^`:]{1,400})(?::[\d-]+)?`\)(.*)/;

/** Nothing for a comment that is no report of the fix agent. */
export function reportedFixes(body: string): ReportedFix[] {
  const list = HEADING.test(body) ? body.replaceAll('\r', '').split(FIXED_LIST)[1] : undefined;
  if (list === undefined) return [];
  return blocksOf(list.slice(0, NEXT_SECTION.exec(list)?.index)).flatMap(({ text }) => {
    const [, title, path, change] = ENTRY.exec(text) ?? [];
    return path ? { path, text: `${title} ${change}` } : [];
  });
}
