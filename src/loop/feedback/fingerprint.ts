import { digest } from '../../util/digest.js';
import { compareText } from '../../util/text.js';
import { type Discussion, isPersons } from '../discussion.js';
import type { LiveItem } from './items.js';

/** Changes when the feedback does. Our replies and resolves, and noise, leave it as it is. */
export function fingerprintOf({ notes }: Discussion, items: LiveItem[]): string {
  const said = items.flatMap(({ id, text, root, replies }) => [
    { id, text, state: root.reading.review_state },
    ...replies.filter(isPersons).map((reply) => ({ id: reply.id, text: reply.reading.text })),
  ]);
  // A request for changes is feedback even without a word.
  const refusals = [...notes.values()]
    .filter(({ reading }) => reading.review_state === 'CHANGES_REQUESTED')
    .map(({ id }) => ({ id }));
  return digest([...said, ...refusals].sort((a, b) => compareText(a.id, b.id)));
}
