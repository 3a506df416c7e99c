import { anyOf, oneOf, regex } from './phrases.js';

export const BOT = oneOf(String.raw`bot ai llm copilot coderabbit\w* gemini claude codex cursor
  bugbot greptile fullsend`);

// A bare "cursor" is a word of the code too, and "the AI" may be the product under review.
const REVIEWER = regex`(?!cursor|ai\b|llm)${BOT}|${BOT}(?:'s| ${oneOf('review comment suggestion')})`;
const ITS_WORDS = oneOf(
  'advice suggestions? comments? findings? claims? review concerns? analysis',
);
const THE_BOT = regex`${REVIEWER}(?:'s)?(?: (?:\w+ )?${ITS_WORDS}(?: \S+){0,5}?)?`;
const MISTAKEN = oneOf(`wrong incorrect mistaken nonsense invalid
  not.(?:right|correct|valid|true)`);

/** The writer speaks against a bot. "@copilot is wrong" does, and "@copilot this is wrong" orders it. */
export const REBUTS_BOT = anyOf([
  {
    pattern: regex`${THE_BOT}(?: here)?(?:'s| is| are| was| seems| looks| got (?:it|this)) (?:\w+ly |just )?${MISTAKEN}\b`,
    matches: ["Copilot's advice is wrong", "The bot's comment about locks is not correct"],
    rejects: ['The cursor is wrong', '@copilot this is wrong', 'The bot token is wrong'],
  },
  {
    pattern: regex`(?:ignore|disregard|disagree with|n't (?:agree with|listen to|follow)) (?:the |what )?@?${REVIEWER}\b`,
    matches: ['Please ignore the bot', 'I disagree with Gemini'],
  },
  {
    pattern: regex`${REVIEWER}\b.{0,60}\b(?:hallucinat|false positive)|false positive (?:from|by) (?:the )?@?${BOT}`,
    matches: ['CodeRabbit is hallucinating', 'A false positive from the bot'],
  },
]);

/** Sends a coding agent back to work without saying what to change. */
export const BARE_ORDER = anyOf([
  {
    pattern: /^(?:please )?(?:continue|keep going|go ahead|proceed)\W*$|try again\W*$/,
    matches: ['keep going', 'I opened the firewall, try again'],
    rejects: ['continue the loop on errors'],
  },
  {
    pattern:
      /(?:address|apply|fix|resolve|work on|look (?:at|into)) (?:\S+ ){0,5}(?:comments|feedback|suggestions)(?: \S+){0,3}\W*$/,
    matches: ['address the open review comments', 'apply changes based on this feedback'],
    rejects: ['remove the comments'],
  },
]);

/** Whether a comment opens or ends with a bot's name. */
export const CALLS_BOT = regex`^@${BOT}|\s@${BOT}\W*$`;
