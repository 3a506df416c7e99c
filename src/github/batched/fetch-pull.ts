import type { z } from 'zod';
import { readAnswer } from '../read-answer.js';
import type { Ask, Selection } from './batcher.js';
import { literal, readToEnd } from './lists.js';
import { LISTS, type PullLists, pull, pullFields } from './pull-fields.js';

export type WholePull = Awaited<ReturnType<typeof completePull>>;

export async function fetchPull(ask: Ask, id: string): Promise<WholePull> {
  const first = readAnswer(pull, await ask(({ light }) => selectPull(id, light)));
  return completePull(ask, first, LISTS);
}

/** Most lists fit in their first page. Dismissals and reactions are asked for only if there are any. */
export async function completePull(ask: Ask, first: z.output<typeof pull>, lists: PullLists) {
  const { id } = first;
  const reviewsRead = readToEnd(ask, id, lists.reviews, first.reviews);
  const [labels, reviews, dismissals, comments, commits, files, reactions, threads] =
    await Promise.all([
      readToEnd(ask, id, lists.labels, first.labels),
      reviewsRead,
      reviewsRead.then((all) =>
        all.some(({ state }) => state === 'DISMISSED') ? readToEnd(ask, id, lists.dismissals) : [],
      ),
      readToEnd(ask, id, lists.comments, first.comments),
      readToEnd(ask, id, lists.commits, first.commits),
      first.files && readToEnd(ask, id, lists.files, first.files),
      first.reactions.totalCount > 0 ? readToEnd(ask, id, lists.reactions) : [],
      readToEnd(ask, id, lists.threads, first.reviewThreads).then((all) =>
        Promise.all(
          all.map(async (thread) => ({
            ...thread,
            comments: await readToEnd(ask, thread.id, lists.threadComments, thread.comments),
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
