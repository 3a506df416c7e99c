import { remembering } from '../../util/remember.js';
import { decodeEntities } from './blocks.js';
import { IMAGE, LINK } from './links.js';
import { TAG_PATTERN } from './literals.js';

const TAGS = new RegExp(`<!--[^<>]*-->|${TAG_PATTERN}`, 'gi');
const EMOJI =
  /[\p{Extended_Pictographic}\p{So}\u200b-\u200d]|\ufe0f|(?<![a-z\d]):[a-z_]{2,30}:(?![a-z\d])/gu;
const EMPHASIS = /[*~`\\]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/**
 * The bare words of a line or title, in lower case, to match against a bot's fixed phrases: no
 * tags, images, link targets, emoji, emphasis, or leading marks of quotes and headings.
 */
export const wordsOf = remembering((text): string => {
  const unlinked = text.replace(TAGS, ' ').replace(IMAGE, ' ').replace(LINK, '$1');
  return decodeEntities(unlinked)
    .replace(EMOJI, ' ')
    .replace(EMPHASIS, '')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/^[ >#]+/, '')
    .trimEnd()
    .toLowerCase();
});

/** A title as it reads, with its capitals and punctuation but without tags and entities. */
export function withoutTags(text: string): string {
  return decodeEntities(text.replace(TAGS, '')).replace(/\s+/g, ' ').trim();
}
