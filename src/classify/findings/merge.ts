import { groupBy, unique } from '../../util/collections.js';
import type { Draft } from '../runs/draft.js';
import { type Mention, mentionsIn } from './mentions.js';
import { distance, isSameFinding } from './same-finding.js';

/** Every statement of one finding, oldest first. */
export type Mentions = [Mention, ...Mention[]];

/** These bound the comparisons for each statement, so that the time stays linear. */
const MOST_CANDIDATES = 40;
const MOST_MENTIONS = 4;

/** A reworded statement yields to any that repeats a finding word for word, however far away. */
const REWORDING_PENALTY = 1e9;

/** One agent's findings, each once, however many bodies and runs repeat it. */
export function mergeFindings(agent: string, runs: Draft[]): Mentions[] {
  const findings: Mentions[] = [];
  const index = new Map<string, Mentions[]>();
  for (const mention of runs.flatMap((run) => mentionsIn(run, agent))) {
    const { wanted, offered } = indexKeys(mention);
    const candidates = wanted.flatMap((key) => index.get(key)?.slice(-MOST_CANDIDATES) ?? []);
    const known = nearestRepeat(mention, unique(candidates));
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
function indexKeys({ finding, statement }: Mention): { wanted: string[]; offered: string[] } {
  const { path, line, text } = finding;
  const names = [`text:${text}`, ...(statement.key === undefined ? [] : [`key:${statement.key}`])];
  const within = (file: string | null): string[] => names.map((name) => `${file}\n${name}`);
  const own = [...within(path), `${path}\nline:${line}`, `${path}`];
  return { wanted: [...own, ...within(path ? null : '*')], offered: [...own, ...within('*')] };
}

function nearestRepeat(mention: Mention, candidates: Mentions[]): Mentions | undefined {
  const ranked = candidates.map((finding) => ({ finding, gap: gapBetween(finding, mention) }));
  return ranked.filter(({ gap }) => gap < Infinity).sort((a, b) => a.gap - b.gap)[0]?.finding;
}

/** How well a statement fits a known finding: the lower the better, and infinite if it does not. */
function gapBetween(finding: Mentions, mention: Mention): number {
  const recent = finding.slice(-MOST_MENTIONS);
  const sibling = recent.find(({ list }) => list === mention.list);
  if (sibling) return isCopy(sibling, mention) ? -1 : Infinity;
  const gaps = recent
    .filter((other) => isSameFinding(other, mention))
    .map(
      (other) => distance(other, mention) + (isReworded(other, mention) ? REWORDING_PENALTY : 0),
    );
  return Math.min(...gaps);
}

function isReworded({ statement: a }: Mention, { statement: b }: Mention): boolean {
  return a.text !== b.text && (a.key === undefined || a.key !== b.key);
}

/** One list never states a finding twice, unless a comment was posted twice or edited. */
function isCopy(a: Mention, b: Mention): boolean {
  if (a.finding.line !== b.finding.line || a.finding.path !== b.finding.path) return false;
  const isEdit = a.anchor !== undefined && a.statement.entry === b.statement.entry;
  return a.finding.text === b.finding.text || (isEdit && isSameFinding(a, b));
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
