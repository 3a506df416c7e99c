import { alternatives, anyOf, openingWith } from './phrases.js';

// Every pattern reads one sentence in lower case, with its code spans replaced by `code`.

/** Verbs that ask for a change when a clause begins with them. */
const EDIT = alternatives(`add, adjust, align, apply, avoid, bump, cache, call, cap, catch, change,
  check, clamp, clarify, clean up, combine, consider, convert, correct, cover, create, declare,
  define, delete, describe, disable, document, drop, enable, ensure, escape, expose, extract, fix,
  guard, handle, hoist, implement, include, inline, integrate, keep, limit, log, make, mark, mention,
  move, pass, pin, prefer, put, quote, raise, refactor, remove, rename, reorder, rephrase, replace,
  restore, return, reuse, revert, reword, rewrite, sanitize, search, set, simplify, skip, sort,
  specify, split, store, swap, switch, throw, undo, update, use, validate, verify, wrap`);

export const COMMAND = new RegExp(
  String.raw`(?:^(?:\w+ and )?|[,:;(—–] ?| - |\bbut |\bso )(?:(?:also|and|just|maybe|now|perhaps|please|pls|instead|then),? ){0,3}` +
    String.raw`(?:${EDIT} (?!(?:of|is|was|are|looks?|seems?|sense|up the good)\b)\S|(?:don't|do not|never) ${EDIT}\b)`,
);

/** A label such as "nit:" marks a finding, however the sentence goes on. */
export const LABELLED =
  /^\W{0,8}(?:(?:small|tiny|minor) )?(?:nit(?:pick)?|suggestion|blocker)\b(?: \([\w -]+\))?\]?: \S/;

export const REQUEST = anyOf(String.raw`
  (?:please|pls|plz) (?:\w+ ){0,2}${EDIT}\b, (?:please|pls|plz) (?!(?:see|note|find|ignore|disregard|excuse|forgive|go|proceed)\b)\w+ \w,
  (?<!(?:where|when|who|how) )(?:can|could|would|should|shall)(?:n't)? (?:we|you|this|it|these|that|there)\b,
  should(?:n't| not)?\b(?! (?:be (?:fine|ok|okay|good|safe|enough|ready|fixed now)|work|do it)|\s?(?:we|i)\b),
  must\b, ought to, ha(?:s|ve) to be, (?:we|you)(?:'ll|'d| will| would)? (?:also |still )?have to,
  (?<!(?:no|if|as|when|not|n't|\bi|\bi \w+) )need(?:s|ed)? (?:to|an?|some|more|\w+ing|(?:\w+ )?(?:tests?|docs?|code))\b,
  (?:n't|not|no) need\b, let'?s (?:\w+ )?(?:${EDIT}|not|be)\b, (?:we|you) (?:can|could|may|might) (?:\w+ ){0,2}${EDIT}\b,
  (?<!\bi )(?:could|can) (?:\w+ )?(?:be (?:\w+ed|made|split|simpler)|${EDIT})\b, (?:may|might|probably|'ll|will) want to,
  i(?:'d| would)? (?:\w+ )?(?:rather|prefer|suggest|recommend|propose)\b, i(?:'d| would) (?:\w+ )?(?:${EDIT}|like|expect)\b,
  (?:would|'d|might|may|will) (?:\w+ )?be (?:\w+ )?(?:better|nice|nicer|good|great|cleaner|clearer|simpler|safer|helpful|useful|preferable),
  (?:would|might|could|may) (?:\w+ )?make (?:more )?sense, (?:better|best) to, worth \w+ing, is it possible to,
  (?:how|what) about, why not\b, any reason\b, would (?:read|look|work|fit) better, plan to ${EDIT} an?\b, mind \w+ing,
  i (?:want|need|'d like) you to, ^suggest\b, make sure, don't forget, rather than, nit(?:pick)?:, ^nit\b, suggestion:, instead\b, s/\S+/`);

