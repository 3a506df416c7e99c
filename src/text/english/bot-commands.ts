import { DETERMINER, HELPING_VERB, holdsMainVerb, plainOf } from './grammar.js';
import { anywhere, oneOf, regex } from './phrases.js';

const BOT_VERB = oneOf(`review run test rebase retest retry recreate recheck resolve pause resume
  summary merge help try.again`);
const KNOWN_BOT = oneOf('@dependabot @renovate @mergify(?:io)? @coderabbitai @rustbot @?bors');

const NAMED_COMMAND = anywhere([
  {
    pattern: regex`^(?:@[\w[\]-]+|\w*bot|cursor|augment|auggie) (?:\w+ |re-?)?${BOT_VERB}(?: \w+){0,2}\W{0,3}$`,
    matches: ['@claude review this PR', '@gemini full review', 'bugbot run'],
    rejects: ['@copilot please rename the option.', '@dana review the retry loop with care'],
  },
  {
    pattern: regex`^${KNOWN_BOT} [^?]{1,60}$`,
    matches: ['@dependabot squash and merge', 'bors r+'],
    rejects: ['@coderabbitai why is this a leak?'],
  },
  {
    pattern: /^(?:r\+|recheck|retest this please)$/,
    matches: ['recheck'],
    rejects: ['recheck the bounds'],
  },
]);

/** A longer line says something of its own. */
const SLASH_COMMAND = /^[/!]([a-z][\w-]*)( .{0,80})?$/i;
const BEGINS_SENTENCE = regex`^ (?:${DETERMINER}|please|[A-Z]\w*)\b`;
const SAYS_AT_ONCE = regex`^ ${HELPING_VERB}(?:n't)?\b`;
const IS_BOT_VERB = regex`(?:^|-)${BOT_VERB}$`;

/** Whether one line of a comment is an order to a bot, such as "/retest" or "@claude review". */
export function isBotCommand(line: string): boolean {
  const [, name, rest = ''] = SLASH_COMMAND.exec(line) ?? [];
  return name === undefined ? NAMED_COMMAND.test(line) : !isPath(name, rest);
}

/** Whether a line of a writer's own words is a command. */
export function commandsBot(words: string): boolean {
  return words.split('\n').some(isBotCommand);
}

export function withoutBotCommands(words: string): string {
  return words
    .split('\n')
    .filter((line) => !isBotCommand(line))
    .join('\n');
}

/** A path can open a line too, as the subject of a sentence: "/health should return 503." */
function isPath(name: string, rest: string): boolean {
  const plain = plainOf(rest);
  if (SAYS_AT_ONCE.test(plain)) return true;
  if (IS_BOT_VERB.test(name) || BEGINS_SENTENCE.test(rest)) return false;
  const opensWithVerb = /^ [a-z]+[^\Wsui]s \S/.test(plain);
  const endsAsSentence = /\s\S+\s.*[.?]$/.test(plain);
  // In "/users and /orders are slow", the first path is not the whole subject.
  return opensWithVerb || endsAsSentence || holdsMainVerb(plain.replace(/^ (?:and|or) /, ''));
}
