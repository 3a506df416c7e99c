import { anyOf, openingWith, regex } from './phrases.js';
import { BOT } from './replies.js';

/** A review that only points to its inline comments. */
export const POINTS_ELSEWHERE = anyOf([
  {
    pattern: /comments?\b|inline|below|above|feedback|notes\b/,
    matches: ['See my comments inline'],
  },
]);

/** The writer turns to another point. */
export const ADDS_POINT = anyOf([
  {
    pattern:
      /(?:^|(?<=[.!?:;,\n]\W{0,3}|\b(?:and|but) ))(?:also|additionally|in addition|separately|unrelated|besides|btw)\b/,
    matches: ['Agreed. Also, it leaks'],
  },
  {
    pattern: /(?:we|you|this|it|that)(?:'s| \w+)? also\b|on top of|apart from/,
    matches: ['We should also log it'],
  },
  {
    pattern: /while (?:you|we)(?:'re| are) (?:here|at it)|one more/,
    matches: ["While you're at it"],
  },
  {
    pattern:
      /(?:another|separate|second|different|bigger|the (?:real|actual|main)) (?:\w+ )?(?:thing|issue|problem|bug|concern|point|nit)\b/,
    matches: ['The bigger problem is the log'],
  },
]);

/** The writer withdraws what they said. */
export const TAKES_BACK = anyOf([
  {
    pattern: /never ?mind|nvm\b|(?:ignore|disregard) (?:me|my|this|that)/,
    matches: ['Never mind'],
  },
  {
    pattern: /my (?:bad|mistake)|i (?:misread|misunderstood|was wrong)|scratch that/,
    matches: ['I misread'],
  },
]);

/** A comment that repeats an earlier one by pointing to it. */
export const POINTS_BACK = openingWith([
  {
    pattern:
      /(?:and |nit: )?(?:ditto|idem|likewise|(?:the )?same(?= ?\W*$)|as above|see above|here too|here as well|also here|and here)/,
    matches: ['Ditto'],
    rejects: ['Same bug in the writer'],
  },
  {
    pattern:
      /(?:and |nit: )?(?:the )?same (?:\w+ )?(?:here|as above|as before|as below|applies|for this)/,
    matches: ['Same thing here'],
  },
  { pattern: /see (?:my )?(?:\w+ )?comment/, matches: ['See my earlier comment'] },
]);

/** The writer says that a bot has raised the same. */
export const CITES_AGENT = anyOf([
  {
    pattern: regex`${BOT}(?:'s| is| was)? (?:right|correct|has a point)`,
    matches: ['Copilot is right'],
  },
  {
    pattern: regex`(?<!dis|not |n't )(?:per|agree with) (?:the )?(?:review )?@?${BOT}\b`,
    matches: ['I agree with the bot'],
    rejects: ['I disagree with the bot'],
  },
  {
    pattern: regex`(?:as|like|what) (?:the )?(?:review )?@?${BOT} (?:already |also )?(?:said|says|noted|mentioned|pointed out|flagged|suggested)`,
    matches: ['As Gemini pointed out'],
  },
]);
