import { groupBy } from '../../util/collections.js';
import { reportedFixes } from '../agents/fullsend/fix-report.js';
import { fullsend } from '../agents/fullsend.js';
import type { AgentFinding, FindingEvent } from '../finding.js';
import { wordsOf } from '../markup/words.js';
import type { ReadEntry } from '../read-entry.js';
import { shared, vocabularyOf } from './same-finding.js';
import { stancesIn } from './stance.js';

interface Remark {
  finding: AgentFinding;
  event: FindingEvent;
}

const THREAD_LINK = /#(?:discussion_)?r(\d+)/g;
const SHORTEST_QUOTATION = 25;
const FEWEST_SHARED_WORDS = 2;

/** Adds what was said of the findings outside their threads, wherever it is plain which is meant. */
export function withRemarks(findings: AgentFinding[], entries: ReadEntry[]): AgentFinding[] {
  if (findings.length === 0) return findings;
  const words = new Map(findings.map((finding) => [finding, wordsOf(allTextOf(finding))]));
  const remarks = entries.flatMap((entry) => {
    if (entry.inline) return [];
    if (entry.speaker.role === 'person') return personsRemarks(entry, words);
    return entry.post.author.is_bot ? fixAgentsRemarks(entry, findings) : [];
  });
  const byFinding = groupBy(remarks, ({ finding }) => finding);
  return findings.map((finding) => {
    const events = byFinding.get(finding)?.map(({ event }) => event) ?? [];
    return { ...finding, events: [...finding.events, ...events] };
  });
}

/** A comment that links to one finding's thread, or quotes one finding and nothing else. */
function personsRemarks(entry: ReadEntry, words: Map<AgentFinding, string>): Remark[] {
  const { body } = entry.post;
  const linked = new Set([...body.matchAll(THREAD_LINK)].map(([, id]) => Number(id)));
  const quotation = onlyQuotation(body);
  if (linked.size > 1 || (linked.size === 0 && quotation === undefined)) return [];
  const meant = [...words].filter(
    ([{ thread_ids }, text]) =>
      thread_ids.some((id) => linked.has(id)) ||
      (quotation !== undefined && text.includes(quotation)),
  );
  const finding = meant.length === 1 ? meant[0]?.[0] : undefined;
  return finding ? stancesIn(body).map((type) => remark(finding, type, entry)) : [];
}

/** The end of its first line, since the start may be a label or a place that the finding has lost. */
function onlyQuotation(body: string): string | undefined {
  const quotations = body.match(/^>.*(?:\r?\n>.*)*/gm) ?? [];
  const words = quotations.length === 1 ? wordsOf(quotations[0]?.split('\n', 1)[0] ?? '') : '';
  return words.length < SHORTEST_QUOTATION ? undefined : words.slice(-SHORTEST_QUOTATION);
}

/** The fix agent names each fix in its own words, so only a clear best fit in that file counts. */
function fixAgentsRemarks(entry: ReadEntry, findings: AgentFinding[]): Remark[] {
  const { body, created_at } = entry.post;
  return reportedFixes(body).flatMap(({ path, text }) => {
    const { words } = vocabularyOf(text);
    const [best, second] = findings
      .filter(
        (one) => one.agent === fullsend.id && one.path === path && one.created_at <= created_at,
      )
      .map((finding) => ({ finding, fit: shared(words, vocabularyOf(allTextOf(finding)).words) }))
      .sort((a, b) => b.fit - a.fit);
    const isClear = best && best.fit >= FEWEST_SHARED_WORDS && best.fit > (second?.fit ?? 0);
    return isClear ? remark(best.finding, 'addressed', entry) : [];
  });
}

function allTextOf({ text, rewordings }: AgentFinding): string {
  return [text, ...rewordings].join('\n');
}

function remark(finding: AgentFinding, type: FindingEvent['type'], { post }: ReadEntry): Remark {
  return { finding, event: { type, by: post.author.login, url: post.url } };
}
