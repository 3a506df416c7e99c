import { setTimeout as sleep } from 'node:timers/promises';
import { connectGitHub } from '../../github/client.js';
import { isFault } from '../../github/github-error.js';
import { noToken } from '../../github/refusals.js';
import { describeSeconds } from '../../util/duration.js';
import { messageOf } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { changedPulls } from './changed-pulls.js';
import { openClone } from './clone.js';
import { isFatal, pass, type WatchEvent, type WatchState } from './pass.js';
import { type WatchOptions, watchSettings } from './settings.js';

interface WatchHooks {
  /** Stops the agent, removes its worktree and ends the watch. */
  signal: AbortSignal;
  report(event: WatchEvent): void;
}

/** Watches until stopped, or for one pass. Gives false if anything in that one pass failed. */
export async function watch(
  context: Context,
  options: WatchOptions,
  hooks: WatchHooks,
): Promise<boolean> {
  const { signal, report } = hooks;
  const settings = watchSettings(context, options);
  const github = connectGitHub(context, { host: settings.host });
  if (!github.tokenSource) throw noToken(github.host);
  const clone = options.dryRun ? null : await openClone(context, settings.repo);
  const state: WatchState = {
    watcher: { context, settings, github, signal },
    clone,
    pulls: changedPulls(github, settings.repo),
    unsent: new Map(),
    report,
  };
  signal.addEventListener('abort', github.close);
  try {
    signal.throwIfAborted();
    return options.once || options.dryRun ? await pass(state) : await pollForever(state);
  } catch (error) {
    if (signal.aborted) return true;
    throw error;
  } finally {
    signal.removeEventListener('abort', github.close);
    await clone?.release();
  }
}

async function pollForever(state: WatchState): Promise<never> {
  const { context, settings, signal } = state.watcher;
  const every = describeSeconds(settings.intervalMs / 1000);
  context.reporter.info(`Watching ${settings.repo} for @${settings.mention} every ${every}.`);
  for (let isFirst = true; ; isFirst = false) {
    await pass(state).catch((error) => {
      const isMistyped = isFirst && isFault(error, 'not-found');
      if (isFatal(error) || isMistyped || signal.aborted) throw error;
      context.reporter.warn(`This poll failed, and the next will try again. ${messageOf(error)}`);
    });
    await sleep(settings.intervalMs, undefined, { signal });
  }
}
