import { anyOf, oneOf, regex } from './phrases.js';

export const BOT = oneOf(String.raw`bot ai llm copilot coderabbit\w* gemini claude codex cursor
  bugbot greptile sourcery qodo devin fullsend`);

// A bare "cursor" is a word of the code too, and an "AI" or "LLM" may be the product under review.
const REVIEWER = regex`(?!cursor|ai\b|llm)${BOT}|${BOT}(?:'s| ${oneOf('review comment suggestion')})`;
const ITS_WORDS = oneOf(
  'advice suggestions? comments? findings? claims? review concerns? analysis',
);
/** "Copilot's advice" can only be what a bot has said, where "Gemini" may be what the code calls. */
const WHAT_BOT_SAID = regex`(?:${BOT}'s(?: \w+)?|(?!cursor)${BOT}) ${ITS_WORDS}\b`;
const MISTAKEN = oneOf(
  'wrong incorrect mistaken confused nonsense invalid off not.(?:right|correct)',
);
const SAID_TO_ERR = regex`(?:'s| is| are| was| seems| looks| got (?:it|this)) (?:\w+ly |just )?${MISTAKEN}\b`;

/** The writer speaks against a bot. "@copilot is wrong" does, and "@copilot this is wrong" orders it. */
export const REBUTS_BOT = anyOf([
  {
    pattern: regex`(?:${REVIEWER}|the ai|${WHAT_BOT_SAID}(?: \S+){0,5}?)(?: here)?${SAID_TO_ERR}`,
    matches: ["Copilot's advice is wrong", "The bot's comment about locks is not correct"],
    rejects: ['The cursor is wrong', '@copilot this is wrong', 'The bot token is wrong'],
  },
  {
    pattern: regex`(?<=^|the |that |this )${BOT}'s ${ITS_WORDS}(?: here)? (?:is not|isn't|does(?: not|n't)|makes no|would break)`,
    matches: ["Gemini's comment doesn't apply", "The bot's suggestion would break it"],
    rejects: ["Copilot's suggestion would help"],
  },
  {
    pattern: regex`${REVIEWER} (?:\w+ )?(?:misread|misunderst|ma[dk]\w+ \w+ up\b)`,
    matches: ['CodeRabbit misread this', 'Gemini is making things up'],
  },
  {
    pattern: regex`(?:(?<!n't |not )(?:ignore|disregard)|disagree with|(?:n't|not) (?:agree with|listen to|follow|apply|take)) (?:the |what )?@?${REVIEWER}\b`,
    matches: ['Please ignore the bot', 'I disagree with Gemini', "Don't apply Copilot's patch"],
    rejects: ["Don't ignore the bot"],
  },
  {
    pattern: regex`${REVIEWER}\b.{0,60}\b(?:hallucinat|false (?:positive|alarm))|false positive (?:from|by) (?:the )?@?${BOT}`,
    matches: ['CodeRabbit is hallucinating', 'A false positive from the bot'],
  },
]);

const GO_ON = oneOf('continue resume retry proceed finish keep.going go.(?:on|ahead)');

/** Sends a coding agent back to work without saying what to change. */
export const BARE_ORDER = anyOf([
  {
    pattern: regex`^(?:please |can you )?${GO_ON}(?: (?:\w+ ){0,2}(?:work|task|session))?(?: please)?\W*$|try again\W*$`,
    matches: ['keep going', 'Please retry the last session', 'I opened the firewall, try again'],
    rejects: ['continue the loop on errors', 'retry the request'],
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
