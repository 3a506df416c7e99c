import { isFault } from '../../github/github-error.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { messageOf, UsageError } from '../../util/errors.js';
import { compareText } from '../../util/text.js';
import type { WatchResult } from '../markers.js';
import type { ChangedPulls } from './changed-pulls.js';
import type { Clone } from './clone.js';
import { respond } from './respond.js';
import { type OpenTrigger, stillDue, tasksOn, type Watcher } from './watcher.js';
import { type TriggerOutcome, work } from './work.js';

export interface WatchEvent {
  pr: string;
  trigger: string;
  /** `planned` in a dry run. */
  result: WatchResult | 'planned';
  commit: string | null;
  reply_url: string | null;
}

export interface WatchState {
  watcher: Watcher;
  /** Null in a dry run. */
  clone: Clone | null;
  pulls: ChangedPulls;
  /** Outcomes whose reply is still owed, so that a failed post does not run the agent again. */
  unsent: Map<string, TriggerOutcome>;
  report(event: WatchEvent): void;
}

/** One poll. Gives whether all went well; what did not is tried again by the next. */
export async function pass(state: WatchState): Promise<boolean> {
  const { watcher, pulls } = state;
  let isClean = true;
  async function orLater(number: number, what: string, step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (isFatal(error) || watcher.signal.aborted) throw error;
      watcher.context.reporter.warn(`${what} has to wait. ${messageOf(error)}`);
      pulls.revisit(number);
      isClean = false;
    }
  }

  const tasks: OpenTrigger[] = [];
  for (const number of await pulls.next()) {
    await orLater(number, formatPullRef({ repo: watcher.settings.repo, number }), async () => {
      tasks.push(...(await tasksOn(watcher, number)));
    });
  }
  tasks.sort((a, b) => compareText(a.note.post.created_at, b.note.post.created_at));
  for (const task of tasks) {
    await orLater(task.discussion.pull.number, task.note.post.url, async () => {
      const event = await handle(state, task);
      if (event) state.report(event);
      if (event?.result === 'failed') isClean = false;
    });
  }
  return isClean;
}

/** What no later poll will mend. */
export function isFatal(error: unknown): boolean {
  return error instanceof UsageError || isFault(error, 'bad-token', 'no-token');
}

async function handle(
  { watcher, clone, unsent }: WatchState,
  found: OpenTrigger,
): Promise<WatchEvent | undefined> {
  const { id, post } = found.note;
  const named = { pr: formatPullRef(found.discussion.pull), trigger: id };
  if (!clone) return { ...named, result: 'planned', commit: null, reply_url: null };

  const key = `${id} ${post.body}`;
  const task = await stillDue(watcher, found);
  const outcome = task && (unsent.get(key) ?? (await work(watcher, clone, task)));
  if (!outcome) return undefined;
  unsent.set(key, outcome);
  const due = await stillDue(watcher, task);
  const reply_url = due && (await respond(watcher, due, outcome));
  unsent.delete(key);
  return reply_url
    ? { ...named, result: outcome.result, commit: outcome.commit, reply_url }
    : undefined;
}
