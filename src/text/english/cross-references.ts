import { BOT } from './about-bots.js';
import { anyOf, openingWith, regex } from './phrases.js';

/** A review that only points to its inline comments. */
export const POINTS_ELSEWHERE = anyOf([
  { pattern: /comments?\b|inline|below|feedback|nits/, matches: ['See my comments inline'] },
]);

/** The writer turns to another point. */
export const ADDS_POINT = anyOf([
  {
    pattern:
      /(?:^|(?<=[.!?:;,\n]\W{0,3}|\b(?:and|but) ))(?:also|additionally|separately|unrelated|btw|(?:second|third)(?:ly|(?=,)))\b/,
    matches: ['Agreed. Also, it leaks', 'Second, it leaks'],
    rejects: ['Second calls are slow'],
  },
  {
    pattern: /(?:we|you|this|it)(?:'s| \w+)? also\b/,
    matches: ['We should also log it'],
  },
  {
    pattern: /while (?:you|we)(?:'re| are) (?:here|at it)|one more/,
    matches: ["While you're at it"],
  },
  {
    pattern:
      /(?:another|separate|bigger|the real) (?:\w+ )?(?:thing|issue|problem|bug|point|nit)\b/,
    matches: ['The bigger problem is the log'],
  },
]);

/** The writer withdraws what they said. */
export const TAKES_BACK = anyOf([
  {
    pattern: /never ?mind|nvm\b|ignore (?:me|my|this|that)/,
    matches: ['Never mind'],
  },
  {
    pattern: /my (?:bad|mistake)|i misread/,
    matches: ['I misread'],
  },
]);

/** A comment that repeats an earlier one by pointing to it. */
export const POINTS_BACK = openingWith([
  {
    pattern:
      /(?:and |nit: )?(?:ditto|likewise|(?:the )?same(?= ?\W*$)|as above|see above|here too)/,
    matches: ['Ditto'],
    rejects: ['Same bug in the writer'],
  },
  {
    pattern: /(?:and |nit: )?(?:the )?same (?:\w+ )?(?:here|as above)/,
    matches: ['Same thing here'],
  },
  { pattern: /see (?:my )?(?:\w+ )?comment/, matches: ['See my earlier comment'] },
]);

/** The writer says that a bot has raised the same. */
export const CITES_AGENT = anyOf([
  {
    pattern: regex`${BOT}(?:'s| is| was)? (?:right|correct)`,
    matches: ['Copilot is right'],
  },
  {
    pattern: regex`(?<!dis|not |n't )(?:per|agree with) (?:the )?(?:review )?@?${BOT}\b`,
    matches: ['I agree with the bot'],
    rejects: ['I disagree with the bot'],
  },
  {
    pattern: regex`(?:as|like|what) (?:the )?(?:review )?@?${BOT} (?:already |also )?(?:said|pointed out|suggested)`,
    matches: ['As Gemini pointed out'],
  },
]);
