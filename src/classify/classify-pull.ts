import type { ClassifiedPull, OutcomeLabel } from '../model/classified-pull.js';
import type { PullRecord } from '../model/pull-record.js';
import { formatPullRef } from '../model/pull-ref.js';
import { agentWork } from './agent-work.js';
import { entriesOf } from './entries.js';
import { withHumanFindings } from './human-findings.js';
import { itemOf } from './items.js';
import { noticesOf } from './notices.js';
import { entryReader } from './read-entry.js';
import { passagesOf } from './runs/passages.js';
import { withReactionRuns } from './runs/reactions.js';
import type { ClassifySettings } from './settings.js';
import { withCopilotAppsApart } from './speakers/copilot-apps.js';
import { speakersOf } from './speakers/identify.js';

export { describeNotice } from './notices.js';
export type { ClassifySettings } from './settings.js';
export { classifierStamp, classifierVersion, withMachines } from './settings.js';
export { machineGuesser, machineLogins } from './speakers/machine-accounts.js';
export { agentName, knownAgentIds } from './speakers/roster.js';
export { type Writing, writingOn } from './speakers/writing.js';

/** A label can outlive its commit, so of several the most cautious is taken. */
const OUTCOME_LABELS: OutcomeLabel[] = ['rejected', 'requires-manual-review', 'ready-for-merge'];

/** Who wrote each item of a PR, open or closed, and what it says. Pure. */
export function classifyPull(stored: PullRecord, settings: ClassifySettings): ClassifiedPull {
  return withHumanFindings(classifyPosts(stored, settings));
}

/** All but people's findings, which are the slowest part. An audit asks its judge for those. */
export function classifyPosts(stored: PullRecord, settings: ClassifySettings): ClassifiedPull {
  const record = withCopilotAppsApart(stored);
  const pr = formatPullRef(record);
  const speakerOf = speakersOf(record, settings);
  const readEntry = entryReader(record);
  const entries = entriesOf(record).map((entry) => readEntry(entry, speakerOf(entry)));
  const passages = entries.map((entry) => passagesOf(entry, pr));
  const { runs, findings, stated } = agentWork(entries, passages.flat());
  const items = entries.map((entry, index) => {
    const statements = (passages[index] ?? []).toReversed().flatMap((one) => one.statements);
    return itemOf(entry, {
      runs,
      findings: statements.flatMap((statement) => stated.get(statement) ?? []),
    });
  });
  const labels = record.labels.map((label) => label.toLowerCase());
  return {
    pr,
    url: record.url,
    title: record.title,
    head_sha: record.head_sha,
    pr_author: record.author.login,
    closed_at: record.closed_at,
    merged: record.merged,
    outcome_label: OUTCOME_LABELS.find((label) => labels.includes(label)) ?? 'none',
    partial: record.partial,
    commits: record.commits.map(({ sha }) => sha),
    files: record.files?.map(({ path }) => path) ?? [],
    items,
    runs: withReactionRuns(runs, record, settings),
    agent_findings: findings,
    notices: noticesOf(entries, passages.flat()),
  };
}
