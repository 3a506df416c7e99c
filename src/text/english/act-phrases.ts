import { anyOf, anyWordOf, anywhere, oneOf, openingWith, regex } from './phrases.js';

// Every list reads one clause, as `plainOf` gives it.

/** A label such as "nit:" marks a finding, however the sentence goes on. */
export const LABELLED = anywhere([
  {
    pattern:
      /^\W{0,8}(?:(?:small|tiny|minor) )?(?:nit(?:pick)?|suggestion|blocker)\b(?: \([\w -]+\))?\]?: \S/,
    matches: ['Small nit: spacing', 'suggestion (style): a map'],
    rejects: ['Suggestions are welcome'],
  },
]);

const FAULTY = oneOf(String.raw`wrong incorrect broken odd weird strange confusing misleading
  unclear unsafe unused unnecessary redundant missing outdated stale inconsistent premature
  unfinished incomplete invalid duplicated a.bug a.problem too.\w+`);
const EXPECTED = oneOf(`work correct right compile build handle match cover check
  validate close release update clear safe valid account tested tests called used await reset
  enough`);

export const DEFECT = anyOf([
  {
    pattern:
      /(?:the|a|one|another) (?:\w+ )?(?:problem|issue|trouble|risk|downside) (?:\w+ ){0,2}is that/,
    matches: ['The problem is that it blocks'],
  },
  {
    pattern: regex`(?:is|are|seems?|looks?|'s|be) (?:\w+ ){0,3}${FAULTY}\b`,
    matches: ['The name looks odd'],
  },
  {
    pattern: regex`(?:n't|not|never|no longer) (?:\w+ )?${EXPECTED}\w*`,
    matches: ['It does not compile'],
  },
  { pattern: /break(?:s|ing)\b/, matches: ['This breaks the export'] },
  {
    pattern:
      /(?:will|would|can|could|may|might|'ll) (?:\w+ )?(?:break|fail|crash|throw|panic|hang|leak|cause|lose|overflow|block|never)/,
    matches: ['It might overflow'],
  },
  {
    pattern: /crash|fails\b|throws\b|panics\b|hangs\b|leak|regress|deadlock/,
    matches: ['It panics on start'],
  },
  {
    pattern: /race condition|data race|segfault|typo|off.by.one|vulnerab|injection/,
    matches: ['There is a data race'],
  },
  {
    pattern:
      /(?<!\bi )(?:miss(?:ing|ed|es)\b|forg[eo]t)|lacks\b|we lose|has to \w+|wrong\b|incorrect/,
    matches: ['The lock is missing', 'Wrong flag'],
    rejects: ['I missed that'],
  },
  {
    pattern: /(?:is|'s|are) no (?!need|problem|issue|rush|hurry|objection)\w+|bug\b|unnecessary/,
    matches: ['There is no limit', 'Unnecessary copy'],
    rejects: ['There is no rush'],
  },
  {
    pattern:
      /(?:get|got|getting|see|seeing) (?:\w+ ){0,2}(?:[45]\d\d\b|error|warning|message|exception|failure|issues)/,
    matches: ['I get a 500'],
  },
  {
    pattern: /nack\b|(?:not|n't) (?:sure|convinced|think|see) (?:if|that|this|we|it|why|how)/,
    matches: ['NACK', 'Not sure that this holds'],
  },
  {
    pattern: /silently|hard.?coded|(?:i'm|i am) (?:\w+ )?(?:worried|concerned)/,
    matches: ['It silently retries'],
  },
  {
    pattern: /my (?:\w+ )?concern|los(?:es|ing)\b|duplicates (?:what|the)/,
    matches: ['My main concern is size'],
  },
  {
    pattern: /still (?:\w+ )?(?:describes|says|uses|refers|points|mentions|lists|shows)/,
    matches: ['The readme still says v1'],
  },
  {
    pattern: /by (?:accident|mistake)|accidental|stray\b|overlook|(?:not|n't) a (?:big |huge )?fan/,
    matches: ['A stray comma', 'Not a big fan'],
  },
  {
    pattern:
      /(?<!\bi )(?:is|are|was|were|gets?|has|have)(?: never| not|n't)(?: being| been)? \w+ed\b/,
    matches: ["The file isn't flushed"],
  },
  { pattern: /(?:is|are) never \w+/, matches: ['It is never read'] },
  {
    pattern:
      /(?:doesn't|don't|does not|do not) (?:close|cover|say|open|show|render|return|support|apply|fix)/,
    matches: ["It doesn't render"],
  },
  {
    pattern: /inverted|backwards(?!.compat)/,
    matches: ['The test is inverted'],
    rejects: ['It is backwards compatible'],
  },
  {
    pattern:
      /(?:has|have|with) no (?!(?:\w+ )?(?:idea|time\b|opinion|objection|concern|issue|problem|comment|more))\w+/,
    matches: ['It has no timeout'],
    rejects: ['I have no idea'],
  },
  {
    pattern: /nothing (?:\w+ )?(?:calls|checks|stops|prevents|uses|reads|handles)/,
    matches: ['Nothing calls it'],
  },
  {
    pattern: /(?:can|could) no longer|instead of|rather than|does nothing|has no effect/,
    matches: ['It calls save instead of load'],
  },
  { pattern: /exposes\b|circular|(?:this|it) introduces an?\b/, matches: ['It exposes the key'] },
  {
    pattern: /only (?:works?|covers?|handles?|checks?|tests?)\b|invalid\b|unhandled/,
    matches: ['It only works on Linux'],
  },
  { pattern: /untested|unbounded|swallow|ignores\b/, matches: ['The queue grows unbounded'] },
]);

/** Takes the sting out of the words of a defect or a request. */
export const REASSURANCE = anyOf([
  {
    pattern: /(?:not|\w+n't) (?:\w+ )?(?:an? )?(?:\w+ )?(?:bug|problem|issue|concern|regression)\b/,
    matches: ['Not a real problem'],
  },
  {
    pattern:
      /no (?:\w+ )?(?:issues?|problems?|concerns?|objections?|regressions?|changes? (?:needed|required))\b/,
    matches: ['No issues from me'],
  },
  {
    pattern: /(?:bot|copilot|ai)(?:'s)? (?:\w+ )?(?:is|was) (?:wrong|incorrect|mistaken)/,
    matches: ["The bot's advice is wrong"],
  },
  {
    pattern: /nothing (?:\w+ )?(?:wrong|blocking|missing|to add)|false positive/,
    matches: ['Nothing blocking'],
  },
  {
    pattern: /(?:it|that|this)(?:'s| is) (?:fine|ok|okay|intended|intentional|expected)\b(?! to)/,
    matches: ['That is intended'],
    rejects: ['It is expected to throw'],
  },
  {
    pattern: /(?:thanks?|thank you|thx) for|(?:like|love|appreciate) (?:that|how) you/,
    matches: ['Thanks for fixing the leak'],
  },
  {
    pattern:
      /wrong (?:pr|tab|window|button)|known flake|no more (?:\w+ )?(?:crash|error|fail|leak|flak|warning)/,
    matches: ['Sorry, wrong PR', 'No more crashes'],
  },
  {
    pattern:
      /(?:n't|not) (?:have|find) any (?:\w+ )?(?:concerns?|objections?|bugs?|issues?|problems?)/,
    matches: ["I didn't find any bugs"],
  },
  {
    pattern:
      /(?:is|are) (?:there|fixed|gone|covered) now|(?:good|nice|great) (?:catch|find|fix|work|job)/,
    matches: ['The leak is gone now', 'Good catch'],
  },
  {
    pattern: /(?:not|un) ?related to (?:this|the|your)|(?:n't|not) see any|moot\b/,
    matches: ['Unrelated to this change'],
  },
  {
    pattern: /should (?:\w+ )?(?:fix|solve|help)\b|glad\b|no longer (?:crash|fail|leak|throw|hang)/,
    matches: ['This should help', 'It no longer crashes'],
    rejects: ['This should be fixed'],
  },
  {
    pattern:
      /(?:this|that|it) (?:fixes|solves|resolves)|works? (?:as expected|for me|fine|well|now)/,
    matches: ['This fixes the leak', 'Works for me'],
  },
]);

/** The running of a pull request, as against what it changes. */
export const PROCESS = anyOf([
  {
    pattern:
      /(?<!squash and |(?:before|prior to) (?:we |you |this is |this can be |it can be )?)merg(?:e|ed|ing)\b(?! (?:these|the two|them|both|\w+ into))/,
    matches: ['Shall we merge?'],
    rejects: ['Fix it before merging', 'Merge the two loops'],
  },
  {
    pattern: /clos(?:e|ed|ing) (?:this|it|as|due|in favou?r|for now|the pr)|re-?open/,
    matches: ['Closing in favour of the other'],
  },
  {
    pattern:
      /rebas|force.push|cla\b|sign.?off|(?:take|have|taking) (?:a|another) look(?! at the err)|ptal\b/,
    matches: ['Please rebase', 'Take another look'],
  },
  {
    pattern: /let (?:me|us) know|feel free|ping\b|cc\b|re-?run|re-?trigger|try again/,
    matches: ['Let me know'],
  },
  {
    pattern: /get started|reviews?\b(?! comments?)|reviewers?\b|reviewing|approv/,
    matches: ['Who can review?'],
  },
  {
    pattern:
      /release date|next release|(?:your|own) fork|(?:new|multiple|future|most) prs?\b|draft\b|follow.?up/,
    matches: ['It waits for the next release', 'Leave it for a follow-up'],
  },
  {
    pattern: /(?:separate|another|later) (?:\S+ )?prs?\b|(?:not|n't) block|revisit/,
    matches: ['In a separate PR'],
  },
]);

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

const LEAD_IN = oneOf(`very really super so oh ah ok okay wow this.is that's this
  overall all otherwise code changes? everything`);
const KIND_WORD = oneOf(`lgtm sgtm nice neat great cool awesome excellent perfect
  beautiful clever elegant lovely brilliant good well.done makes.sense sounds.good fair.enough`);
const FINE = oneOf('good great fine right correct ok reasonable solid clean');

export const COURTESY = openingWith([
  { pattern: regex`(?:${LEAD_IN},? ){0,3}${KIND_WORD}`, matches: ['Very nice'] },
  {
    pattern: regex`(?:${LEAD_IN},? ){0,3}(?:much (?:better|cleaner|nicer|clearer)|(?:looks? (?:\w+ )?|seems? )${FINE})`,
    matches: ['Overall looks good'],
    rejects: ['Seems odd'],
  },
  { pattern: /thanks?|thank you|thx|ty|kudos|til/, matches: ['Thanks'] },
  {
    pattern: /(?:i )?(?:really )?(?:love|like|appreciate) (?:it|this|that|the|how)/,
    matches: ['I really like this'],
  },
  {
    pattern:
      /(?:concept |approach |code review |tested |re-?|ut|cr|t)?ack|ship it|approved|approving|praise/,
    matches: ['Concept ACK', 'Approved'],
  },
  {
    pattern: /(?:\S+ ){0,14}(?:makes sense|(?:looks|reads) (?:good|fine|great))(?: to me)?\W*$/,
    matches: ['The new layout makes sense to me'],
  },
  { pattern: /.*[,;] (?:nice|neat|great|thanks)\W*$|fyi\W*$/, matches: ['Shorter too, nice!'] },
  {
    pattern:
      /(?:\S+ ){1,5}is (?:very|really|super|so) (?:nice|valuable|helpful|useful|clean|clear|neat)\W*$/,
    matches: ['The diagram is very helpful'],
  },
  {
    pattern:
      /ok|okay|(?:ah,? |oh,? )?i see|got it|understood|sorry|hi|hello|hey|never ?mind|nvm|heart|lol|haha/,
    matches: ['Ah, I see', 'Never mind'],
  },
]);

export const AGREEMENT = openingWith([
  {
    pattern:
      /\+1|(?:i )?(?:\w+ )?agreed?|yes|yeah|yep|yup|right|true|indeed|exactly|correct|seconded/,
    matches: ['+1', 'I fully agree'],
    rejects: ['Right-align it'],
  },
  {
    pattern: /(?:good|nice|great|fair|valid) (?:catch|point|call|find|spot)/,
    matches: ['Fair point'],
  },
  {
    pattern:
      /(?:this|that)(?:'s| is) (?:a )?(?:valid|real|legit|true)|(?:the )?\S+(?:'s| is) (?:right|correct)/,
    matches: ['That is a real one', 'The bot is right'],
  },
]);

/** Asks in order to learn, and hints at no fault. */
export const CURIOSITY = anyOf([
  {
    pattern:
      /curious|curiosity|(?:my|own) (?:understanding|education|edification|information|benefit)/,
    matches: ['Just curious', 'For my own understanding'],
  },
  {
    pattern: /just (?:asking|wondering|a question|trying to understand)/,
    matches: ['Just wondering'],
  },
  {
    pattern:
      /what (?:does|do|did) .{1,60} (?:do|mean|stand for|refer to|represent|control|return)\b/,
    matches: ['What does this flag do?'],
  },
  {
    pattern:
      /what(?:'s| is| are) .{0,60}\b(?:for|purpose)\b|how (?:does|do|did|is|are|long|often|many)\b/,
    matches: ['What is this for?', 'How long does it take?'],
  },
  {
    pattern:
      /where (?:does|do|is|are|can)\b|when (?:does|do|is|are|will)\b|who\b|which \w+ (?:is|does|do)\b/,
    matches: ['Where is it set?', 'Which job does this?'],
  },
  {
    pattern:
      /(?:can|could|would) you (?:\w+ )?(?:explain|tell me|remind me|walk me|help me understand|point me)/,
    matches: ['Could you explain this?'],
  },
  { pattern: /why did you (?:choose|pick|go with|decide)/, matches: ['Why did you pick a list?'] },
]);

/** A question that hints at a fault. */
export const CHALLENGE = anyOf([
  {
    pattern:
      /(?:is|are|does|do|wo|would|should|could|ca|did|have|has)n't (?:this|that|it|we|these|there|the|you|code)/,
    matches: ["Isn't this a breaking change?"],
  },
  {
    pattern: /(?:really|still|actually|even) (?:need|necessary|required|used|true|want)/,
    matches: ['Is it still used?'],
  },
  {
    pattern:
      /(?:needed|necessary|intended|intentional|expected|safe|correct|right(?! \w+ (?:to|for)))\b/,
    matches: ['Is this safe?'],
    rejects: ['Is it the right place to ask?'],
  },
  { pattern: /do we (?:\w+ )?(?:need|want)|are (?:we|you) sure/, matches: ['Do we want this?'] },
  {
    pattern:
      /what (?:happens )?(?:if|when)|why (?:not|do we need|(?:is|are|do|does)n't)|why .{1,60} not\b/,
    matches: ['What if it is empty?', 'Why is it not cached?'],
  },
]);

/** A statement that something is not so is more often a complaint than one that it is. */
export const NEGATION = anyWordOf([
  { pattern: /\w+n't|not|never|cannot|no longer|without/, matches: ["It doesn't retry"] },
]);

/** The writer speaks of themselves, other than to give an opinion. */
export const OF_SELF = anyWordOf([
  {
    pattern:
      /(?:i|(?<!\bon )my|(?<!\bfor )me)(?!'d|(?: \w+)? (?:think|guess|believe|suspect|wonder|would|prefer|find|noticed?|see|get)\b)/,
    matches: ['I was away'],
    rejects: ['I think it leaks', 'It hangs for me'],
  },
]);
