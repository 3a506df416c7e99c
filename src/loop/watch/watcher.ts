import type { GitHub } from '../../github/client.js';
import { trustIn } from '../../github/live/permissions.js';
import { readLivePull } from '../../github/live/read-pull.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { type Discussion, discussionOf } from '../discussion.js';
import { refusePendingReview } from '../reply/refusals.js';
import type { WatchSettings } from './settings.js';
import { isAllowed, openTriggers, type Trigger } from './triggers.js';

/** What every part of a running watcher shares. */
export interface Watcher {
  context: Context;
  settings: WatchSettings;
  github: GitHub;
  signal: AbortSignal;
}

/** A trigger, with its pull request as it stood when we last looked. */
export interface OpenTrigger extends Trigger {
  discussion: Discussion;
}

export const FORK_NOTICE = 'I do not run on pull requests from forks.';

export async function readDiscussion(
  { context, github, settings }: Watcher,
  number: number,
): Promise<Discussion> {
  const pull = await readLivePull(github, { repo: settings.repo, number });
  return discussionOf(pull, context.workspace.config, trustIn(github, pull.repo));
}

/** The triggers on one pull request that are owed a reply. */
export async function tasksOn(watcher: Watcher, number: number): Promise<OpenTrigger[]> {
  const { mention, allowUsers, forks } = watcher.settings;
  const discussion = await readDiscussion(watcher, number);
  if (discussion.pull.state !== 'open' || (!forks && wasToldOfForks(discussion))) return [];
  const tasks: OpenTrigger[] = [];
  for (const trigger of openTriggers(discussion, mention)) {
    if (await isAllowed(trigger.note, discussion, allowUsers))
      tasks.push({ ...trigger, discussion });
  }
  return tasks;
}

/** Looks again, before the agent and before each write. Throws if the task has to wait. */
export async function stillDue(
  watcher: Watcher,
  { discussion, note }: OpenTrigger,
): Promise<OpenTrigger | undefined> {
  const now = (await tasksOn(watcher, discussion.pull.number)).find(
    (task) => task.note.id === note.id,
  );
  if (!now) return undefined;
  if (now.note.post.body !== note.post.body) throw new ReviewgapError('It was edited meanwhile.');
  refusePendingReview(now.discussion.pull);
  return now;
}

function wasToldOfForks({ pull, notes }: Discussion): boolean {
  return (
    pull.is_fork &&
    [...notes.values()].some(
      ({ marker, post }) => marker?.type === 'watch' && post.body.includes(FORK_NOTICE),
    )
  );
}
