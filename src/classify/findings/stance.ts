import type { FindingEvent } from '../../model/finding.js';
import { proseOf } from '../../text/markdown/prose.js';
import { wordsOf } from '../../text/markdown/words.js';

export type Stance = Extract<FindingEvent['type'], 'addressed' | 'endorsed' | 'disputed'>;

const THE_BOT =
  '(?:the |this )?(?:bot|ai|llm|copilot|coderabbit|gemini|claude|codex|cursor|bugbot)';
const THE_POINT = `(?:(?:this|that|the|its|your) (?:comment|finding|suggestion|claim|advice|analysis)|${THE_BOT})`;
const CLAUSE = String.raw`(?:^|[.!,;:—–] ?| - |\b(?:and|now|just) )`;

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'));
}

const CLAUSE_END = '(?:$| ?[,.!:;]| [—–-])';
const BARE_YES = anyOf(
  `^(?:agreed?|indeed|true|right|correct|valid|confirmed|fair(?: enough)?|makes sense)(?:${CLAUSE_END}| with )`,
  String.raw`^\+1\b|\b(?:i|we) (?:\w+ ){0,2}(?<!n't |not )agree\b`,
  String.raw`\byou(?:'re| are) (?:\w+ly )?(?:right|correct)\b|\b(?<!(?:not|n't) an? )(?:good|fair|valid) point\b`,
);
const THUMB_UP = /^(?:👍|:\+1:|:thumbsup:)/u;
const THUMB_DOWN = /^(?:👎|:-1:|:thumbsdown:)/u;
const BARE_NO = anyOf(`^(?:no|nope|nah)${CLAUSE_END}`);

const DISPUTES = anyOf(
  String.raw`^(?:wrong|incorrect|invalid|irrelevant|nonsense|declin(?:ed|ing)|not (?:true|really|quite|needed|necessary|relevant|applicable|valid|correct|addressing)|no need|unnecessary|-1)\b`,
  String.raw`\b(?:i|we) (?:\w+ly )?(?:disagree|(?:don't|do not) (?:agree|think so|think (?:this|that|it)(?:'s| is) (?:right|true|correct|needed|necessary|an? (?:\w+ )?(?:issue|problem|bug))))\b`,
  String.raw`^disagree|(?<!not a |n't a )\bfalse (?:positive|alarm)|\bhallucinat|\bwon'?t ?fix\b|\bbad bot\b`,
  String.raw`\b(?:${THE_POINT}(?:'s| is| was)|you(?:'re| are)) (?:\w+ly |just )?(?:wrong|incorrect|mistaken|invalid|not (?:right|correct|valid|true))\b`,
  String.raw`^(?:this|that)(?:'s| is) (?:\w+ly |just )?(?:wrong|incorrect|false|fine|not (?:right|correct|true|the case|needed|necessary))\b`,
  String.raw`\bnot (?:really )?an? (?:real |actual )?(?:issue|problem|bug|concern)\b`,
  String.raw`(?:^|\b(?:this|that|it)(?:'s| is| was) (?:the |a )?)(?:intentional|intended|deliberate|by design|on purpose|expected behaviou?r)\b`,
  String.raw`\b(?:works|working) as (?:intended|designed)\b|^(?:this|that|it) (?:actually )?(?:won't|can't|cannot|can never) (?:work|happen|be (?:null|nil|undefined|empty))`,
  String.raw`^(?:out of scope|unsupported|not supported|not worth|already (?:handled|covered|checked|validated|guarded))\b`,
  String.raw`^(?:this|that|it)(?:'s| is) (?:already (?:handled|covered|checked|validated|guarded)|out of scope|not worth|safe(?! to)|(?:needed|required|necessary) (?:as|because|since))\b`,
  String.raw`^(?:i think )?the (?:old|original|current|existing) \w+ (?:is|was|reads) (?:a lot |much )?(?:better|clearer|simpler|fine|correct|more readable)\b`,
  String.raw`\b(?:i|we)(?:'ll| will|'m going to) ignore (?:this|that|it)\b|^ignor(?:e|ing) (?:this|that|it)\b|^(?:can't|cannot) fix\b`,
  String.raw`(?<!n't |not )\b(?:keep|leav)(?:e|ing)? (?:\w+ )?as[ -](?:it )?is\b|^(?:we|i) (?:intentionally|deliberately)\b|^no changes? (?:is |are )?(?:needed|required)\b`,
);

