import { readHeadBranch } from '../../github/live/open-pulls.js';
import { messageOf } from '../../util/errors.js';
import type { WatchResult } from '../markers.js';
import { askAgent } from './agent.js';
import { type Branch, branchOf } from './branch.js';
import { briefFor } from './brief.js';
import type { Clone } from './clone.js';
import { recordCommit } from './commit.js';
import { TriggerFailure } from './failure.js';
import { FORK_NOTICE, type OpenTrigger, stillDue, type Watcher } from './watcher.js';
import { withWorktree } from './worktree.js';

export interface TriggerOutcome {
  result: WatchResult;
  message: string;
  commit: string | null;
}

interface TriggerWork {
  watcher: Watcher;
  clone: Clone;
  task: OpenTrigger;
  branch: Branch;
}

const ATTEMPTS = 2;

/**
 * Does all but reply. Gives nothing if the trigger needs no reply any more, and throws if it is to
 * wait for the next poll.
 */
export async function work(
  watcher: Watcher,
  clone: Clone,
  task: OpenTrigger,
): Promise<TriggerOutcome | undefined> {
  const { pull } = task.discussion;
  if (pull.is_fork && !watcher.settings.forks)
    return failed(watcher, new TriggerFailure(FORK_NOTICE));
  let branch: Branch | undefined;
  let outcome: TriggerOutcome | undefined;
  try {
    branch = branchOf(clone, pull, await readHeadBranch(watcher.github, pull), watcher.signal);
    outcome = await attempts({ watcher, clone, task, branch });
  } catch (error) {
    // Stopping can make a step fail, and that is no verdict on the request.
    if (!(error instanceof TriggerFailure) || watcher.signal.aborted) throw error;
    outcome = failed(watcher, error);
  }
  if (!branch || !outcome || outcome.commit) return outcome;
  // Another watcher may have pushed for it. Our outcome was paid for, so a failed look keeps it.
  const made = await branch.look(task.note.id).then(
    ({ made }) => made,
    () => undefined,
  );
  return made ? alreadyPushed(made) : outcome;
}

async function attempts(job: TriggerWork): Promise<TriggerOutcome | undefined> {
  const { task, branch, watcher } = job;
  let { head, made } = await branch.look(task.note.id);
  for (let attempt = 1; !made; attempt++) {
    if (attempt > ATTEMPTS)
      throw new TriggerFailure('The branch kept moving, so I pushed nothing.');
    const outcome = await decide(job, head);
    if (!outcome.commit) return outcome;
    if (!(await stillDue(watcher, task))) return undefined;
    const now = await pushOnto(job, head, outcome.commit);
    if (now.made === outcome.commit) return outcome;
    ({ head, made } = now);
  }
  return alreadyPushed(made);
}

/** Runs the agent on `head`. A commit is made here, and not yet pushed. */
async function decide(
  { watcher, clone, task, branch }: TriggerWork,
  head: string,
): Promise<TriggerOutcome> {
  const { context, settings, signal } = watcher;
  const input = JSON.stringify(await briefFor(task, head));
  return withWorktree(clone.git, head, async ({ dir, snapshot }) => {
    const { action, message } = await askAgent({
      ...settings,
      cwd: dir,
      env: context.env,
      input,
      signal,
    });
    if (action !== 'commit') return { result: action, message, commit: null };
    branch.refuseProtected();
    const change = { head, message, triggerId: task.note.id, viewer: task.discussion.pull.viewer };
    const commit = await recordCommit(clone.git, { ...change, tree: await snapshot() });
    return { result: action, message, commit };
  });
}

/** Git would let a push bring back commits that a rewind dropped, so we look first. */
async function pushOnto(
  { branch, task }: TriggerWork,
  head: string,
  commit: string,
): ReturnType<Branch['look']> {
  const before = await branch.look(task.note.id);
  if (before.head !== head) return before;
  try {
    await branch.push(commit);
    return { head: commit, made: commit };
  } catch (error) {
    // The push may have arrived all the same, or lost to another.
    const after = await branch.look(task.note.id);
    if (after.head === head) throw new TriggerFailure('The push was refused.', messageOf(error));
    return after;
  }
}

function alreadyPushed(commit: string): TriggerOutcome {
  return { result: 'commit', message: 'Done.', commit };
}

function failed({ context }: Watcher, { message, detail }: TriggerFailure): TriggerOutcome {
  if (detail?.trim()) context.reporter.warn(`${message}\n${detail.trim()}`);
  return { result: 'failed', message, commit: null };
}
