import type { Statement } from '../../model/judgement.js';
import { codeTermsOf, onlyIn, type Term } from '../../text/english/terms.js';
import type { CommentParts } from '../../text/markdown/prose.js';

/** What a suggestion block or a diff would change. The lines that it leaves alone say nothing. */
export interface SuggestedEdit {
  added: Term[];
  removed: Term[];
  /** The new lines without their spacing. */
  result: string;
}

const LONGEST_CODE = 4000;

export function editOf(
  { suggestions, code }: CommentParts,
  statement: Statement,
): SuggestedEdit | null {
  const [suggestion] = suggestions;
  if (suggestion !== undefined) return editBetween(commentedLines(statement), suggestion);
  const diff = code.find((block) => /^\+/m.test(block) && /^-/m.test(block));
  return diff === undefined ? null : editBetween(marked(diff, '-'), marked(diff, '+'));
}

/** A hunk ends with the lines that the comment is on. */
function commentedLines({ diff_hunk, line, start_line }: Statement): string {
  const count = line !== null && start_line !== null ? Math.max(1, line - start_line + 1) : 1;
  return (diff_hunk ?? '')
    .split('\n')
    .filter((text) => /^[+ ]/.test(text))
    .slice(-count)
    .join('\n');
}

function marked(diff: string, mark: '+' | '-'): string {
  const lines = diff.split('\n').filter((line) => line.startsWith(mark));
  return lines.map((line) => line.slice(1)).join('\n');
}

function editBetween(before: string, after: string): SuggestedEdit {
  const old = codeTermsOf(before.slice(0, LONGEST_CODE));
  const fresh = codeTermsOf(after.slice(0, LONGEST_CODE));
  return {
    added: onlyIn(fresh, old),
    removed: onlyIn(old, fresh),
    result: after.replace(/\s/g, ''),
  };
}