const ENDORSES = anyOf(
  String.raw`\b(?<!(?:not|n't) an? )(?:good|great|nice|real|valid|excellent) (?:catch|find|spot|call|suggestion)\b`,
  String.raw`^(?:good bot|well spotted)\b|\bthanks? (?:you )?for (?:catching|spotting|flagging)`,
  String.raw`\b${THE_POINT}(?:'s| is| was| seems) (?:\w+ly )?(?:right|correct|valid)\b`,
  String.raw`\b${THE_BOT} has a point|(?<!n't |not )\bagreed? with ${THE_BOT}\b`,
  String.raw`^(?:this|that)(?: one)?(?:'s| is| seems| looks) (?:like )?(?:valid|legit|true|a (?:real|valid|major) (?:issue|problem|bug|concern))\b`,
  String.raw`^(?:please|pls) (?:fix|address|apply) (?:this|that|it)\b|^(?:i'll|will) (?:fix|change)\b`,
);

const ADDRESSES = anyOf(
  String.raw`${CLAUSE}(?:fixed|done|addressed|applied|resolved|updated|corrected|removed|changed|renamed|added)(?: (?:it|this|that|both))?(?:$|[,.!:;]| [—–-]| (?:in|by|with|across|now|as|thanks|differently)\b| https?:)`,
  String.raw`^(?:fixed|addressed)\b|\b(?:i|we)(?:'ve| have)? (?:now |just )?(?:fixed|addressed|applied|removed|updated|corrected) (?:it|this|that|the)\b`,
  String.raw`\b(?:this|that|it) (?:is now|has been|was|should be) (?:fixed|addressed|resolved) (?:in|by|now)\b|\b[a-z]{3,20}ed in (?:commit )?[\da-f]{7,40}\b|^已修复`,
);

const RESERVATION = /^[^.!]{0,30}[,.!;—–-] ?(?:but|however|though)\b/;

/** A reply gives its answer first. What follows explains it, in words that would mislead. */
const OPENING_LENGTH = 240;

/**
 * What a reply says of the finding that opened its thread. Most say nothing plain: then none. Where
 * it follows another person's words, a bare "agreed" or "no" may answer those instead.
 */
export function stancesIn(body: string, followsPerson = false): Stance[] {
  const prose = proseOf(body.replace(/`([\da-f]{7,40})`/g, '$1'));
  const opening = openingOf(prose);
  const saysYes = !followsPerson && (BARE_YES.test(opening) || THUMB_UP.test(prose));
  const saysNo = !followsPerson && (BARE_NO.test(opening) || THUMB_DOWN.test(prose));
  const endorses = saysYes || ENDORSES.test(opening);
  const disputes = saysNo || DISPUTES.test(opening);
  if (ADDRESSES.test(opening))
    return endorses && !disputes ? ['endorsed', 'addressed'] : ['addressed'];
  // "Good point, but" takes no clear side.
  if (endorses === disputes || (endorses && RESERVATION.test(opening))) return [];
  return [endorses ? 'endorsed' : 'disputed'];
}

/** Without greetings and questions. */
function openingOf(prose: string): string {
  return wordsOf(prose.slice(0, OPENING_LENGTH).replace(/\n+/g, '. '))
    .replace(/^(?:@\S+[ ,:]+){1,4}/, '')
    .replace(/^(?:thanks|thank you|yes|yeah|yep|ah|oh|ok|okay|hmm)[,.!]+ (?=\w)/, '')
    .replace(/[^.!?]*([.!?]|$)/g, (sentence, end) => (end === '?' ? '' : sentence))
    .trim();
}
