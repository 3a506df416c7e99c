import { isTelling } from '../text/english/stems.js';
import type { CommentWords, TopicInput } from './comment-words.js';

/** Each thing about a comment that the topic model may have a weight for, with how much it counts. */
export type Cues = Map<string, number>;

const WORDS_READ = 60;
/** The first word of an early clause tells much even if it is common: "why", "add", "nit". */
const OPENERS_READ = 4;
const PROSE_FILE = /\.(?:mdx?|rst|adoc|txt|mediawiki)$/i;
const DATA_FILE = /\.(?:ya?ml|json|toml|xml)$/i;
const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?|e2e)[/._-]|(?:Test|Spec)s?\.\w+$/;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*|#\s|--|""")/;

/** For "Rename this" on `src/cart.ts`: `renam`, `^renam`, `path:cart`, `(on code)` and so on. */
export function cuesOf(comment: TopicInput, read: CommentWords): Cues {
  const words = read.clauses.flatMap((clause) => clause.words).slice(0, WORDS_READ);
  const openers = read.clauses.slice(0, OPENERS_READ).map((clause) => clause.words[0] ?? '');
  const cues: Cues = new Map(settingOf(comment, read, words.length).map((cue) => [cue, 1]));
  addScaled(cues, '', words.filter(isTelling), 4);
  addScaled(cues, '^', openers, 2);
  addScaled(cues, 'path:', comment.path?.toLowerCase().match(/[a-z]{2,}/g) ?? [], 2);
  return cues;
}

/** Each of many counts for less, so that the model is no surer of a long comment than a short one. */
function addScaled(cues: Cues, prefix: string, names: string[], size: number): void {
  const distinct = new Set(names);
  for (const name of distinct) cues.set(prefix + name, size / Math.sqrt(distinct.size + 4));
}

function settingOf({ text, path, code }: TopicInput, read: CommentWords, words: number): string[] {
  const setting = [
    // Its weights say how common each topic is.
    'any comment',
    `on ${fileKindOf(path)}`,
    `${['no', 'few', 'some', 'many'][[4, 15, 40].filter((least) => words >= least).length]} words`,
    TEST_FILE.test(path ?? '') && 'on a test',
    COMMENT_LINE.test(code ?? '') && 'on a comment',
    read.suggestion && `suggests ${read.suggestion} on ${fileKindOf(path)}`,
    text.includes('?') && 'asks',
  ];
  return setting.filter(Boolean).map((cue) => `(${cue})`);
}

function fileKindOf(path: string | null): string {
  if (path === null) return 'no file';
  if (PROSE_FILE.test(path)) return 'prose';
  return DATA_FILE.test(path) ? 'data' : 'code';
}
