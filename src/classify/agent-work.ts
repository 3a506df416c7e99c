import type { AgentRun } from '../model/classified-pull.js';
import type { AgentFinding, Finding, FindingEvent } from '../model/finding.js';
import { isSeriousFinding } from '../text/english/serious.js';
import { proseOf } from '../text/markdown/prose.js';
import { groupBy, unique } from '../util/collections.js';
import type { AgentAdapter } from './agents/adapter.js';
import { wordingOfFindings } from './agents/common/readings.js';
import { threadEvents } from './findings/events.js';
import type { Mention } from './findings/mentions.js';
import { type Mentions, mergeFindings } from './findings/merge.js';
import { withEventsOutsideThreads } from './findings/outside-threads.js';
import type { ReadEntry } from './read-entry.js';
import { assembleRuns } from './runs/assemble.js';
import { type Draft, stateOf } from './runs/draft.js';
import type { Passage, RunStatement } from './runs/passages.js';

/** What the agents did on a PR. */
interface AgentWork {
  runs: AgentRun[];
  findings: AgentFinding[];
  /** Each statement as a finding of its item. */
  stated: Map<RunStatement, Finding>;
}

export function agentWork(entries: ReadEntry[], passages: Passage[]): AgentWork {
  const eventsIn = threadEvents(entries);
  const byAgent = groupBy(passages, ({ entry }) => entry.agent?.id);
  const work = [...byAgent.values()].flatMap((own) => {
    const adapter = own[0]?.entry.agent;
    if (!adapter) return [];
    const drafts = assembleRuns(adapter, own);
    const merged = mergeFindings(adapter.id, drafts);
    return {
      runs: finishRuns(adapter, drafts, merged),
      findings: merged.map((mentions) => agentFinding(adapter.id, mentions, eventsIn)),
      mentions: merged.flatMap(withoutOverwritten),
    };
  });
  const mentions = work.flatMap((one) => one.mentions);
  return {
    runs: work.flatMap(({ runs }) => runs),
    findings: withEventsOutsideThreads(
      work.flatMap(({ findings }) => findings),
      entries,
    ),
    stated: new Map(mentions.map(({ statement, finding }) => [statement, finding])),
  };
}

/** An item lists what an edit took out of it, but not an earlier wording of what it still says. */
function withoutOverwritten(mentions: Mentions): Mention[] {
  const latest = new Map(mentions.map((mention) => [mention.statement.entry, mention]));
  return mentions.filter(
    (mention) => !mention.statement.overwritten || latest.get(mention.statement.entry) === mention,
  );
}

function finishRuns(adapter: AgentAdapter, drafts: Draft[], merged: Mentions[]): AgentRun[] {
  const stated = merged.flatMap((mentions) =>
    [...groupBy(mentions, ({ run }) => run)].map(([run, [first = mentions[0]]]) => ({
      run,
      finding: { id: mentions[0].finding.id, severity: first.finding.severity },
    })),
  );
  const byRun = groupBy(stated, ({ run }) => run);
  return drafts.map((draft) => ({
    agent: adapter.id,
    state: stateOf(draft),
    commit: draft.commit,
    verdict: adapter.givesVerdicts ? draft.verdict : null,
    url: draft.url,
    created_at: draft.at,
    wording: adapter.givesVerdicts ? draft.passages.map(wordingOf).join('\n\n').trim() : '',
    findings: (byRun.get(draft) ?? []).map(({ finding }) => finding),
  }));
}

function wordingOf({ wording, entry, statements }: Passage): string {
  if (wording !== undefined) return wording;
  return entry.inline ? wordingOfFindings(statements) : proseOf(entry.post.body);
}

function agentFinding(
  agent: string,
  mentions: Mentions,
  eventsIn: (root: ReadEntry) => FindingEvent[],
): AgentFinding {
  const [first, ...later] = mentions;
  const threads = unique(mentions.map(({ statement }) => statement.entry)).filter(
    ({ inline }) => inline,
  );
  const { finding: placed, startLine } = mentions.find(({ finding }) => finding.path) ?? first;
  const events = [...threads.flatMap(eventsIn), ...mentions.flatMap(statedEvents)];
  return {
    ...first.finding,
    agent,
    path: placed.path,
    line: placed.line,
    start_line: startLine,
    diff_hunk: threads[0]?.inline?.diff_hunk ?? null,
    repeats: later.map(({ finding }) => finding.id),
    rewordings: unique(mentions.map(({ finding }) => finding.text)).slice(1),
    thread_ids: threads.map(({ post }) => post.id),
    comparable: mentions.some((mention) => mention.statement.comparable !== false),
    serious: isSeriousFinding({ ...first.finding, path: placed.path }),
    events: [...new Map(events.map((event) => [`${event.type} ${event.url}`, event])).values()],
  };
}

/** The agent's own record of a dispute does not say whose it was. */
function statedEvents({ statement: { outcome }, finding }: Mention): FindingEvent[] {
  if (!outcome) return [];
  return [{ type: outcome, by: outcome === 'disputed' ? null : finding.author, url: finding.url }];
}
