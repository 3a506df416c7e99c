import type { FindingEvent } from '../../model/finding.js';
import { ownWords } from '../markdown/prose.js';
import { wordsOf } from '../markdown/words.js';
import { isQuestion, plainOf, sentencesOf } from './grammar.js';
import { anyOf, anywhere, oneOf, regex } from './phrases.js';
import { workReported } from './work-done.js';

export type ReplyOutcome = Extract<FindingEvent['type'], 'addressed' | 'endorsed' | 'disputed'>;

export const BOT = oneOf(String.raw`bot ai llm copilot coderabbit\w* gemini claude codex cursor
  bugbot greptile fullsend review.agent (?:ai|automated).review(?:er)?`);
const THE_BOT = regex`(?:the |this )?${BOT}`;
const THE_POINT = regex`(?:this|that|the|its|your) ${oneOf('comment finding suggestion claim advice analysis')}|${THE_BOT}`;
const IT_IS = /^(?:this|that|it)(?:'s| is)/;
const CLAUSE_END = /$| ?[,.!:;]| [—–-]/;

const THUMBS_UP = /^(?:👍|:\+1:|:thumbsup:)/u;
export const THUMBS_DOWN = /👎|❌|:(?:-1|thumbsdown):|^-1(?!\S)/mu;

const BARE_YES = anywhere([
  {
    pattern: regex`^(?:agreed?|indeed|true|right|correct|valid|confirmed|fair(?: enough)?|makes sense)(?:${CLAUSE_END}| with\b)`,
    matches: ['Agreed.', 'Makes sense'],
    rejects: ['Right now it is unused.'],
  },
  {
    pattern: /^\+1\b|\b(?:i|we) (?:\w+ ){0,2}(?<!n't |not )agree\b/,
    matches: ['+1', 'I fully agree'],
    rejects: ['I do not agree'],
  },
  {
    pattern:
      /\byou(?:'re| are) (?:\w+ly )?(?:right|correct)\b|\b(?<!(?:not|n't) an? )(?:good|fair|valid) point\b/,
    matches: ["You're right", 'Fair point'],
    rejects: ['Not a valid point'],
  },
]);

const BARE_NO = anywhere([
  {
    pattern: regex`^(?:no|nope|nah)${CLAUSE_END}`,
    matches: ['No, it is closed'],
    rejects: ['No idea'],
  },
]);

const DISPUTES = anyOf([
  {
    pattern:
      /^(?:wrong|incorrect|invalid|irrelevant|nonsense|declin(?:ed|ing)|disagree|no need|unnecessary)\b/,
    matches: ['Declined: too slow'],
  },
  {
    pattern:
      /^not (?:true|really|quite|needed|necessary|relevant|applicable|valid|correct|addressing|supported|worth)\b/,
    matches: ['Not addressing: it cannot throw'],
    rejects: ['Not fixed yet'],
  },
  {
    pattern: /(?:i|we) (?:\w+ly )?(?:disagree|(?:don't|do not) (?:agree|think so))\b/,
    matches: ["I don't agree"],
  },
  {
    pattern:
      /(?:don't|do not) think (?:this|that|it)(?:'s| is) (?:right|true|correct|needed|necessary|an? (?:\w+ )?(?:issue|problem|bug))\b/,
    matches: ["I don't think that is a real problem"],
  },
  {
    pattern: /(?<!not a |n't a )false (?:positive|alarm)|hallucinat|won'?t ?fix\b|bad bot\b/,
    matches: ['False positive'],
    rejects: ['This is not a false positive'],
  },
  {
    pattern: regex`(?:${THE_POINT}(?:'s| is| was)|you(?:'re| are)) (?:\w+ly |just )?(?:wrong|incorrect|mistaken|invalid|not (?:right|correct|valid|true))\b`,
    matches: ['The bot is wrong here'],
  },
  {
    pattern:
      /^(?:this|that)(?:'s| is) (?:\w+ly |just )?(?:wrong|incorrect|false|fine|not (?:right|correct|true|the case|needed|necessary))\b/,
    matches: ["That's not the case"],
  },
  {
    pattern: /not (?:really )?an? (?:real |actual )?(?:issue|problem|bug|concern)\b/,
    matches: ['Not an issue in practice'],
  },
  {
    pattern:
      /(?:^|(?:this|that|it)(?:'s| is| was) (?:the |a )?)(?:intentional|intended|deliberate|by design|on purpose|expected behaviou?r)\b/,
    matches: ['This is intentional'],
  },
  {
    pattern:
      /(?:works|working) as (?:intended|designed)\b|^(?:we|i) (?:intentionally|deliberately)\b/,
    matches: ['We deliberately leave it open'],
  },
  {
    pattern:
      /^(?:this|that|it) (?:actually )?(?:won't|can't|cannot|can never) (?:work|happen|be (?:null|nil|undefined|empty))/,
    matches: ["That can't happen"],
  },
  {
    pattern: regex`(?:^|${IT_IS} )(?:out of scope|unsupported|not worth|already (?:handled|covered|checked|validated|guarded))\b`,
    matches: ['Out of scope', 'That is already handled'],
  },
  {
    pattern: regex`${IT_IS} (?:safe(?! to)|(?:needed|required|necessary) (?:as|because|since))\b`,
    matches: ['It is needed because the pool is shared'],
    rejects: ["It's safe to remove"],
  },
  {
    pattern:
      /^(?:i think )?the (?:old|original|current|existing) \w+ (?:is|was|reads) (?:a lot |much )?(?:better|clearer|simpler|fine|correct|more readable)\b/,
    matches: ['The current wording is clearer'],
  },
  {
    pattern:
      /(?:(?:i|we)(?:'ll| will|'m going to) ignore|^ignor(?:e|ing)) (?:this|that|it)\b|^(?:can't|cannot) fix\b/,
    matches: ["I'll ignore this one"],
  },
  {
    pattern:
      /(?<!n't |not )(?:keep|leav)(?:e|ing)? (?:\w+ )?as[ -](?:it )?is\b|^no changes? (?:is |are )?(?:needed|required)\b/,
    matches: ['Keeping it as is'],
    rejects: ["Don't leave it as is"],
  },
]);

const ENDORSES = anyOf([
  {
    pattern:
      /(?<!(?:not|n't) an? )(?:good|great|nice|real|valid|excellent) (?:catch|find|spot|call|suggestion)\b/,
    matches: ['Good catch'],
    rejects: ['Not a good suggestion'],
  },
  {
    pattern: /^(?:good bot|well spotted)\b|thanks? (?:you )?for (?:catching|spotting|flagging)/,
    matches: ['Thanks for spotting it'],
  },
  {
    pattern: regex`${THE_POINT}(?:'s| is| was| seems) (?:\w+ly )?(?:right|correct|valid)\b`,
    matches: ['Copilot is right'],
  },
  {
    pattern: regex`${THE_BOT} has a point|(?<!n't |not )agreed? with ${THE_BOT}\b`,
    matches: ['I agree with the bot'],
    rejects: ["I don't agree with the bot"],
  },
  {
    pattern:
      /^(?:this|that)(?: one)?(?:'s| is| seems| looks) (?:like )?(?:valid|legit|true|a (?:real|valid|major) (?:issue|problem|bug|concern))\b/,
    matches: ['This looks like a real bug'],
  },
  {
    pattern:
      /^(?:please|pls) (?:fix|address|apply) (?:this|that|it)\b|^(?:i'll|will) (?:fix|change)\b/,
    matches: ['Please fix this', 'Will fix'],
  },
]);

const GREETING = regex`^(?:@\S+[ ,:]+){0,4}(?:${oneOf('thanks thank.you yes yeah yep ah oh ok okay hmm')}[,.!]+ (?=\w))?`;
const BUT = /^[^.!]{0,30}[,.!;—–-] ?(?:but|however|though)\b/;

/** Where a report of a change may begin, in a reply that opens with something else. */
const PART_END = anywhere([
  { pattern: /[.!,;:] |[—–]| - | and (?=done|fixed)/, matches: ['Agreed and fixed'] },
  {
    pattern:
      / (?=(?:i|we)(?:'ve| have)? \w+ed (?:it|this|that|the)\b)|(?<!\b(?:was|were|not)) (?=\w+ed in [\da-f]{7})/,
    matches: ['It was unused so I removed it', 'Comment trimmed in 2222222'],
  },
]);

/** A reply gives its answer first. What follows explains it, in words that would mislead. */
const OPENING_LENGTH = 240;

/**
 * What a reply says of the finding that opened its thread. Most say nothing plain: then none. Where
 * it follows another person's words, a bare "agreed" or "no" may answer those instead.
 */
export function replyOutcomes(body: string, followsPerson = false): ReplyOutcome[] {
  const words = ownWords(body).slice(0, OPENING_LENGTH);
  const opening = openingOf(words);
  const [saysYes, saysNo] = followsPerson ? [false, false] : bareAnswers(words, opening);
  const endorses = saysYes || ENDORSES.test(opening);
  const disputes = saysNo || DISPUTES.test(opening);
  const changeAt = opening.split(PART_END).findIndex((part) => workReported(part) === 'changed');
  // In "No, we added a cache for that", the change is an old one.
  if (changeAt === 0 || (changeAt > 0 && !disputes))
    return endorses && !disputes ? ['endorsed', 'addressed'] : ['addressed'];
  // "Good point, but" takes no clear side.
  if (endorses === disputes || (endorses && BUT.test(opening))) return [];
  return [endorses ? 'endorsed' : 'disputed'];
}

/** Whether a reply takes up a point. A bare "Right" may only answer a question, so it does not. */
export function acceptsPoint(body: string): boolean {
  return replyOutcomes(body, true).some((outcome) => outcome !== 'disputed');
}

function bareAnswers(words: string, opening: string): [yes: boolean, no: boolean] {
  return [
    BARE_YES.test(opening) || THUMBS_UP.test(words),
    BARE_NO.test(opening) || words.search(THUMBS_DOWN) === 0,
  ];
}

/** Without greetings and questions. */
function openingOf(words: string): string {
  const statements = sentencesOf(
    words.replace(/`([\da-f]{7,40})`/g, '$1').replace(/^\+1/, 'agreed.'),
  )
    .flatMap((sentence) => (isQuestion(sentence) ? sentence.split(' but ').slice(0, -1) : sentence))
    .map((sentence) => wordsOf(plainOf(sentence)).replace(/[^.!]$/, '$&.'));
  return statements.join(' ').trim().replace(GREETING, '');
}
