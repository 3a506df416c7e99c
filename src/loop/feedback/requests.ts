import type { AgentFinding, Finding } from '../../model/finding.js';
import { isPleasantry, makesRequest, raisesPoint } from '../../text/english/requests.js';
import { opensWithQuotation } from '../../text/markdown/prose.js';
import { isSameCommit } from '../commit-id.js';
import { type Discussion, hasUnreadText, isOurSide, type Note, textOf } from '../discussion.js';

/** Gives what a review body or a top-level comment asks for, or '' if it asks nothing. */
export function requestsIn({ pull, classified }: Discussion): (note: Note) => string {
  const merged = new Map<string, AgentFinding>(
    classified.agent_findings.flatMap((finding) =>
      [finding.id, ...finding.repeats].map((id) => [id, finding] as const),
    ),
  );

  /** A wrapper often lists its threads again, and a sticky comment its earlier runs. */
  function isOwnFinding(finding: Finding, { reading }: Note): boolean {
    const { thread_ids = [], comparable = true } = merged.get(finding.id) ?? {};
    const isHistory =
      finding.commit && reading.commit && !isSameCommit(finding.commit, reading.commit);
    if (thread_ids.length > 0 || (isHistory && reading.channel === 'issue_comment')) return false;
    return comparable || makesRequest(finding.text);
  }

  function agentsRequest(note: Note): string {
    // Cleaning may take all of a layout that we do not know, and then it would pass for empty.
    if (hasUnreadText(note)) return textOf(note) || note.post.body.trim();
    const findings = note.reading.findings.filter((finding) => isOwnFinding(finding, note));
    return findings.map(withPlace).join('\n\n---\n\n');
  }

  function personsRequest(note: Note): string {
    const text = textOf(note);
    // What a reviewer merely states may be a defect. What the author states is an explanation.
    const explains =
      note.reading.by_pr_author || (isOurSide(note, pull) && opensWithQuotation(text));
    // Said to the author, "@name rebase" is no command to a bot.
    const unaddressed = text.replaceAll(`@${pull.author.login} `, '');
    const asks = explains ? makesRequest(text) : !isPleasantry(unaddressed);
    return asks ? text : '';
  }

  return (note) => {
    const { reading, post } = note;
    // A post is minimized when someone has hidden it, for example as spam.
    if (post.minimized !== null || reading.is_stack_notice) return '';
    if (reading.agent !== null && reading.kind !== 'reply') return agentsRequest(note);
    if (reading.kind === null) return personsRequest(note);
    const text = textOf(note);
    return raisesPoint(text) ? text : '';
  };
}

function withPlace({ path, line, text }: Finding): string {
  if (path === null) return text;
  return `\`${line === null ? path : `${path}:${line}`}\`: ${text}`;
}
