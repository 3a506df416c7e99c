import { formatPullRef, type PullRef } from '../model/pull-ref.js';
import { findPull } from '../store/pulls.js';
import { recognizeRepo } from '../store/repos.js';
import { needOf } from './plan.js';
import { createPullSaver } from './pull-saver.js';
import { claimHost, explainNotFound, type Session, warnIfTokenless } from './session.js';

/** Stores one PR, open or closed, as it is now. Resolves to it under its present name. */
export async function gatherPull(session: Session, ref: PullRef): Promise<PullRef> {
  const { context, store, source } = session;
  const found = await source.find(ref).catch((error) => {
    throw explainNotFound(session, formatPullRef(ref), error);
  });
  await claimHost(session);
  const repo = await recognizeRepo(store, ref.repo, found.repo);
  // With a token, one more point buys thread state that is certainly current.
  if (
    source.name === 'graphql' ||
    needOf(found.pull, await findPull(store, repo, ref.number), source.name)
  ) {
    warnIfTokenless(session);
    await createPullSaver(context, store).save(repo, await found.pull.fetch(), source.name);
  }
  return { repo: repo.name, number: ref.number };
}
