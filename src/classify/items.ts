import type { AgentRun, InlinePlace, Item, ItemKind } from '../model/classified-pull.js';
import type { Finding } from '../model/finding.js';
import { linesChanged } from '../model/pull-record.js';
import { cleanText } from '../text/markdown/clean-text.js';
import { digest } from '../util/digest.js';
import { excerpt } from '../util/text.js';
import type { AgentAdapter } from './agents/adapter.js';
import { isReply, isWordless } from './entries.js';
import type { ReadEntry } from './read-entry.js';
import { looksLikeMachine } from './speakers/logins.js';

type Content = Pick<Item, 'class' | 'agent' | 'kind' | 'text' | 'findings'>;

interface ItemContext {
  runs: AgentRun[];
  /** Those that an agent states in the entry. */
  findings: Finding[];
}

const REVIEWING_KINDS: readonly ItemKind[] = ['findings', 'clean', 'unparsed'];
const NOTICE_LENGTH = 300;

export function itemOf(entry: ReadEntry, context: ItemContext): Item {
  const { channel, post, commit, review } = entry;
  return {
    source_id: post.id,
    channel,
    url: post.url,
    author: post.author.login,
    by_pr_author: entry.byAuthor,
    created_at: post.created_at,
    ...contentOf(entry, context),
    commit: commit ?? entry.readings.at(-1)?.commit ?? null,
    review_state: channel === 'review' ? (review?.state ?? null) : null,
    inline: placeOf(entry),
    gone: post.gone,
    body_digest: digest(post.body.replaceAll('\r\n', '\n').trim()).slice(0, 16),
    ...(entry.speaker.role === 'stack-tool' && { is_stack_notice: true }),
    ...(entry.readings.at(-1)?.incomplete && { partly_read: true }),
    ...(isUnderPersonLogin(entry) && { under_person_login: true }),
  };
}

function isUnderPersonLogin({ speaker, post }: ReadEntry): boolean {
  return speaker.role === 'agent' && speaker.knownBy !== 'login' && !looksLikeMachine(post.author);
}

function contentOf(entry: ReadEntry, context: ItemContext): Content {
  const { speaker, channel, post } = entry;
  if (speaker.role === 'person') return personsContent(entry);
  if (speaker.role === 'agent') return agentsContent(entry, speaker.adapter, context);
  if (
    speaker.role === 'retro' &&
    channel === 'issue_comment' &&
    speaker.suite.isRetroSummary(post.body)
  ) {
    const text = cleanText(post.body);
    return {
      class: 'retro_summary',
      agent: speaker.suite.agent,
      kind: 'summary',
      text,
      findings: [],
    };
  }
  const kind = isReply(entry) ? 'reply' : 'noise';
  return { class: 'bot_noise', agent: null, kind, text: '', findings: [] };
}

function personsContent({ channel, post }: ReadEntry): Content {
  return {
    class: channel === 'issue_comment' ? 'human_comment' : 'human_review',
    agent: null,
    kind: null,
    text: cleanText(post.body),
    findings: [],
  };
}

function agentsContent(
  entry: ReadEntry,
  agent: AgentAdapter,
  { findings, runs }: ItemContext,
): Content {
  const kind = findings.length > 0 ? 'findings' : kindWithoutFindings(entry, runs);
  return {
    class: REVIEWING_KINDS.includes(kind) ? 'review_agent_finding' : 'bot_noise',
    agent: agent.id,
    kind,
    text: agentsText(entry, kind, findings),
    findings,
  };
}

/** An empty approval is clean only if its run is: the findings may be in another item. */
function kindWithoutFindings(
  { readings, post, agent, commit }: ReadEntry,
  runs: AgentRun[],
): ItemKind {
  const kind = readings.at(-1)?.kind ?? 'noise';
  if (kind !== 'clean' || !isWordless(post)) return kind;
  const run = runs.findLast((one) => one.agent === agent?.id && one.commit === commit);
  return run?.state === 'clean' ? kind : 'summary';
}

function agentsText({ post, agent }: ReadEntry, kind: ItemKind, findings: Finding[]): string {
  if (kind === 'findings') return findings.map(({ text }) => text).join('\n\n---\n\n');
  if (kind === 'noise' || kind === 'summary') return '';
  // A notice often has a whole walkthrough below it.
  const text = cleanText(post.body, agent?.clutter);
  return kind === 'reply' || kind === 'unparsed' ? text : excerpt(text, NOTICE_LENGTH);
}

function placeOf({ inline, thread }: ReadEntry): InlinePlace | null {
  if (!inline) return null;
  const { id, in_reply_to_id, path, line, start_line, diff_hunk } = inline;
  const outdated = thread?.outdated ?? (inline.gone ? null : inline.outdated);
  return {
    thread_id: in_reply_to_id ?? id,
    ...{ path, line, start_line, diff_hunk, outdated },
    lines_changed: inline.gone ? null : linesChanged(inline, thread ?? undefined),
    resolution_reason: thread?.resolved ? thread.resolution_reason : null,
  };
}
