import type { AgentRun, ClassifiedPull } from '../model/classified-pull.js';

/** What a reader should know before trusting an audit. */
export function notesOf(
  pull: ClassifiedPull,
  runs: AgentRun[],
  unapplied: Map<string, string>,
): string[] {
  const notes: string[] = [];
  if (pull.closed_at === null) notes.push('The pull request is still open.');
  if (pull.partial) {
    notes.push('The import kept only some comments, so an agent may have said more than is here.');
  }
  const unread = [
    ...runs.filter(({ state }) => state === 'unparsed'),
    ...pull.notices
      .filter(({ type }) => type === 'unparsed-layout')
      .map(({ subject, url }) => ({ agent: subject, url })),
  ];
  for (const { agent, url } of unread) {
    notes.push(`Findings by ${agent} may be missing, because this could not be read: ${url}`);
  }
  for (const { subject } of pull.notices.filter(({ type }) => type === 'unknown-bot')) {
    notes.push(`${subject} is not a known review bot. If it reviews, add it to "customAgents".`);
  }
  for (const { type, subject, url } of pull.notices) {
    if (type === 'machine-account') {
      notes.push(
        `${subject} writes like a machine and is left out. If not, add it to "humanLogins".`,
      );
    } else if (type === 'history-lost') {
      notes.push(
        `Findings by ${subject} may be missing, because it overwrote this comment: ${url}`,
      );
    }
  }
  for (const [id, problem] of unapplied) {
    notes.push(`The correction of ${id} was not applied: ${problem}.`);
  }
  return notes;
}
