import type { Statement } from '../../model/judgement.js';
import { anyOf } from '../../text/english/phrases.js';
import { type ProblemKind, problemKindsOf } from '../../text/english/problem-kinds.js';
import { topicOf } from '../../text/english/subject-words.js';
import { codeTermsOf, isUnspaced, type Term, termsOf } from '../../text/english/terms.js';
import { type Stance, stanceOf } from '../../text/english/wishes.js';
import { commentParts } from '../../text/markdown/prose.js';
import { type Edit, editOf } from './suggested-edit.js';

/** A statement, read once, so that comparing it with many others is cheap. */
export interface Point<Said extends Statement = Statement> {
  statement: Said;
  words: string;
  terms: Term[];
  kinds: ProblemKind[];
  /** Its terms and kinds, by key. */
  tallies: Map<string, Tally>;
  /** The keys of the code that it names or stands on: its subject, as against its claim. */
  subject: Set<string>;
  /** By key, how far a word only names what it speaks of. */
  topic: Map<string, number>;
  edit: Edit | null;
  stance: Stance;
  /** Whether it says that a bot has raised the same. */
  citesAgent: boolean;
  /** Whether some of it is in Chinese or Japanese. */
  hasUnspaced: boolean;
}

/** How often a key occurs in each role. */
export type Tally = Record<Term['role'] | 'kind' | 'broadKind', number>;

/** The end of a hunk is the code that the comment is on. */
const HUNK_LINES = 6;
const HUNK_LENGTH = 1200;

const BOT = String.raw`(?:bot|copilot|coderabbit\w*|gemini|claude|codex|bugbot|greptile|fullsend|review agent|(?:ai|automated) review(?:er)?)`;
const CITES_AGENT = anyOf(String.raw`${BOT}(?:'s| is| was)? (?:right|correct|has a point),
  (?<!dis|not |n't )(?:per|agree with) (?:the )?(?:review )?@?${BOT}\b,
  (?:as|like|what) (?:the )?(?:review )?@?${BOT} (?:already |also )?(?:said|says|noted|mentioned|pointed out|flagged|suggested)`);

export function pointOf<Said extends Statement>(statement: Said): Point<Said> {
  const parts = commentParts(statement.text);
  const { words } = parts;
  const edit = editOf(parts, statement);
  const terms = [...termsOf(words), ...(edit ? [...edit.added, ...edit.removed] : [])];
  const kinds = problemKindsOf(words);
  const nearby = (statement.diff_hunk ?? '').slice(-HUNK_LENGTH).split('\n').slice(-HUNK_LINES);
  const code = [...terms.filter(({ role }) => role !== 'word'), ...codeTermsOf(nearby.join('\n'))];
  return {
    statement,
    words,
    terms,
    kinds,
    tallies: talliesOf(terms, kinds),
    subject: new Set(code.map(({ key }) => key)),
    topic: topicOf(words),
    edit,
    stance: stanceOf(words, edit),
    citesAgent: CITES_AGENT.test(words.toLowerCase()),
    hasUnspaced: isUnspaced(words),
  };
}

function talliesOf(terms: Term[], kinds: ProblemKind[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  const count = (key: string, role: keyof Tally, amount: number): void => {
    const tally = tallies.get(key) ?? { word: 0, name: 0, part: 0, kind: 0, broadKind: 0 };
    tally[role] += amount;
    tallies.set(key, tally);
  };
  for (const { key, role, share } of terms) count(key, role, share);
  for (const { name, isBroad } of kinds) count(`@${name}`, isBroad ? 'broadKind' : 'kind', 1);
  return tallies;
}
