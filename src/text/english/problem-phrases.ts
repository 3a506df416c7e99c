import { regex } from './phrases.js';

// The ways in which reviewers name each sort of problem: by its cause, its symptom or its remedy.
// A name reads after "both speak of".
// A noun that only says what the code is about, such as "lock" or "password", belongs to a broad
// kind, since two different faults in one piece of code share it.

const NOT = /(?:never|not|n't|no longer|nothing(?: ever)?) (?:be |being |gets? |properly )?/;
/** A few words of the same sentence. */
const SOON = /(?:[\w'.()-]{1,40} ){0,6}/;
const SECRET = /(?:secret|credential|password|token|api.key|private.key|access.key)s?\b/;
const DOCS = /(?:docstring|javadoc|jsdoc|documentation|doc|comment|readme|changelog|example)s?\b/;

export const CORRECTNESS = {
  'a race': [
    {
      pattern: /rac(?:es?|y|ing)\b|concurren|(?:thread|goroutine).?safe/,
      matches: ['This is not thread-safe'],
    },
    {
      pattern: /(?:un)?synchroni[sz]|simultaneous|toctou|interleav|at the same time|lost updates?/,
      matches: ['Both write at the same time', 'A lost update'],
    },
    {
      pattern:
        /(?:two|multiple|several|another|other) (?:\w+ )?(?:thread|goroutine|worker|process|request|writer)\w* (?:can|could|may|might)/,
      matches: ['Two workers can claim it'],
    },
    {
      pattern:
        /(?:without|needs?|take|taking|hold|holding|under|outside|use|add) (?:\w+ ){0,2}(?:lock|mutex)\b/,
      matches: ['It reads without the lock'],
    },
  ],
  'a deadlock': [
    { pattern: /deadlock|lock order|block (?:on )?each other/, matches: ['This can deadlock'] },
  ],
  'a partial write': [
    {
      pattern: /(?:non-?)?atomic|transaction(?:al|s)?\b|roll(?:ed|s)? ?back/,
      matches: ['The write is not atomic'],
    },
    {
      pattern: /half.(?:written|applied|done)|partial(?:ly)? (?:writ|updat|appli|commit)/,
      matches: ['A half-written file'],
    },
  ],
  'a null value': [
    {
      pattern:
        /null(?!.?column)|nil\b|none(?:type)?\b(?! of)|undefined|npe\b|dereferenc|optional chaining/,
      matches: ['It may be null', 'Use optional chaining'],
      rejects: ['None of them'],
    },
    {
      pattern: regex`(?:crash|throw|panic|blow)\w* (?:\w+ ){0,2}(?:if|when|for) ${SOON}(?:no|missing|absent|unset|without)\b`,
      matches: ['It throws if the user has no address'],
    },
  ],
  'an empty input': [
    {
      pattern:
        /(?:is|are|'s|be) empty|empty (?:list|array|slice|string|input|collection|set|result|file)/,
      matches: ['The list may be empty', 'With an empty array'],
    },
    {
      pattern: /(?:there are|with) no (?:items|elements|rows|entries|results)/,
      matches: ['If there are no rows'],
    },
  ],
  'inverted logic': [
    {
      pattern:
        /invert|revers|backwards\b(?!.compat)|opposite|flipped|swapped|negated|wrong way|other way a?round/,
      matches: ['The test is inverted', 'The other way round'],
      rejects: ['For backwards compatibility'],
    },
  ],
  'a build error': [
    {
      pattern: /compil(?:e|ation|er)[ -](?:time )?(?:error|fail)|syntax error/,
      matches: ['A compile error'],
    },
    { pattern: /(?:won't|not|n't|fails? to) (?:compile|build)/, matches: ["It won't build"] },
  ],
  'a leak': [
    {
      pattern: regex`leak(?!\w* ${SOON}(?:${SECRET}|logs?\b|pii|sensitive))`,
      matches: ['It leaks a socket'],
      rejects: ['It leaks the token'],
    },
    {
      pattern: regex`${NOT}(?:clos|free|releas|dispos|unlock|unsubscrib|cancell?)(?:e|ed|es|d|s)?\b`,
      matches: ['It is never closed'],
    },
    {
      pattern: /never (?:removed|cleared|exits?)|clean(?:ed|s)?.?up\b/,
      matches: ['Nothing cleans up'],
    },
    {
      pattern: /(?:stays?|left|remains?|leaves? \w+ \w+) (?:open|held|locked|running)/,
      matches: ['The file stays open'],
    },
    {
      pattern: /defer\b|finally block|try.finally|try.with.resources|context manager/,
      matches: ['Use a finally block'],
    },
    {
      pattern: /(?:close|release|unlock|dispose) (?:it|the|this)\b|orphan/,
      matches: ['Release it first'],
    },
  ],
  'freed memory': [
    {
      pattern: /double.free|use.after.free|dangling|free\w* (?:\w+ )?twice/,
      matches: ['A use-after-free'],
    },
  ],
  'memory use': [
    {
      pattern: regex`evict|${NOT}pruned|grows? (?:without|forever|unbounded|indefinitely)`,
      matches: ['The map grows forever'],
    },
    {
      pattern: /unbounded (?:growth|memory|cache|map|queue)|oom\b|out of memory/,
      matches: ['It runs out of memory'],
    },
    {
      pattern: /(?:all in|into|exhausts?) memory|memory (?:use|usage|growth|consumption)/,
      matches: ['It loads the file into memory'],
    },
    { pattern: /stream (?:it|them|the|this)|gigabytes/, matches: ['Stream it'] },
  ],
  'a missing await': [
    {
      pattern: /(?:un)?await|fire.and.forget|floating promise|unhandled (?:promise )?rejection/,
      matches: ['It is not awaited', 'An unhandled rejection'],
    },
    {
      pattern: /async (?:callback|function)s? (?:in|inside|with)/,
      matches: ['An async callback inside forEach'],
    },
  ],
  'an unhandled error': [
    {
      pattern: regex`(?:error|exception).handling|unhandled|try.?catch|try.except|uncaught|${NOT}caught|in a try\b`,
      matches: ['No error handling', 'It is never caught'],
    },
    {
      pattern:
        /(?:handl|catch)\w* (?:the |this |any )?(?:error|exception|failure)|errors? (?:\w+ ){0,4}handled/,
      matches: ['Handle the error', 'The error is not handled'],
    },
  ],
  'a hidden error': [
    { pattern: /swallow|rethrow|re-?raise|empty (?:catch|except)/, matches: ['An empty catch'] },
    {
      pattern: /fail(?:s|ing)? (?:silently|loudly)|silent(?:ly)? fail/,
      matches: ['It fails silently'],
    },
    {
      pattern:
        /(?:ignor|discard|hid|drop|suppress|mask|propagat|check)\w* (?:\w+ ){0,2}(?:err(?:or)?|exception|failure)s?\b(?! message)/,
      matches: ['It ignores the error'],
      rejects: ['Check the error message'],
    },
    {
      pattern: regex`err(?:or)?s? ${SOON}(?:ignored|discarded|dropped|(?:un)?checked|lost)`,
      matches: ['The error from close is dropped'],
    },
    {
      pattern: /(?:bare|broad|generic|blanket) (?:catch|except)|catch(?:es|ing)? (?:all|every)/,
      matches: ['A bare except', 'It catches everything'],
    },
  ],
  bounds: [
    {
      pattern: /off.by.one|out.of.(?:bounds|range)|boundary|bounds.check|index.?error/,
      matches: ['Off by one'],
    },
    {
      pattern: /(?:past|beyond) the end|one (?:\w+ )?(?:early|short|too (?:many|few|far))/,
      matches: ['It stops one short'],
    },
    {
      pattern:
        /(?:last|final) (?:element|item|entry|row|page|batch|chunk|character|byte|iteration)/,
      matches: ['It skips the last page'],
    },
  ],
  overflow: [{ pattern: /overflow|underflow|wraps? around/, matches: ['The sum overflows'] }],
  'division by zero': [
    {
      pattern: /divi\w+.by.(?:zero|0)|zerodivision|nan\b|(?:divisor|denominator)/,
      matches: ['Division by zero'],
    },
  ],
  backoff: [
    {
      pattern: /back.?off|jitter|(?:delay|wait|sleep) between (?:retries|attempts)/,
      matches: ['Add jitter'],
    },
  ],
  precision: [
    {
      pattern: /rounding|precision|floating.point|floats?\b|truncat|cents\b/,
      matches: ['A rounding error'],
    },
  ],
  'a falsy value': [{ pattern: /false?y|truthy|truthiness/, matches: ['Zero is falsy'] }],
  'letter case': [
    {
      pattern: /case.?(?:in)?sensitiv|lower.?cas|upper.?cas/,
      matches: ['The match is case-sensitive'],
    },
  ],
  'stale data': [
    {
      pattern:
        /stale|invalidat|out.of.sync|(?:serv|return|show|see)\w* (?:the |an )?(?:old|outdated)/,
      matches: ['The cache goes stale', 'It serves the old value'],
    },
    { pattern: regex`${NOT}re(?:fetch|fresh)|dependency array`, matches: ['It never refreshes'] },
  ],
  expiry: [
    {
      pattern: regex`expired|${NOT}expire|no expir|ttl\b|expir\w+ ${SOON}(?:checked|ignored)`,
      matches: ['The token never expires'],
    },
  ],
  'an unstable result': [
    {
      pattern: /(?:non-?)?determinis|unstable|not stable|flak[ey]|unpredictab|intermittent/,
      matches: ['The test is flaky'],
    },
    { pattern: /(?:fail|break)\w* randomly|randomly fail/, matches: ['It fails randomly'] },
  ],
  'an endless wait': [
    {
      pattern: /forever|indefinitely|infinite|endless|hang(?:s|ing)?\b/,
      matches: ['It waits forever'],
    },
    {
      pattern: /never (?:ends|stops|terminates|returns|gives up)/,
      matches: ['The loop never ends'],
    },
    {
      pattern:
        /(?:no|without|add|set|needs?|missing) (?:\w+ ){0,3}(?:timeout|deadline)|no upper (?:bound|limit)/,
      matches: ['There is no timeout', 'No upper bound'],
    },
    {
      pattern: /(?:max(?:imum)?|cap|limit) (?:\w+ ){0,3}(?:attempts|retries)/,
      matches: ['Cap the retries'],
    },
  ],
  'an unknown name': [
    {
      pattern: /non-?existent|(?:not|n't) (?:exist|defined|imported|declared)/,
      matches: ['The helper does not exist'],
    },
    {
      pattern:
        /missing import|(?:name|import|reference)error|undeclared|unresolved (?:import|reference|symbol)/,
      matches: ['A missing import', 'An unresolved symbol'],
    },
  ],
  'shared state': [
    {
      pattern:
        /mutable default|(?:import|definition|load) time|(?:evaluated|computed) (?:only )?once/,
      matches: ['A mutable default', 'It is computed only once'],
    },
    {
      pattern: /shar(?:ed|es) (?:between|across|by|mutable|state)|share the same/,
      matches: ['It is shared between requests'],
    },
    {
      pattern: /mutat\w+ (?:the )?(?:original|input|caller|shared|argument|prop)|in.place\b(?! of)/,
      matches: ['It mutates the input', 'It sorts in place'],
      rejects: ['A set in place of a list'],
    },
  ],
  'a repeated effect': [
    {
      pattern: /idempoten|double.(?:charg|count|submi|send|bill)/,
      matches: ['It is not idempotent'],
    },
    {
      pattern: /(?:sent|charged|counted|processed|applied|runs?|fires?|submitted) twice/,
      matches: ['The card is charged twice'],
    },
  ],
  'unchecked input': [
    {
      pattern: regex`unvalidated|${NOT}validated|(?:no|without|missing|lacks?|needs?|add) (?:\w+ )?validation`,
      matches: ['The id is not validated', 'It lacks validation'],
    },
    {
      pattern:
        /validate (?:the|this|that|it)\b|(?:be|is|are|pass\w*|reject\w*) (?:a )?negative|range check/,
      matches: ['Validate the id', 'The count can be negative'],
    },
  ],
  'a missing case': [
    { pattern: /default (?:case|branch)|exhaustive/, matches: ['No default case'] },
    {
      pattern: /(?:unknown|unexpected|unrecogni[sz]ed) (?:value|status|type|case|kind)/,
      matches: ['An unknown status'],
    },
  ],
  'a log level': [
    {
      pattern: /log(?:ging)? level|(?:debug|info|warn|warning|error)[ -]level/,
      matches: ['Use the debug level'],
    },
  ],
  'time zones': [
    {
      pattern: /time.?zone|utc\b|dst\b|daylight|local time|naive (?:date|time)/,
      matches: ['It assumes local time'],
    },
  ],
  units: [{ pattern: /milliseconds|wrong units?\b/, matches: ['It takes milliseconds'] }],
  'text encoding': [
    { pattern: /utf-?8|charset|non-?ascii|unicode|multi-?byte/, matches: ['It breaks on Unicode'] },
  ],
  quoting: [
    {
      pattern: regex`unquoted|${NOT}quoted|quote (?:this|it|the)\b|word.splitting`,
      matches: ['The variable is unquoted'],
    },
    { pattern: /(?:with|contain\w*) (?:white)?spaces?\b/, matches: ['A path with spaces'] },
  ],
  compatibility: [
    { pattern: /breaking.change|backwards?.compat|incompatib/, matches: ['A breaking change'] },
    {
      pattern: /break(?:s|ing)? (?:\w+ ){0,2}(?:clients|callers|consumers|users)/,
      matches: ['It breaks our callers'],
    },
    {
      pattern: /(?:old|older|existing) (?:\w+ )?(?:clients|callers|consumers|apps|installs)/,
      matches: ['Older clients send it'],
    },
  ],
  'existing data': [
    {
      pattern:
        /backfill|existing (?:rows|data|records)|already (?:has|have|contains?) (?:rows|data|records)/,
      matches: ['Existing rows need a value', 'The table already has rows'],
    },
  ],
  portability: [
    {
      pattern: regex`portab|cross.platform|(?:fail|break|not|n't)\w* ${SOON}on (?:windows|macos)\b|platform.specific`,
      matches: ['It is not portable', 'It fails on Windows'],
    },
  ],
  deprecation: [{ pattern: /deprecat/, matches: ['It is deprecated'] }],
};

export const BROAD_CORRECTNESS = {
  'a crash': [
    {
      pattern: /crash|panic|throw|raise|\w+(?:error|exception)\b|segfault|blows? up/,
      matches: ['It raises KeyError'],
    },
  ],
  'a mistake': [
    {
      pattern: /wrong|incorrect|instead of|rather than|mismatch|inconsisten/,
      matches: ['The wrong flag'],
    },
    { pattern: /(?:n't|not) match|misleading|should (?:be|use)\b/, matches: ['They do not match'] },
  ],
  'an omission': [
    {
      pattern: /missing|without|lacks?\b|omit|absent|fails? to|forg[eo]t|not exist/,
      matches: ['It lacks a limit'],
    },
  ],
  'a check': [
    { pattern: /(?:un)?validat|(?:un)?verif|guard|(?:un)?check/, matches: ['Guard the list'] },
  ],
  'a change of behaviour': [
    { pattern: /regression|no longer|previously/, matches: ['It no longer retries'] },
  ],
  arguments: [
    {
      pattern: /argument|parameters?\b|args?\b|params?\b|signature/,
      matches: ['The second argument'],
    },
  ],
  'what is returned': [{ pattern: /return/, matches: ['It returns early'] }],
  locking: [
    {
      pattern: /mutex|(?<![.-])lock(?:s|ed|ing)?\b(?! ?file)/,
      matches: ['Take the lock'],
      rejects: ['The lock file'],
    },
  ],
  'asynchronous work': [{ pattern: /async|promise|synchronous/, matches: ['It is a promise'] }],
};

export const SECURITY = {
  injection: [
    {
      pattern: /(?<!dependency )inject(?:ion|able)|xss|(?:un)?saniti[sz]|unescaped/,
      matches: ['SQL injection'],
      rejects: ['Use dependency injection'],
    },
    {
      pattern: regex`${NOT}escaped|(?:without|needs?) escaping|escape (?:it|this|them)\b`,
      matches: ['The name is not escaped'],
    },
    {
      pattern:
        /cross.site script|script tag|parameteri[sz]ed|prepared statement|bind (?:variable|param|the value)/,
      matches: ['Use a prepared statement', 'Bind the value'],
    },
    {
      pattern: regex`(?:concatenat|interpolat)\w* ${SOON}(?:sql|query|command|shell)`,
      matches: ['It interpolates the name into SQL'],
    },
    { pattern: /arbitrary (?:code|command)|code execution/, matches: ['It runs arbitrary code'] },
  ],
  'path traversal': [
    {
      pattern: regex`(?:path|directory) traversal|zip.slip|(?:file ?name|path) ${SOON}(?:un)?saniti[sz]`,
      matches: ['Path traversal', 'The path is not sanitized'],
    },
    {
      pattern: regex`saniti[sz]\w* ${SOON}(?:file ?name|path)|arbitrary file`,
      matches: ['It reads an arbitrary file'],
    },
    {
      pattern: /(?:escapes?|outside) (?:of )?the (?:\w+ )?(?:dir|folder|root)|etc\/passwd/,
      matches: ['It escapes the upload folder'],
    },
  ],
  'a forged request': [
    {
      pattern: /ssrf|csrf|open redirect|clickjack|cross.site request/,
      matches: ['An open redirect'],
    },
  ],
  'access control': [
    {
      pattern: /permission|(?:un)?authori[sz]|privilege|access control|unauthenticated/,
      matches: ['It skips the permission check'],
    },
    {
      pattern: /idor\b|(?:no|without|missing|lacks?|needs?|requires?) auth|ownership/,
      matches: ['The route has no auth'],
    },
    {
      pattern: /(?:caller|user|they) (?:\w+ ){0,2}owns?\b|is an admin/,
      matches: ['Check that the user owns it'],
    },
    {
      pattern:
        /any(?:one|body| (?:[\w-]+ )?user) (?:\w+ ){0,3}(?:can|could)|(?:restricted to|only) admin/,
      matches: ['Anyone can call it', 'Only admins may'],
    },
    {
      pattern: /(?:other|another) (?:user|tenant|customer)(?:'s|s')/,
      matches: ["Another tenant's data"],
    },
  ],
  'an exposed secret': [
    {
      pattern: regex`(?:log|print|leak|expos|commit|hard.?cod)\w* ${SOON}${SECRET}`,
      matches: ['It logs the password'],
    },
    {
      pattern: regex`${SECRET} ${SOON}(?:log(?:s|ged)?\b|print|leak|expos|commit|hard.?cod)`,
      matches: ['The token is printed'],
    },
    {
      pattern:
        /sensitive (?:data|info|value)|plain.?text|clear.?text|pii\b|personal (?:data|info)|redact/,
      matches: ['Stored in plain text', 'Redact it'],
    },
  ],
  'a timing attack': [
    { pattern: /timing.(?:attack|safe|side)|constant.time/, matches: ['Compare in constant time'] },
  ],
  'weak cryptography': [
    {
      pattern: /md5|sha-?1\b|bcrypt|argon2|scrypt|pbkdf|cryptograph|unencrypted/,
      matches: ['MD5 is weak'],
    },
    {
      pattern: regex`${NOT}encrypted|unsalted|guessable|secure random`,
      matches: ['The id is guessable'],
    },
  ],
  'an untrusted connection': [
    {
      pattern: /tls\b|ssl\b|mitm|man.in.the.middle|certificate (?:verif|valid|check)/,
      matches: ['It turns TLS off'],
    },
  ],
  'an unpinned version': [
    {
      pattern: /(?:un)?pin(?:s|ned|ning)?\b|(?:mutable|floating|latest) tag|supply.chain/,
      matches: ['Pin the action'],
    },
  ],
  'a rate limit': [{ pattern: /rate.?limit|brute.?forc/, matches: ['No rate limit'] }],
};

export const BROAD_SECURITY = {
  security: [
    {
      pattern:
        /(?:in)?secur|vulnerab|attack|malicious|exploit|untrusted|cve\b|denial.of.service|spoof|encrypt/,
      matches: ['Untrusted input', 'It can be spoofed'],
    },
  ],
  secrets: [
    { pattern: /secrets?\b|credential|passwords?\b|api.key|private.key/, matches: ['The API key'] },
  ],
};

export const PERFORMANCE = {
  speed: [
    {
      pattern: /performan|perf\b|(?:in)?efficien|slow|faster|overhead|expensive|costly/,
      matches: ['This is slow'],
    },
    {
      pattern: /latency|o\((?:n|1)|quadratic|optimi[sz](?:e|ation|ing)\b|hot (?:path|loop)/,
      matches: ['It is quadratic'],
    },
    {
      pattern:
        /wasteful|bottleneck|throughput|(?:table|full|sequential) scan|scans? the (?:whole |entire )?table/,
      matches: ['A full scan', 'It scans the whole table'],
    },
  ],
  'repeated work': [
    {
      pattern: /re-?comput|re-?calculat|pre-?(?:comput|calculat|allocat|fetch)|memoi[sz]|n\+1/,
      matches: ['Precompute it', 'An N+1 query'],
    },
    {
      pattern: /(?:on|for|in) (?:every|each) (?:call|iteration|render|request|invocation|item|row)/,
      matches: ['It parses on every call'],
    },
    { pattern: /re-?render|hoist/, matches: ['Hoist it'] },
    {
      pattern:
        /(?:unnecessary|extra|redundant|repeated|separate|single) (?:\w+ )?(?:cop[yi]|alloc|quer|lookup|clon|comput|calc)/,
      matches: ['An extra copy'],
    },
    {
      pattern: /(?:once|query|request|call) per|batch (?:it|the|them|these)/,
      matches: ['One query per row'],
    },
    {
      pattern: /in (?:bulk|one go)|out(?:side)? (?:of )?the loop|debounc|throttle\b/,
      matches: ['Move it outside the loop'],
    },
  ],
  'a blocked thread': [
    {
      pattern:
        /event loop|(?:main|ui) thread|blocking (?:call|i\/?o|read)|async version|freezes?\b/,
      matches: ['It blocks the event loop', 'The page freezes'],
    },
  ],
};

export const MAINTAINABILITY = {
  'needless code': [
    { pattern: /unused|dead code|never (?:used|reads?|called|referenced)/, matches: ['Dead code'] },
    {
      pattern: /dead (?:branch|config|field|store)|no-?op\b|unreachable/,
      matches: ['It is unreachable'],
    },
    { pattern: /(?:not|n't) (?:being )?(?:used|needed|necessary)/, matches: ["It isn't needed"] },
    {
      pattern: /(?:not|n't) need (?:this|it|these)|no longer (?:used|needed)|useless/,
      matches: ["We don't need this"],
    },
    {
      pattern: /left.?over|no (?:purpose|effect|need)|redundant|unnecessar|unneeded/,
      matches: ['A leftover'],
    },
    {
      pattern: /superfluous|commented.out|discarded|debug(?:ging)? (?:print|statement|code|output)/,
      matches: ['Commented-out code', 'A debug print'],
    },
  ],
  'missing documentation': [
    {
      pattern: regex`undocumented|${NOT}documented|document (?:this|it|the|why|that)\b|be documented`,
      matches: ['The flag is undocumented', 'It should be documented'],
    },
    {
      pattern: regex`(?:no|add|adding|needs?|missing|lacks?|without) (?:\w+ ){0,2}${DOCS}|${DOCS} (?:\w+ ){0,2}missing`,
      matches: ['Add a docstring', 'The changelog entry is missing'],
    },
  ],
  'wrong documentation': [
    {
      pattern: regex`${DOCS} ${SOON}(?:says|claims|states|still|stale|outdated|out.of.date|wrong|incorrect|misleading|no longer|old\b|updat|(?:n't|not) match)`,
      matches: ['The comment still says five'],
    },
    {
      pattern: regex`(?:stale|outdated|misleading|incorrect|updat\w+) (?:\w+ ){0,2}${DOCS}`,
      matches: ['An outdated example'],
    },
  ],
  spelling: [
    {
      pattern: /typo|misspel|spelling|gramma|wording|rephras|reword|s\/\w+\//,
      matches: ['A typo'],
    },
  ],
  naming: [
    {
      pattern: /renam|naming|misnamed|(?:vague|better|clearer|misleading|confusing) name/,
      matches: ['A misleading name'],
    },
    {
      pattern: /descriptive|more meaningful|name (?:is|does|should|says)/,
      matches: ['Something more descriptive'],
    },
  ],
  duplication: [
    {
      pattern:
        /duplicat|repeated\b|repetiti|dry\b|same (?:code|logic)|reuse|copy.past|already have an?\b/,
      matches: ['It duplicates the parser', 'We already have a helper'],
    },
  ],
  'a fixed value': [
    {
      pattern:
        /hard.?cod|magic (?:number|string|value)|(?:named|a) constant|give (?:\w+ ){1,2}a name|configurable/,
      matches: ['A magic number', 'Make it configurable'],
    },
    {
      pattern: /(?:from|in|into) (?:the |an )?(?:env\b|environment|config\b|settings)/,
      matches: ['Read it from the environment'],
    },
  ],
  'a missing test': [
    { pattern: regex`untested|${NOT}(?:tested|covered)|coverage`, matches: ['This is untested'] },
    {
      pattern:
        /(?:no|add|adding|needs?|missing|write|without|with) (?:an? |any |some )?(?:\w+ )?tests?\b/,
      matches: ['Add a test'],
    },
  ],
  'a weak test': [
    {
      pattern: regex`no assert|${NOT}(?:assert|check|test|verify)s? anything`,
      matches: ["It doesn't assert anything"],
    },
    { pattern: /(?:can't|cannot|can never) fail|always pass/, matches: ['It can never fail'] },
  ],
  types: [
    {
      pattern: /type (?:annotation|hint|safety|assertion)|untyped|return type/,
      matches: ['Add a type hint'],
    },
  ],
  complexity: [
    {
      pattern: /too (?:long|big|large|complex|many things)|deeply nested|nesting/,
      matches: ['Deeply nested'],
    },
    { pattern: /split (?:it|this|up)|smaller (?:function|method|piece)/, matches: ['Split it up'] },
  ],
  translation: [
    {
      pattern: /translat|locali[sz]|i18n|locale|internationali/,
      matches: ['It is not translated'],
    },
  ],
  accessibility: [
    {
      pattern:
        /accessib(?:ility|le (?:name|label))|a11y|aria\b|screen.reader|alt (?:text|attribute)/,
      matches: ['A screen reader skips it', 'No alt text'],
    },
  ],
  layout: [
    {
      pattern: /indent|whitespace|formatting|newline|blank line|trailing (?:comma|space)/,
      matches: ['A trailing comma'],
    },
  ],
};

export const BROAD_MAINTAINABILITY = {
  readability: [
    {
      pattern: /readab|maintainab|clarity|clearer|cleaner|simpl(?:er|if)|refactor/,
      matches: ['Simplify it'],
    },
    {
      pattern: /convention|idiomatic|style\b|nit\b|todo|confusing|consistency/,
      matches: ['It is not idiomatic'],
    },
  ],
  documentation: [
    {
      pattern:
        /docstring|javadoc|jsdoc|document(?:ation|ed)\b|docs?\b|comments?\b|readme|changelog/,
      matches: ['See the readme', 'The changelog'],
    },
  ],
  tests: [{ pattern: /tests?\b|testing\b/, matches: ['The tests'] }],
};