export const DEFECT = anyOf(String.raw`
  (?:the|a|one|another) (?:\w+ )?(?:problem|issue|trouble|risk|downside) (?:\w+ ){0,2}is that,
  (?:is|are|seems?|looks?|'s|be) (?:\w+ ){0,3}(?:wrong|incorrect|broken|odd|weird|strange|confusing|misleading|unclear|unsafe|unused|unnecessary|redundant|missing|outdated|stale|inconsistent|premature|unfinished|incomplete|invalid|duplicated|a bug|a problem|too \w+)\b,
  (?:n't|not|never|no longer) (?:\w+ )?(?:work|correct|right|compile|build|handle|match|cover|check|validate|close|release|update|clear|safe|valid|account|test(?:ed|s)|called|used|await|reset|enough)\w*,
  break(?:s|ing)\b, (?:will|would|can|could|may|might|'ll) (?:\w+ )?(?:break|fail|crash|throw|panic|hang|leak|cause|lose|overflow|block|never),
  crash, fails\b, throws\b, panics\b, hangs\b, leak, regress, deadlock, race condition, data race,
  segfault, typo, off.by.one, vulnerab, injection, (?<!\bi )(?:miss(?:ing|ed|es)\b|forg[eo]t), lacks\b, we lose, has to \w+, wrong\b,
  incorrect, (?:is|'s|are) no (?!need|problem|issue|rush|hurry|objection)\w+, bug\b, unnecessary,
  (?:get|got|getting|see|seeing) (?:\w+ ){0,2}(?:[45]\d\d\b|error|warning|message|exception|failure|issues), nack\b,
  (?:not|n't) (?:sure|convinced|think|see) (?:if|that|this|we|it|why|how), silently, hard.?coded,
  (?:i'm|i am) (?:\w+ )?(?:worried|concerned), my (?:\w+ )?concern, los(?:es|ing)\b, duplicates (?:what|the), still (?:\w+ )?(?:describes|says|uses|refers|points|mentions|lists|shows),
  by (?:accident|mistake), accidental, stray\b, overlook, (?:not|n't) a (?:big |huge )?fan,
  (?<!\bi )(?:is|are|was|were|gets?|has|have)(?: never| not|n't)(?: being| been)? \w+ed\b, (?:is|are) never \w+, (?:doesn't|don't|does not|do not) (?:close|cover|say|open|show|render|return|support|apply|fix), inverted, backwards(?!.compat), (?:has|have|with) no (?!(?:\w+ )?(?:idea|time|opinion|objection|concern|issue|problem|comment|more))\w+, nothing (?:\w+ )?(?:calls|checks|stops|prevents|uses|reads|handles), (?:can|could) no longer,
  does nothing, has no effect, exposes\b, circular, (?:this|it) introduces an?\b,
  only (?:works?|covers?|handles?|checks?|tests?)\b, invalid\b, unhandled, untested, unbounded, swallow, ignores\b`);

/** Takes the sting out of the words of a defect or a request. */
export const REASSURANCE = anyOf(String.raw`
  (?:not|\w+n't) (?:\w+ )?(?:an? )?(?:\w+ )?(?:bug|problem|issue|concern|regression)\b,
  no (?:\w+ )?(?:issues?|problems?|concerns?|objections?|regressions?|changes? (?:needed|required))\b,
  (?:bot|copilot|ai)(?:'s)? (?:\w+ )?(?:is|was) (?:wrong|incorrect|mistaken),
  nothing (?:\w+ )?(?:wrong|blocking|missing|to add), false positive, (?:it|that|this)(?:'s| is) (?:fine|ok|okay|intended|intentional|expected)\b(?! to),
  (?:thanks?|thank you|thx) for, (?:like|love|appreciate) (?:that|how) you, wrong (?:pr|tab|window|button), known flake, no more (?:\w+ )?(?:crash|error|fail|leak|flak|warning), (?:n't|not) (?:have|find) any (?:\w+ )?(?:concerns?|objections?|bugs?|issues?|problems?), (?:is|are) (?:there|fixed|gone|covered) now, (?:good|nice|great) (?:catch|find|fix|work|job), (?:not|un) ?related to (?:this|the|your),
  (?:n't|not) see any, moot\b, should (?:\w+ )?(?:fix|solve|help), glad\b, no longer (?:crash|fail|leak|throw|hang), (?:this|that|it) (?:fixes|solves|resolves), works? (?:as expected|for me|fine|well|now)`);

/** The running of a pull request, as against what it changes. */
export const PROCESS = anyOf(String.raw`
  (?<!squash and |(?:before|prior to) (?:we |you |this is |this can be |it can be )?)merg(?:e|ed|ing)\b(?! (?:these|the two|them|both|\w+ into)),
  clos(?:e|ed|ing) (?:this|it|as|due|in favou?r|for now|the pr), re-?open, rebas, force.push, cla\b, sign.?off,
  (?:take|have|taking) (?:a|another) look(?! at the err), ptal\b, let (?:me|us) know, feel free, ping\b, cc\b,
  re-?run, re-?trigger, try again, get started, reviews?\b(?! comments?), reviewers?\b, reviewing, approv,
  release date, next release, (?:your|own) fork, (?:new|multiple|future|most) prs?\b, draft\b,
  follow.?up, (?:separate|another|later) (?:\S+ )?prs?\b, (?:not|n't) block, revisit, any (?:update|news|progress)`);

