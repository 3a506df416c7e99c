import { ownWords } from '../markdown/prose.js';
import { sentencesOf } from './grammar.js';
import { alternatives, anyOf } from './phrases.js';

/** A place where a retro says that the agent missed or under-rated something. */
export interface Claim {
  text: string;
  /** The sentences around it, for a claim that does not itself say what was missed. */
  context: string;
}

const PERSON =
  '(?:humans?|people|person|maintainers?|(?<!(?:ai|agent|bot|automated) )reviewers?|author)';
const AGENT = '(?:agents?|bots?|automated review|fullsend)';
const NOTICE =
  alternatives(`catch, caught, flag(?:ged)?, raised?, notice[d]?, spot(?:ted)?, f(?:ou|i)nd,
  detect(?:ed)?, identif(?:y|ied), report(?:ed)?, mention(?:ed)?, surfaced?, point(?:ed)? out`);

const MISS =
  anyOf(String.raw`missed\b, (?<!cache )miss(?:es)?\b, overlook, under-?(?:rated|weighted|estimated|stated),
  (?:not|n't|never|failed to|fails to) (?:\w+ )?${NOTICE}\b, went (?:unnoticed|undetected|unflagged), slipped (?:past|through),
  (?:rated|marked|classified) .{0,40}(?:too low|only (?:as )?(?:low|info)|lower than), human.only, gaps?\b(?! analysis),
  only (?:the |a |by (?:the |a )?)?${PERSON}, ${AGENT} did(?: not|n't)\W*$`);
const CAUGHT_BY_PERSON = anyOf(
  `${NOTICE} (?:only )?by (?:the |a )?${PERSON}, ${PERSON} (?:\\w+ )?(?:caught|spotted)`,
);
const NO_MISS =
  anyOf(String.raw`(?:no|zero|0|without|not any|n't any) (?:[\w-]+ ){0,3}(?:gaps?|miss|misses|missed|delta|findings?)\b,
  (?:not|n't|never) (?:\w+ )?(?:miss|overlook), (?:missed|overlooked) (?:no|none|nothing|zero|0)\b,
  (?:nothing|none) (?:\w+ ){0,6}(?:missed|overlooked), (?:gaps?|missed|misses|human.only)[\w ()-]{0,20}[:|] ?(?:none|0|no|n/a)\b,
  (?:not|n't|never) (?:\w+ )?${NOTICE} (?:any|anything)\b`);
/** The miss is a person's, as in "a bug that the human reviewers missed". */
const PERSON_MISSED =
  anyOf(`${PERSON} (?:had |also |both |all )?(?:missed|overlooked|(?:did|had|has|have)(?: not|n't)|failed to|never),
  (?:missed|overlooked|(?:not|n't) ${NOTICE}) by (?:the |a |any |both )?${PERSON}`);
const AGENT_TOO = anyOf(
  String.raw`${AGENT} (?:had |has )?(?:also|already|too)\b, (?:also|already) ${NOTICE}, both\b, matched, as did, same\b`,
);
const NOT_OF_REVIEW =
  anyOf(String.raw`(?:missed|gaps? (?:in|of|between)) (?:\S+ ){0,3}(?:dispatch|deadline|trigger|event|webhook|window|runs|minutes|hours),
  (?:minute|hour|day|second|time|timing|dispatch) gap, (?:code|coder|fix|triage) agent (?:\w+ )?(?:missed|overlooked|did|failed)`);

/** In "the leak that Dana raised", the name says nothing of what was missed. */
const WHO_NOTICED = new RegExp(String.raw`\b(?:that|which) @?[\w-]+ (?:had )?${NOTICE}\W*$`, 'i');

const SCRIPT_SECTION = /^#+ (?:Proposals|Already filed)\b/i;
const HEADING = /^(?:#+ .*|\*\*[^*]+\*\*:?|[^-*\d|].{0,80}:)$/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)]) /;
const TURN = /[,;]? (?:but|while|whereas|although|though|however|yet)\b,? |; /i;

/** The misses that a retro owns up to. What it says of people's misses, or of none, is left out. */
export function claimsOf(retro: string): Claim[] {
  const claims: Claim[] = [];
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

function rowClaims(row: string): Claim[] {
  const cells = row.split('|').map((cell) => cell.replaceAll('*', '').trim().toLowerCase());
  const isGap = cells.some((cell) =>
    /^\W*(?:gap|missed|under-?rated|human.only|not (?:raised|flagged|caught))\b(?!\?)/.test(cell),
  );
  const isHeaderOrCount =
    cells.some((cell) => /^(?:findings?|issues?)$/.test(cell)) || isDenial(row);
  return isGap && !isHeaderOrCount ? [{ text: row, context: '' }] : [];
}

function sentenceClaims(line: string): Claim[] {
  const sentences = sentencesOf(line);
  return sentences.flatMap((sentence, index) => {
    const context = sentences.slice(Math.max(0, index - 1), index + 2).join(' ');
    const impliesMiss = (clause: string): boolean =>
      CAUGHT_BY_PERSON.test(clause.toLowerCase()) &&
      !AGENT_TOO.test(context.toLowerCase()) &&
      !isDenial(context);
    return sentence
      .split(TURN)
      .filter((clause) => isMiss(clause) || impliesMiss(clause))
      .map((text) => ({ text: missedPart(text), context }));
  });
}

/** In "found the typo and missed the leak", either way round, the typo is no part of the claim. */
function missedPart(clause: string): string {
  const start = clause.search(
    /\band (?:it |the agent )?(?:missed|overlooked|failed to|did not|didn't)\b/i,
  );
  return clause
    .slice(start < 0 || isMiss(clause.slice(0, start)) ? 0 : start)
    .replace(WHO_NOTICED, '')
    .replace(/,? and (?:it |the agent )?(?:caught|found|flagged|raised|matched) (?!by\b).*/i, '');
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
