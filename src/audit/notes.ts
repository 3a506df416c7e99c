import type { Answers } from '../model/audit.js';
import type { AgentRun, ClassifiedPull } from '../model/classified-pull.js';
import type { JudgeIdentity } from '../model/judgement.js';
import { unique } from '../util/collections.js';

interface Circumstances {
  pull: ClassifiedPull;
  judge: JudgeIdentity;
  answers: Answers;
}

/** What a reader should know before trusting an audit. */
export function notesOf(
  { pull, judge, answers }: Circumstances,
  runs: AgentRun[],
  unapplied: Map<string, string>,
): string[] {
  const notes = [...answers.notes];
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
  if (answers.retro && answers.retro.judge !== judge.name) {
    notes.push(`The retro was read by the ${answers.retro.judge} judge.`);
  }
  for (const [id, problem] of unapplied) {
    notes.push(`The correction of ${id} was not applied: ${problem}.`);
  }
  return unique(notes);
}
