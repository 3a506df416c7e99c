import type { FindingEvent } from '../../model/finding.js';
import { replyOutcomes } from '../../text/english/replies.js';
import { groupBy } from '../../util/collections.js';
import { isReply } from '../entries.js';
import type { ReadEntry } from '../read-entry.js';

/** A function that tells what happened in a thread that an agent opened, oldest first. */
export function threadEvents(entries: ReadEntry[]): (root: ReadEntry) => FindingEvent[] {
  const replies = groupBy(entries.filter(isReply), ({ inline }) => inline?.in_reply_to_id);
  return (root) => {
    const { thread, post } = root;
    const events = eventsOfReplies(replies.get(post.id) ?? [], root);
    if (thread?.resolved) events.push({ type: 'resolved', by: thread.resolved_by, url: post.url });
    return events;
  };
}

function eventsOfReplies(replies: ReadEntry[], root: ReadEntry): FindingEvent[] {
  let followsPerson = false;
  return replies.flatMap((reply) => {
    const { body, author, url } = reply.post;
    const isPerson = reply.speaker.role === 'person';
    const types = isPerson ? replyOutcomes(body, followsPerson) : saidByMachine(reply, root);
    // After an endorsement, yes and no mean the same whoever they answer.
    followsPerson = isPerson && !types.includes('endorsed');
    return types.map((type) => ({ type, by: author.login, url }));
  });
}

/** Only a person endorses or disputes. A machine can report a fix, or take back its own words. */
function saidByMachine(reply: ReadEntry, root: ReadEntry): FindingEvent['type'][] {
  const isOwnThread = reply.agent?.id === root.agent?.id;
  const outcome = isOwnThread ? reply.readings.at(-1)?.outcome : undefined;
  if (outcome) return [outcome];
  return replyOutcomes(reply.post.body).filter((type) => type === 'addressed');
}
