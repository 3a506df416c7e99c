import { groupBy } from '../../util/collections.js';
import { isReply } from '../entries.js';
import type { FindingEvent } from '../finding.js';
import type { ReadEntry } from '../read-entry.js';
import { stancesIn } from './stance.js';

/** A function that tells what happened in a thread that an agent opened, oldest first. */
export function threadEvents(entries: ReadEntry[]): (root: ReadEntry) => FindingEvent[] {
  const replies = groupBy(entries.filter(isReply), ({ inline }) => inline?.in_reply_to_id);
  return (root) => {
    const { id, url } = root.post;
    const events = (replies.get(id) ?? []).flatMap((reply) =>
      typesOfReply(reply, root).map((type) => ({
        type,
        by: reply.post.author.login,
        url: reply.post.url,
      })),
    );
    const state = root.thread;
    return state?.resolved ? [...events, { type: 'resolved', by: state.resolved_by, url }] : events;
  };
}

/** Only a person endorses or disputes. A machine can say that it made the change. */
function typesOfReply(reply: ReadEntry, root: ReadEntry): FindingEvent['type'][] {
  if (reply.speaker.role === 'person') return stancesIn(reply.post.body);
  const isOwnThread = reply.agent?.id === root.agent?.id;
  const outcome = isOwnThread ? reply.readings.at(-1)?.outcome : undefined;
  if (outcome) return [outcome];
  return stancesIn(reply.post.body).filter((stance) => stance === 'addressed');
}
