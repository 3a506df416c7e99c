import { anyOf, openingWith, regex } from './phrases.js';

// Every pattern reads one sentence in lower case, with its code spans replaced by `code`.

/** A label such as "nit:" marks a finding, however the sentence goes on. */
export const LABELLED =
  /^\W{0,8}(?:(?:small|tiny|minor) )?(?:nit(?:pick)?|suggestion|blocker)\b(?: \([\w -]+\))?\]?: \S/;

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
  instead of, rather than, does nothing, has no effect, exposes\b, circular, (?:this|it) introduces an?\b,
  only (?:works?|covers?|handles?|checks?|tests?)\b, invalid\b, unhandled, untested, unbounded, swallow, ignores\b`);

/** Takes the sting out of the words of a defect or a request. */
export const REASSURANCE = anyOf(String.raw`
  (?:not|\w+n't) (?:\w+ )?(?:an? )?(?:\w+ )?(?:bug|problem|issue|concern|regression)\b,
  no (?:\w+ )?(?:issues?|problems?|concerns?|objections?|regressions?|changes? (?:needed|required))\b,
  (?:bot|copilot|ai)(?:'s)? (?:\w+ )?(?:is|was) (?:wrong|incorrect|mistaken),
  nothing (?:\w+ )?(?:wrong|blocking|missing|to add), false positive, (?:it|that|this)(?:'s| is) (?:fine|ok|okay|intended|intentional|expected)\b(?! to),
  (?:thanks?|thank you|thx) for, (?:like|love|appreciate) (?:that|how) you, wrong (?:pr|tab|window|button), known flake, no more (?:\w+ )?(?:crash|error|fail|leak|flak|warning), (?:n't|not) (?:have|find) any (?:\w+ )?(?:concerns?|objections?|bugs?|issues?|problems?), (?:is|are) (?:there|fixed|gone|covered) now, (?:good|nice|great) (?:catch|find|fix|work|job), (?:not|un) ?related to (?:this|the|your),
  (?:n't|not) see any, moot\b, should (?:\w+ )?(?:fix|solve|help)\b, glad\b, no longer (?:crash|fail|leak|throw|hang), (?:this|that|it) (?:fixes|solves|resolves), works? (?:as expected|for me|fine|well|now)`);

/** The running of a pull request, as against what it changes. */
export const PROCESS = anyOf(String.raw`
  (?<!squash and |(?:before|prior to) (?:we |you |this is |this can be |it can be )?)merg(?:e|ed|ing)\b(?! (?:these|the two|them|both|\w+ into)),
  clos(?:e|ed|ing) (?:this|it|as|due|in favou?r|for now|the pr), re-?open, rebas, force.push, cla\b, sign.?off,
  (?:take|have|taking) (?:a|another) look(?! at the err), ptal\b, let (?:me|us) know, feel free, ping\b, cc\b,
  re-?run, re-?trigger, try again, get started, reviews?\b(?! comments?), reviewers?\b, reviewing, approv,
  release date, next release, (?:your|own) fork, (?:new|multiple|future|most) prs?\b, draft\b,
  follow.?up, (?:separate|another|later) (?:\S+ )?prs?\b, (?:not|n't) block, revisit`);

const THE_CHANGE = /(?:this|it)(?: (?:one|feature|fix|change|pr))?/;
const DELIVERED = /(?:be |get )?(?:merged?|released?|land(?:ed)?|ship(?:ped)?)/;
/** A few words that ask for nothing more, up to the end of the clause. */
const NO_MORE = /(?: (?!(?:to|but|with|without|only|if)\b)[\w.']+){0,4}\W*$/;

/** A wish for the pull request as it is, which asks nothing of its author. */
export const CHEER = anyOf([
  {
    pattern: regex`(?:i|we|our \w+|my \w+) (?:\w+ )?(?:needs?|wants?) ${THE_CHANGE}(?! (?:\w+ed|back|\w+able)\b)(?= (?:in|for|at|too|as|so|\w+ly)\b|\W*$)${NO_MORE}`,
    matches: ['Nice, we need this', 'We really need this in prod'],
    rejects: ['We need this to handle null', 'We need this documented', 'We need this check'],
  },
  {
    pattern:
      /(?:can't wait|looking forward|(?:i'm|we're|am|are|also) waiting) (?:for|to|on)\b[^,]*$/,
    matches: ["Can't wait for this", 'Looking forward to it'],
  },
  {
    pattern: regex`^${THE_CHANGE} (?:would|will) (?:\w+ly )?(?:help|unblock) (?:us|me|a lot)${NO_MORE}`,
    matches: ['This would help us a lot'],
    rejects: ['It would help to log the id'],
  },
  {
    pattern: regex`any (?:updates?|news|progress|eta)(?: (?:on|for) ${THE_CHANGE}| here)?\W*$`,
    matches: ['Any update on this?'],
    rejects: ['Any update on the failing test?'],
  },
  {
    pattern: regex`(?:please|(?:when )?(?:will|can|could) (?:we|you|someone|${THE_CHANGE}))(?: please)? ${DELIVERED}(?: ${THE_CHANGE})?(?: soon| now)?\W*$`,
    matches: ['Please merge', 'When will this be released?'],
    rejects: ['Please merge the two loops', 'Please merge main'],
  },
]);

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

/** A statement that something is not so is more often a complaint than one that it is. */
export const NEGATION = /n't\b|\b(?:not|never|cannot|no longer|without)\b/i;

/** The writer speaks of themselves, other than to give an opinion. */
export const OF_SELF =
  /\b(?:i|(?<!\bon )my|(?<!\bfor )me)\b(?!'d|(?: \w+)? (?:think|guess|believe|suspect|wonder|would|prefer|find|noticed?|see|get)\b)/;
