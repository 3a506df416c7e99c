import { formatPullRef } from '../../model/pull-ref.js';
import { isPersons, notesOf, textOf } from '../discussion.js';
import { staysInCheckout } from '../feedback/location.js';
import type { OpenTrigger } from './watcher.js';

/** What the agent reads on standard input. */
interface Brief {
  pr: string;
  head_sha: string;
  request: { id: string; author: string; text: string; path: string | null; line: number | null };
  conversation: { author: string; trusted: boolean; text: string }[];
}

/** The conversation is the request's thread, or else all that was said outside threads. */
export async function briefFor(
  { discussion, note, thread }: OpenTrigger,
  head: string,
): Promise<Brief> {
  const notes = thread
    ? notesOf(discussion, 'review_comment', thread.comments)
    : [...discussion.notes.values()].filter(({ reading }) => !reading.inline);
  const conversation: Brief['conversation'] = [];
  for (const said of notes) {
    const { author } = said.post;
    const text = textOf(said);
    const isNoise = !thread && !said.marker && !isPersons(said) && said.reading.kind !== 'findings';
    if (text === '' || isNoise) continue;
    conversation.push({ author: author.login, trusted: await discussion.trust(author), text });
  }
  const path = thread?.comments[0].path;
  const place =
    path && staysInCheckout(path) ? { path, line: thread.lines.line } : { path: null, line: null };
  return {
    pr: formatPullRef(discussion.pull),
    head_sha: head,
    request: { id: note.id, author: note.post.author.login, text: textOf(note), ...place },
    conversation,
  };
}
