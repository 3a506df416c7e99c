import { ownWords } from '../markdown/prose.js';
import { sentencesOf } from './grammar.js';
import { anyOf, anyWordOf, anywhere, oneOf, openingWith, regex } from './phrases.js';

import { keyOf } from './terms.js';

/** A place where a retro says that the agent missed or under-rated something. */
export interface RetroClaim {
  text: string;
  /** The sentences around it, for a claim that does not itself say what was missed. */
  context: string;
}

const PERSON =
  /humans?|people|person|maintainers?|(?<!(?:ai|agent|bot|automated) )reviewers?|author/;
const AGENT = oneOf('agents? bots? automated.review fullsend');
const NOTICE = oneOf(`catch caught flag flagged raised? noticed? spot spotted find found detect
  detected identify identified report reported mention mentioned surfaced? point.out pointed.out`);

const MISS = anyOf([
  {
    pattern:
      /missed\b|(?<!cache )miss(?:es)?\b|overlook|under-?(?:rated|weighted|estimated|stated)/,
    matches: ['The agent missed the leak', 'It under-rated the leak'],
    rejects: ['A cache miss'],
  },
  {
    pattern: regex`(?:not|n't|never|failed to|fails to) (?:\w+ )?${NOTICE}\b`,
    matches: ['It did not flag the leak'],
  },
  {
    pattern: /went (?:unnoticed|undetected|unflagged)|slipped (?:past|through)/,
    matches: ['The leak went unnoticed'],
  },
  {
    pattern: /(?:rated|marked|classified) .{0,40}(?:too low|only (?:as )?(?:low|info)|lower than)/,
    matches: ['It rated the leak too low'],
  },
  {
    pattern: regex`human.only|gaps?\b(?! analysis)|only (?:the |a |by (?:the |a )?)?${PERSON}`,
    matches: ['A human-only finding'],
    rejects: ['A gap analysis'],
  },
  { pattern: regex`${AGENT} did(?: not|n't)\W*$`, matches: ['Dana saw it, and the bot did not.'] },
]);
const CAUGHT_BY_PERSON = anyOf([
  {
    pattern: regex`${NOTICE} (?:only )?by (?:the |a )?${PERSON}|${PERSON} (?:\w+ )?(?:caught|spotted)`,
    matches: ['It was caught by a maintainer', 'The reviewer spotted it'],
  },
]);
const NO_MISS = anyOf([
  {
    pattern:
      /(?:no|zero|0|without|not any|n't any) (?:[\w-]+ ){0,3}(?:gaps?|miss|misses|missed|delta|findings?)\b/,
    matches: ['No real gaps'],
  },
  {
    pattern:
      /(?:not|n't|never) (?:\w+ )?(?:miss|overlook)|(?:missed|overlooked) (?:no|none|nothing|zero|0)\b/,
    matches: ["It didn't miss a thing", 'It missed nothing'],
  },
  {
    pattern: /(?:nothing|none) (?:\w+ ){0,6}(?:missed|overlooked)/,
    matches: ['Nothing was missed'],
  },
  {
    pattern: /(?:gaps?|missed|misses|human.only)[\w ()-]{0,20}[:|] ?(?:none|0|no|n\/a)\b/,
    matches: ['Gaps: none'],
  },
  {
    pattern: regex`(?:not|n't|never) (?:\w+ )?${NOTICE} (?:any|anything)\b`,
    matches: ['It did not find anything'],
  },
]);
/** The miss is a person's, as in "a bug that the human reviewers missed". */
const PERSON_MISSED = anyOf([
  {
    pattern: regex`${PERSON} (?:had |also |both |all )?(?:missed|overlooked|(?:did|had|has|have)(?: not|n't)|failed to|never)`,
    matches: ['The reviewers missed it'],
    rejects: ['The AI reviewer missed it'],
  },
  {
    pattern: regex`(?:missed|overlooked|(?:not|n't) ${NOTICE}) by (?:the |a |any |both )?${PERSON}`,
    matches: ['It was missed by the author'],
  },
]);
const AGENT_TOO = anyOf([
  {
    pattern: regex`${AGENT} (?:had |has )?(?:also|already|too)\b|(?:also|already) ${NOTICE}`,
    matches: ['The bot also saw it'],
  },
  { pattern: /both\b|matched|as did|same\b/, matches: ['Both saw it'] },
]);
const NOT_OF_REVIEW = anyOf([
  {
    pattern:
      /(?:missed|gaps? (?:in|of|between)) (?:\S+ ){0,3}(?:dispatch|deadline|trigger|event|webhook|window|runs|minutes|hours)/,
    matches: ['It missed the first webhook'],
  },
  { pattern: /(?:minute|hour|day|second|time|timing|dispatch) gap/, matches: ['A ten minute gap'] },
  {
    pattern: /(?:code|coder|fix|triage) agent (?:\w+ )?(?:missed|overlooked|did|failed)/,
    matches: ['The fix agent missed a file'],
  },
]);

/** In "the leak that Dana raised", the name says nothing of what was missed. */
const WHO_NOTICED = anyOf([
  {
    pattern: regex`(?:that|which) @?[\w-]+ (?:had )?${NOTICE}\W*$`,
    matches: ['the leak that Dana raised'],
  },
]);
const AND_MISSED = anyWordOf([
  {
    pattern: /and (?:it |the agent )?(?:missed|overlooked|failed to|did not|didn't)/,
    matches: ['It found the typo and missed the leak'],
  },
]);
const AND_CAUGHT = anywhere([
  {
    pattern: /,? and (?:it |the agent )?(?:caught|found|flagged|raised|matched) (?!by\b).*/,
    matches: ['It missed the leak and found the typo'],
    rejects: ['It was missed and caught by Dana'],
  },
]);
const GAP_CELL = openingWith([
  {
    pattern: /(?:gap|missed|under-?rated|human.only|not (?:raised|flagged|caught))(?!\?)/,
    matches: ['❌ Missed'],
    rejects: ['Missed?'],
  },
]);

/** The words in which any retro speaks of any miss. */
export const RETRO_WORDS = new Set(
  `agent approve bot catch caught comment concern detect entirely finding flag found gap high human
  identify important item low maintainer medium mention missed notice overlook point raise rated real
  report review reviewer severity spot surface three two under went critical defect fail never later completely`
    .split(/\s+/)
    .map(keyOf),
);
export const MISSED_ALL = anyWordOf([
  {
    pattern: /(?:missed|overlooked) (?:all|both|every|everything|them all)/,
    matches: ['The agent missed both'],
  },
]);

const SCRIPT_SECTION = /^#+ (?:Proposals|Already filed)\b/i;
const HEADING = /^(?:#+ .*|\*\*[^*]+\*\*:?|[^-*\d|].{0,80}:)$/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)]) /;
const TURN = /[,;]? (?:but|while|whereas|although|though|however|yet)\b,? |; /i;

/** The misses that a retro owns up to. What it says of people's misses, or of none, is left out. */
export function claimsOf(retro: string): RetroClaim[] {
  const claims: RetroClaim[] = [];
  let heading = '';
  // A retro can be far longer than what is read of a comment.
  for (const line of ownWords(retro, Infinity).split('\n')) {
    if (HEADING.test(line)) heading = line;
    else if (line === '' || SCRIPT_SECTION.test(heading)) continue;
    else if (line.startsWith('|')) claims.push(...rowClaims(line));
    else if (LIST_ITEM.test(line) && isMiss(heading) && !isDenial(line))
      claims.push({ text: line, context: '' });
    else claims.push(...sentenceClaims(line));
  }
  return claims;
}

function rowClaims(row: string): RetroClaim[] {
  const cells = row.split('|').map((cell) => cell.replaceAll('*', '').trim().toLowerCase());
  const isGap = cells.some((cell) => GAP_CELL.test(cell));
  const isHeaderOrCount =
    cells.some((cell) => /^(?:findings?|issues?)$/.test(cell)) || isDenial(row);
  return isGap && !isHeaderOrCount ? [{ text: row, context: '' }] : [];
}

function sentenceClaims(line: string): RetroClaim[] {
  const sentences = sentencesOf(line);
  return sentences.flatMap((sentence, index) => {
    const context = sentences.slice(Math.max(0, index - 1), index + 2).join(' ');
    const impliesMiss = (clause: string): boolean =>
      CAUGHT_BY_PERSON.test(clause) && !AGENT_TOO.test(context) && !isDenial(context);
    return sentence
      .split(TURN)
      .filter((clause) => isMiss(clause) || impliesMiss(clause))
      .map((text) => ({ text: missedPart(text), context }));
  });
}

/** In "found the typo and missed the leak", either way round, the typo is no part of the claim. */
function missedPart(clause: string): string {
  const start = clause.search(AND_MISSED);
  return clause
    .slice(start < 0 || isMiss(clause.slice(0, start)) ? 0 : start)
    .replace(WHO_NOTICED, '')
    .replace(AND_CAUGHT, '');
}

function isMiss(text: string): boolean {
  const plain = text.replaceAll('*', '').toLowerCase();
  return (
    MISS.test(plain) && !isDenial(plain) && !PERSON_MISSED.test(plain) && !NOT_OF_REVIEW.test(plain)
  );
}

function isDenial(text: string): boolean {
  const plain = text.replaceAll('*', '').toLowerCase();
  return NO_MISS.test(plain) || /^\W*(?:none|n\/a)\b/.test(plain);
}
