import type { AgentFinding, FindingEvent } from '../../model/finding.js';
import { replyOutcomes } from '../../text/english/replies.js';
import { quotationsOf } from '../../text/markdown/prose.js';
import { wordsOf } from '../../text/markdown/words.js';
import { groupBy } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import { APP_SUITES } from '../agents/registry.js';
import type { ReadEntry } from '../read-entry.js';
import { shared, vocabularyOf } from './same-finding.js';

interface FindingUpdate {
  finding: AgentFinding;
  event: FindingEvent;
}

/** A finding with its texts in the forms that a comment is compared with. */
interface KnownFinding {
  finding: AgentFinding;
  text: string;
  words: Set<string>;
}

const THREAD_LINK = /#(?:discussion_)?r(\d+)/g;
const SHORTEST_QUOTATION = 25;
const FEWEST_SHARED_WORDS = 2;
/** A comment is compared with this many of the latest findings, so that the time stays linear. */
const MOST_KNOWN = 100;

/** Adds what was said of the findings outside their threads, wherever it is plain which is meant. */
export function withEventsOutsideThreads(
  findings: AgentFinding[],
  entries: ReadEntry[],
): AgentFinding[] {
  const knownAt = latestFindings(findings);
  const updates = entries.flatMap((entry) => {
    if (entry.inline) return [];
    const known = (): KnownFinding[] => knownAt(entry.post.created_at);
    if (entry.speaker.role === 'person') return personsUpdates(entry, known);
    return entry.post.author.is_bot ? fixAgentsUpdates(entry, known) : [];
  });
  const byFinding = groupBy(updates, ({ finding }) => finding);
  return findings.map((finding) => {
    const events = byFinding.get(finding)?.map(({ event }) => event) ?? [];
    return { ...finding, events: [...finding.events, ...events] };
  });
}

/** A function that gives the latest findings raised by a time. Ask it in the order of time. */
function latestFindings(findings: AgentFinding[]): (time: string) => KnownFinding[] {
  const waiting = findings.toSorted((a, b) => compareText(b.created_at, a.created_at));
  const raised: KnownFinding[] = [];
  return (time) => {
    for (let next = waiting.at(-1); next && next.created_at <= time; next = waiting.at(-1)) {
      const text = [next.text, ...next.rewordings].join('\n');
      raised.push({ finding: next, text: wordsOf(text), words: vocabularyOf(text).words });
      waiting.pop();
    }
    return raised.slice(-MOST_KNOWN);
  };
}

/** A comment that links to one finding's thread, or quotes one finding and nothing else. */
function personsUpdates(entry: ReadEntry, known: () => KnownFinding[]): FindingUpdate[] {
  const { body } = entry.post;
  const linked = new Set([...body.matchAll(THREAD_LINK)].map(([, id]) => Number(id)));
  const quotation = onlyQuotation(body);
  if (linked.size > 1 || (linked.size === 0 && quotation === undefined)) return [];
  const [meant, another] = known().filter(
    ({ finding, text }) =>
      finding.thread_ids.some((id) => linked.has(id)) ||
      (quotation !== undefined && text.includes(quotation)),
  );
  return meant && !another
    ? replyOutcomes(body).map((type) => update(meant.finding, type, entry))
    : [];
}

/** The end of its first line, since the start may be a label or a place that the finding has lost. */
function onlyQuotation(body: string): string | undefined {
  const [quotation, another] = quotationsOf(body);
  const words = another ? '' : wordsOf(quotation?.[0] ?? '');
  return words.length < SHORTEST_QUOTATION ? undefined : words.slice(-SHORTEST_QUOTATION);
}

/** The fix agent names each fix in its own words, so only a clear best fit in that file counts. */
function fixAgentsUpdates(entry: ReadEntry, known: () => KnownFinding[]): FindingUpdate[] {
  const fixes = APP_SUITES.flatMap(({ agent, reportedFixes }) =>
    reportedFixes(entry.post.body).map((fix) => ({ agent, ...fix })),
  );
  return fixes.flatMap(({ agent, path, text }) => {
    const { words } = vocabularyOf(text);
    const [best, second] = known()
      .filter(({ finding }) => finding.agent === agent && finding.path === path)
      .map((each) => ({ finding: each.finding, fit: shared(words, each.words) }))
      .sort((a, b) => b.fit - a.fit);
    const isClear = best && best.fit >= FEWEST_SHARED_WORDS && best.fit > (second?.fit ?? 0);
    return isClear ? update(best.finding, 'addressed', entry) : [];
  });
}

function update(
  finding: AgentFinding,
  type: FindingEvent['type'],
  { post }: ReadEntry,
): FindingUpdate {
  return { finding, event: { type, by: post.author.login, url: post.url } };
}
