import { type ClassifySettings, classifyPull } from '../classify/classify-pull.js';
import type { LivePull } from '../github/live/live-pull.js';
import type { Trust } from '../github/live/permissions.js';
import type { ClassifiedPull, Item } from '../model/classified-pull.js';
import { POST_LISTS, type Post } from '../model/pull-record.js';
import { type Channel, fragmentOf } from '../model/pull-ref.js';
import { cleanText } from '../text/markdown/clean-text.js';
import { type Marker, markerOf } from './markers.js';

/** One review or comment. */
export interface Note {
  /** Its URL fragment. */
  id: string;
  post: Post;
  /** What the classifier made of it: who wrote it, and which findings it holds. */
  reading: Item;
  /** Set only if its writer may be believed. Such a note is "ours", whoever's login it bears. */
  marker: Marker | null;
}

/** All that was said on a pull request, and who said it. */
export interface Discussion {
  pull: LivePull;
  classified: ClassifiedPull;
  /** By id, oldest first. */
  notes: Map<string, Note>;
  trust: Trust;
}

export async function discussionOf(
  pull: LivePull,
  settings: ClassifySettings,
  trust: Trust,
): Promise<Discussion> {
  const classified = classifyPull(pull, settings);
  const posts = postsById(pull);
  const notes = new Map<string, Note>();
  for (const reading of classified.items) {
    const id = fragmentOf(reading);
    const post = posts.get(id);
    if (post) notes.set(id, { id, post, reading, marker: await believedMarker(post, pull, trust) });
  }
  return { pull, classified, notes, trust };
}

/** The notes of a thread, or of any other list of posts, in that list's order. */
export function notesOf({ notes }: Discussion, channel: Channel, posts: Post[]): Note[] {
  return posts.flatMap(({ id }) => notes.get(fragmentOf({ channel, source_id: id })) ?? []);
}

/** Neither a bot's nor one of ours. */
export function isPersons({ reading, marker }: Note): boolean {
  return reading.kind === null && marker === null;
}

/** Whether the viewer or the pull request's author wrote it. */
export function isOurSide({ post }: Note, pull: LivePull): boolean {
  const { login } = post.author;
  return login !== 'ghost' && (login === pull.viewer || login === pull.author.login);
}

/** A bot's post that may hold findings which we could not read. */
export function hasUnreadText({ reading }: Note): boolean {
  return reading.kind === 'unparsed' || reading.partly_read === true;
}

/** What it says, without hidden state and boilerplate. */
export function textOf({ reading, post }: Note): string {
  const isWhole = reading.kind === null || (reading.kind === 'findings' && !reading.partly_read);
  return isWhole ? reading.text : cleanText(post.body);
}

async function believedMarker(post: Post, pull: LivePull, trust: Trust): Promise<Marker | null> {
  const marker = markerOf(post.body);
  const { login } = post.author;
  if (!marker || login === 'ghost') return null;
  const isAuthorsReply = marker.type === 'reply' && login === pull.author.login;
  return login === pull.viewer || isAuthorsReply || (await trust(post.author)) ? marker : null;
}

function postsById(pull: LivePull): Map<string, Post> {
  const channels = Object.keys(POST_LISTS) as Channel[];
  return new Map(
    channels.flatMap((channel) =>
      pull[POST_LISTS[channel]].map(
        (post) => [fragmentOf({ channel, source_id: post.id }), post] as const,
      ),
    ),
  );
}
