import { groupBy } from '../../util/collections.js';
import type { Finding, Severity } from '../finding.js';
import { areaOf } from '../prose/area.js';
import type { Draft } from '../runs/draft.js';
import type { Statement } from '../runs/passages.js';
import { distance, isSameFinding, type Occurrence, wordSet } from './same-finding.js';

export interface Mention extends Occurrence {
  statement: Statement;
  run: Draft;
  /** The list that it stands in: one passage, or the inline comments of one run. */
  list: object;
}

/** Every statement of one finding, oldest first. */
export type Mentions = [Mention, ...Mention[]];

/** Bounds the comparisons for each statement, so that the time stays linear. */
const MOST_CANDIDATES = 40;
const MOST_MENTIONS = 4;

/** One agent's findings, each once. Within a run, an inline comment comes before a body. */
export function mergeFindings(agent: string, runs: Draft[]): Mentions[] {
  const findings: Mentions[] = [];
  const index = new Map<string, Mentions[]>();
  for (const mention of runs.flatMap((run) => mentionsIn(run, agent))) {
    const { wanted, offered } = indexKeys(mention);
    const candidates = wanted.flatMap((key) => index.get(key)?.slice(-MOST_CANDIDATES) ?? []);
    const known = nearestRepeat(mention, [...new Set(candidates)]);
    const finding: Mentions = known ?? [mention];
    if (known) known.push(mention);
    else findings.push(finding);
    for (const key of offered) {
      const listed = index.get(key);
      if (listed) listed.push(finding);
      else index.set(key, [finding]);
    }
  }
  return findings.map(withSharedSeverity);
}

/** A statement with no file can repeat one in any file, if their key or their text is equal. */
function indexKeys({ finding, key }: Mention): { wanted: string[]; offered: string[] } {
  const { path, line, text } = finding;
  const names = [`text:${text}`, ...(key === undefined ? [] : [`key:${key}`])];
  const within = (file: string | null): string[] => names.map((name) => `${file}\n${name}`);
  const own = [...within(path), `${path}\nline:${line}`, `${path}`];
  return { wanted: [...own, ...within(path ? null : '*')], offered: [...own, ...within('*')] };
}

function nearestRepeat(mention: Mention, candidates: Mentions[]): Mentions | undefined {
  const gapTo = (finding: Mentions): number => {
    const recent = finding.slice(-MOST_MENTIONS);
    const sibling = recent.find(({ list }) => list === mention.list);
    if (sibling) return isCopy(sibling, mention) ? -1 : Infinity;
    const repeats = recent.filter((other) => isSameFinding(other, mention));
    const isWordForWord = repeats.some((other) => other.finding.text === mention.finding.text);
    const gap = Math.min(...repeats.map((other) => distance(other, mention)));
    return isWordForWord ? gap / (gap + 1 || 1) : gap + 1;
  };
  const ranked = candidates.map((finding) => ({ finding, gap: gapTo(finding) }));
  return ranked.filter(({ gap }) => gap < Infinity).sort((a, b) => a.gap - b.gap)[0]?.finding;
}

/** One list never states a finding twice, unless it was posted twice or edited. */
function isCopy(a: Mention, b: Mention): boolean {
  if (a.finding.line !== b.finding.line || a.finding.path !== b.finding.path) return false;
  const isEdit = a.anchor !== undefined && a.statement.entry === b.statement.entry;
  return a.finding.text === b.finding.text || (isEdit && isSameFinding(a, b));
}

function mentionsIn(run: Draft, agent: string): Mention[] {
  const threadSeverities: Record<number, Severity> = Object.assign(
    {},
    ...run.passages.flatMap(({ entry }) =>
      entry.review === entry.post ? entry.readings.map((one) => one.threadSeverities) : [],
    ),
  );
  const inlineFirst = run.passages.toSorted(
    (a, b) => Number(!a.entry.inline) - Number(!b.entry.inline),
  );
  return inlineFirst.flatMap((passage) =>
    passage.statements.map((statement) => {
      const { inline } = statement.entry;
      const { key, category, text } = statement;
      const finding = findingOf(statement, run, agent);
      if (inline && finding.severity === 'unknown') {
        finding.severity = threadSeverities[inline.id] ?? 'unknown';
      }
      const anchor = inline?.diff_hunk.slice(inline.diff_hunk.lastIndexOf('\n') + 2).trim();
      const list = inline ? run : passage;
      return { finding, statement, run, list, key, category, anchor, words: wordSet(text) };
    }),
  );
}

function findingOf(statement: Statement, run: Draft, agent: string): Finding {
  const { id, text, severity, entry } = statement;
  const { post, inline } = entry;
  const path = statement.path ?? inline?.path ?? null;
  return {
    id,
    source_id: post.id,
    url: post.url,
    author: post.author.login,
    agent,
    text,
    path,
    line: statement.line ?? (path === inline?.path ? inline.line : null),
    commit: entry.commit ?? run.commit,
    severity,
    area: areaOf(text, path),
    created_at: entry.channel === 'issue_comment' ? run.notBefore : post.created_at,
  };
}

/** A statement with no severity takes the one that its run gave the finding elsewhere. */
function withSharedSeverity(mentions: Mentions): Mentions {
  for (const inRun of groupBy(mentions, ({ run }) => run).values()) {
    const rated = inRun.find(({ finding }) => finding.severity !== 'unknown');
    for (const { finding } of inRun) {
      if (rated && finding.severity === 'unknown') finding.severity = rated.finding.severity;
    }
  }
  return mentions;
}
