import { commentParts } from '../../../classify/prose/own-words.js';
import { type ProblemKind, problemKindsOf } from '../../../classify/prose/problem-kinds.js';
import { codeTermsOf, type Term, termsOf } from '../../../classify/prose/terms.js';
import type { Statement } from '../../judge.js';
import { type Stance, stanceOf } from './stance.js';
import { type Edit, editOf } from './suggested-edit.js';

/** A statement, read once, so that comparing it with many others is cheap. */
export interface Point<Said extends Statement = Statement> {
  statement: Said;
  words: string;
  terms: Term[];
  kinds: ProblemKind[];
  /** The keys of the code that it names or stands on: its subject, as against its claim. */
  subject: Set<string>;
  edit: Edit | null;
  stance: Stance;
}

const HUNK_LINES = 6;

export function pointOf<Said extends Statement>(statement: Said): Point<Said> {
  const parts = commentParts(statement.text);
  const edit = editOf(parts, statement);
  const terms = [...termsOf(parts.words), ...(edit ? [...edit.added, ...edit.removed] : [])];
  const nearby = (statement.diff_hunk ?? '').split('\n').slice(-HUNK_LINES).join('\n');
  const code = [...terms.filter(({ role }) => role !== 'word'), ...codeTermsOf(nearby)];
  return {
    statement,
    words: parts.words,
    terms,
    kinds: problemKindsOf(parts.words),
    subject: new Set(code.map(({ key }) => key)),
    edit,
    stance: stanceOf(parts.words, edit),
  };
}
