import type { PullRecord } from '../../model/pull-record.js';
import { readAnswer } from '../read-answer.js';
import type { Ask, Selection } from './batcher.js';
import { literal, readToEnd } from './lists.js';
import { LISTS, pull, pullFields, THREAD_COMMENTS } from './pull-fields.js';
import { recordFromGraphql } from './record-from-graphql.js';

export type WholePull = Awaited<ReturnType<typeof readWholePull>>;

export async function fetchPull(ask: Ask, repo: string, id: string): Promise<PullRecord> {
  return recordFromGraphql(repo, await readWholePull(ask, id));
}

/** Most lists fit in their first page. Dismissals and reactions are asked for only if there are any. */
async function readWholePull(ask: Ask, id: string) {
  const first = readAnswer(pull, await ask(({ light }) => selectPull(id, light)));
  const reviewsRead = readToEnd(ask, id, LISTS.reviews, first.reviews);
  const [labels, reviews, dismissals, comments, commits, files, reactions, threads] =
    await Promise.all([
      readToEnd(ask, id, LISTS.labels, first.labels),
      reviewsRead,
      reviewsRead.then((all) =>
        all.some(({ state }) => state === 'DISMISSED') ? readToEnd(ask, id, LISTS.dismissals) : [],
      ),
      readToEnd(ask, id, LISTS.comments, first.comments),
      readToEnd(ask, id, LISTS.commits, first.commits),
      first.files && readToEnd(ask, id, LISTS.files, first.files),
      first.reactions.totalCount > 0 ? readToEnd(ask, id, LISTS.reactions) : [],
      readToEnd(ask, id, LISTS.threads, first.reviewThreads).then((all) =>
        Promise.all(
          all.map(async (thread) => ({
            ...thread,
            comments: await readToEnd(ask, thread.id, THREAD_COMMENTS, thread.comments),
          })),
        ),
      ),
    ]);
  const { reviewThreads: _firstThreads, ...fields } = first;
  return { ...fields, labels, reviews, dismissals, comments, commits, files, reactions, threads };
}

function selectPull(id: string, light: boolean): Selection {
  const name = light ? 'LightPull' : 'Pull';
  return {
    field: `node(id: ${literal(id)}) { ...${name} }`,
    fragment: `fragment ${name} on PullRequest { ${pullFields(light)} }`,
  };
}