export const STATUS = openingWith(`
  (?:(?:ok|okay|yes|yep|sure|thanks|now|all|both|also),? ){0,2}(?:done|fixed|addressed|resolved|updated|added|removed|changed|renamed|reverted|moved|applied|implemented|pushed|rebased|tested|verified|confirmed|acknowledged|noted|ack|will do|on it|filed|opened|tracked),
  (?:this|that|it|these|all)(?:'s| is| was| are| were| ha(?:s|ve) been| should be) (?:now |already |all )?(?:done|fixed|addressed|resolved),
  (?:i|we)(?:'ve| have)? (?:just |now |also |already )?(?:fixed|addressed|updated|added|removed|changed|pushed|implemented|opened|filed|applied|reverted),
  i(?:'ll| will|'m going to), gonna, 已修复, note (?:for|to) (?:other |future )?(?:reviewers|readers|self|myself)`);

export const COURTESY = openingWith(String.raw`
  (?:(?:very|really|super|so|oh|ah|ok|okay|wow|this is|that's|this|overall|all|otherwise|code|changes?|everything),? ){0,3}(?:lgtm|sgtm|nice|neat|great|cool|awesome|excellent|perfect|beautiful|clever|elegant|lovely|brilliant|good|well done|much (?:better|cleaner|nicer|clearer)|looks? (?:\w+ )?(?:good|great|fine|right|correct|ok|reasonable|solid|clean)|seems? (?:fine|good|ok|reasonable)|makes sense|sounds good|fair enough),
  thanks?, thank you, thx, ty, kudos, til, (?:i )?(?:really )?(?:love|like|appreciate) (?:it|this|that|the|how),
  (?:concept |approach |code review |tested |re-?|ut|cr|t)?ack, ship it, approved, approving, praise,
  (?:\S+ ){0,14}(?:makes sense|(?:looks|reads) (?:good|fine|great))(?: to me)?\W*$, .*[,;] (?:nice|neat|great|thanks)\W*$, fyi\W*$, (?:\S+ ){1,5}is (?:very|really|super|so) (?:nice|valuable|helpful|useful|clean|clear|neat)\W*$, ok, okay, (?:ah,? |oh,? )?i see, got it, understood, sorry, hi, hello, hey, never ?mind, nvm, heart, lol, haha`);

export const AGREEMENT =
  /^\W{0,8}(?:\+1|(?:i )?(?:\w+ )?agreed?|yes|yeah|yep|yup|right|true|indeed|exactly|correct|seconded|(?:good|nice|great|fair|valid) (?:catch|point|call|find|spot)|(?:this|that)(?:'s| is) (?:a )?(?:right|correct|valid|real|legit|true)|(?:the )?\S+(?:'s| is) (?:right|correct))(?![\w-])/;

/** Asks in order to learn, and hints at no fault. */
export const CURIOSITY = anyOf(String.raw`
  curious, curiosity, (?:my|own) (?:understanding|education|edification|information|benefit), just (?:asking|wondering|a question|trying to understand),
  what (?:does|do|did) .{1,60} (?:do|mean|stand for|refer to|represent|control|return)\b, what(?:'s| is| are) .{0,60}\b(?:for|purpose)\b,
  how (?:does|do|did|is|are|long|often|many)\b, where (?:does|do|is|are|can)\b, when (?:does|do|is|are|will)\b, who\b, which \w+ (?:is|does|do)\b,
  (?:can|could|would) you (?:\w+ )?(?:explain|tell me|remind me|walk me|help me understand|point me), why did you (?:choose|pick|go with|decide)`);

/** A question that hints at a fault. */
export const CHALLENGE = anyOf(String.raw`
  (?:is|are|does|do|wo|would|should|could|ca|did|have|has)n't (?:this|that|it|we|these|there|the|you|code),
  (?:really|still|actually|even) (?:need|necessary|required|used|true|want), (?:needed|necessary|intended|intentional|expected|safe|correct|right(?! \w+ (?:to|for)))\b,
  do we (?:\w+ )?(?:need|want), are (?:we|you) sure, what (?:happens )?(?:if|when), why (?:not|do we need|(?:is|are|do|does)n't), why .{1,60} not\b`);

/** Chinese and Japanese have no word breaks for the patterns above to hold on to. */
export const UNSPACED_REQUEST =
  /请(?!看)|需要|应该|应当|建议|最好|不要|要改|要处理|缺少|错误|不对|ください|べき|必要/;

/** A statement that something is not so is more often a complaint than one that it is. */
export const NEGATION = /n't\b|\b(?:not|never|cannot|no longer|without)\b/i;

/** The writer speaks of themselves, other than to give an opinion. */
export const OF_SELF =
  /\b(?:i|(?<!\bon )my|(?<!\bfor )me)\b(?!'d|(?: \w+)? (?:think|guess|believe|suspect|wonder|would|prefer|find|noticed?|see|get)\b)/;
