// The ways in which reviewers name each sort of problem: by its cause, its symptom or its remedy.
// A name reads after "both speak of". A phrase is a pattern, read in lower case (see `anyOf`).
// A noun that only says what the code is about, such as "lock" or "password", belongs to a broad
// kind, since two different faults in one piece of code share it.

const NOT = `(?:never|not|n't|no longer|nothing(?: ever)?) (?:be |being |gets? |properly )?`;
/** A few words of the same sentence. */
const SOON = String.raw`(?:[\w'.()-]{1,40} ){0,6}`;
const SECRET = String.raw`(?:secret|credential|password|token|api.key|private.key|access.key)s?\b`;
const DOCS = String.raw`(?:docstring|javadoc|jsdoc|documentation|doc|comment|readme|changelog|example)s?\b`;

export const CORRECTNESS = {
  'a race': String.raw`rac(?:es?|y|ing)\b, concurren, (?:thread|goroutine).?safe, (?:un)?synchroni[sz], simultaneous, toctou, interleav,
    at the same time, lost updates?, (?:two|multiple|several|another|other) (?:\w+ )?(?:thread|goroutine|worker|process|request|writer)\w* (?:can|could|may|might),
    (?:without|needs?|take|taking|hold|holding|under|outside|use|add) (?:\w+ ){0,2}(?:lock|mutex)\b`,
  'a deadlock': 'deadlock, lock order, block (?:on )?each other',
  'a partial write': String.raw`(?:non-?)?atomic, transaction(?:al|s)?\b, roll(?:ed|s)? ?back, half.(?:written|applied|done), partial(?:ly)? (?:writ|updat|appli|commit)`,
  'a null value': String.raw`null(?!.?column), nil\b, none(?:type)?\b(?! of), undefined, npe\b, dereferenc, optional chaining,
    (?:crash|throw|panic|blow)\w* (?:\w+ ){0,2}(?:if|when|for) ${SOON}(?:no|missing|absent|unset|without)\b`,
  'an empty input': `(?:is|are|'s|be) empty, empty (?:list|array|slice|string|input|collection|set|result|file), (?:there are|with) no (?:items|elements|rows|entries|results)`,
  'inverted logic': String.raw`invert, revers, backwards\b(?!.compat), opposite, flipped, swapped, negated, wrong way, other way a?round`,
  'a build error': `compil(?:e|ation|er)[ -](?:time )?(?:error|fail), syntax error, (?:won't|not|n't|fails? to) (?:compile|build)`,
  'a leak': String.raw`leak(?!\w* ${SOON}(?:${SECRET}|logs?\b|pii|sensitive)), ${NOT}(?:clos|free|releas|dispos|unlock|unsubscrib|cancell?)(?:e|ed|es|d|s)?\b,
    never (?:removed|cleared|exits?), clean(?:ed|s)?.?up\b, (?:stays?|left|remains?|leaves? \w+ \w+) (?:open|held|locked|running),
    defer\b, finally block, try.finally, try.with.resources, context manager, (?:close|release|unlock|dispose) (?:it|the|this)\b, orphan`,
  'freed memory': 'double.free, use.after.free, dangling, free\\w* (?:\\w+ )?twice',
  'memory use': String.raw`evict, ${NOT}pruned, grows? (?:without|forever|unbounded|indefinitely), unbounded (?:growth|memory|cache|map|queue),
    oom\b, out of memory, (?:all in|into|exhausts?) memory, memory (?:use|usage|growth|consumption), stream (?:it|them|the|this), gigabytes`,
  'a missing await': `(?:un)?await, fire.and.forget, floating promise, unhandled (?:promise )?rejection, async (?:callback|function)s? (?:in|inside|with)`,
  'an unhandled error': String.raw`(?:error|exception).handling, unhandled, try.?catch, try.except, uncaught, ${NOT}caught, in a try\b,
    (?:handl|catch)\w* (?:the |this |any )?(?:error|exception|failure), errors? (?:\w+ ){0,4}handled`,
  'a hidden error': String.raw`swallow, rethrow, re-?raise, empty (?:catch|except), fail(?:s|ing)? (?:silently|loudly), silent(?:ly)? fail,
    (?:ignor|discard|hid|drop|suppress|mask|propagat|check)\w* (?:\w+ ){0,2}(?:err(?:or)?|exception|failure)s?\b(?! message),
    err(?:or)?s? ${SOON}(?:ignored|discarded|dropped|(?:un)?checked|lost), (?:bare|broad|generic|blanket) (?:catch|except), catch(?:es|ing)? (?:all|every)`,
  bounds: String.raw`off.by.one, out.of.(?:bounds|range), boundary, bounds.check, index.?error, (?:past|beyond) the end,
    one (?:\w+ )?(?:early|short|too (?:many|few|far)), (?:last|final) (?:element|item|entry|row|page|batch|chunk|character|byte|iteration)`,
  overflow: 'overflow, underflow, wraps? around',
  'division by zero': String.raw`divi\w+.by.(?:zero|0), zerodivision, nan\b, (?:divisor|denominator)`,
  backoff: 'back.?off, jitter, (?:delay|wait|sleep) between (?:retries|attempts)',
  precision: String.raw`rounding, precision, floating.point, floats?\b, truncat, cents\b`,
  'a falsy value': 'false?y, truthy, truthiness',
  'letter case': 'case.?(?:in)?sensitiv, lower.?cas, upper.?cas',
  'stale data': String.raw`stale, invalidat, out.of.sync, (?:serv|return|show|see)\w* (?:the |an )?(?:old|outdated), ${NOT}re(?:fetch|fresh), dependency array`,
  expiry: String.raw`expired, ${NOT}expire, no expir, ttl\b, expir\w+ ${SOON}(?:checked|ignored)`,
  'an unstable result': String.raw`(?:non-?)?determinis, unstable, not stable, flak[ey], unpredictab, intermittent, (?:fail|break)\w* randomly, randomly fail`,
  'an endless wait': String.raw`forever, indefinitely, infinite, endless, hang(?:s|ing)?\b, never (?:ends|stops|terminates|returns|gives up),
    (?:no|without|add|set|needs?|missing) (?:\w+ ){0,3}(?:timeout|deadline), no upper (?:bound|limit), (?:max(?:imum)?|cap|limit) (?:\w+ ){0,3}(?:attempts|retries)`,
  'an unknown name': `non-?existent, (?:not|n't) (?:exist|defined|imported|declared),
    missing import, (?:name|import|reference)error, undeclared, unresolved (?:import|reference|symbol)`,
  'shared state': String.raw`mutable default, (?:import|definition|load) time, (?:evaluated|computed) (?:only )?once,
    shar(?:ed|es) (?:between|across|by|mutable|state), share the same, mutat\w+ (?:the )?(?:original|input|caller|shared|argument|prop), in.place\b(?! of)`,
  'a repeated effect': `idempoten, double.(?:charg|count|submi|send|bill), (?:sent|charged|counted|processed|applied|runs?|fires?|submitted) twice`,
  'unchecked input': String.raw`unvalidated, ${NOT}validated, (?:no|without|missing|lacks?|needs?|add) (?:\w+ )?validation, validate (?:the|this|that|it)\b,
    (?:be|is|are|pass\w*|reject\w*) (?:a )?negative, range check`,
  'a missing case': `default (?:case|branch), exhaustive, (?:unknown|unexpected|unrecogni[sz]ed) (?:value|status|type|case|kind)`,
  'a log level': `log(?:ging)? level, (?:debug|info|warn|warning|error)[ -]level`,
  'time zones': String.raw`time.?zone, utc\b, dst\b, daylight, local time, naive (?:date|time)`,
  units: String.raw`milliseconds, wrong units?\b`,
  'text encoding': `utf-?8, charset, non-?ascii, unicode, multi-?byte`,
  quoting: String.raw`unquoted, ${NOT}quoted, quote (?:this|it|the)\b, word.splitting, (?:with|contain\w*) (?:white)?spaces?\b`,
  compatibility: String.raw`breaking.change, backwards?.compat, incompatib, break(?:s|ing)? (?:\w+ ){0,2}(?:clients|callers|consumers|users),
    (?:old|older|existing) (?:\w+ )?(?:clients|callers|consumers|apps|installs)`,
  'existing data': `backfill, existing (?:rows|data|records), already (?:has|have|contains?) (?:rows|data|records)`,
  portability: String.raw`portab, cross.platform, (?:fail|break|not|n't)\w* ${SOON}on (?:windows|macos)\b, platform.specific`,
  deprecation: 'deprecat',
};

export const BROAD_CORRECTNESS = {
  'a crash': String.raw`crash, panic, throw, raise, \w+(?:error|exception)\b, segfault, blows? up`,
  'a mistake': String.raw`wrong, incorrect, instead of, rather than, mismatch, inconsisten,
    (?:n't|not) match, misleading, should (?:be|use)\b`,
  'an omission': String.raw`missing, without, lacks?\b, omit, absent, fails? to, forg[eo]t, not exist`,
  'a check': '(?:un)?validat, (?:un)?verif, guard, (?:un)?check',
  'a change of behaviour': 'regression, no longer, previously',
  arguments: String.raw`argument, parameters?\b, args?\b, params?\b, signature`,
  'what is returned': 'return',
  locking: String.raw`mutex, (?<![.-])lock(?:s|ed|ing)?\b(?! ?file)`,
  'asynchronous work': 'async, promise, synchronous',
};

export const SECURITY = {
  injection: String.raw`(?<!dependency )inject(?:ion|able), xss, (?:un)?saniti[sz], unescaped, ${NOT}escaped, (?:without|needs?) escaping, escape (?:it|this|them)\b,
    cross.site script, script tag, parameteri[sz]ed, prepared statement, bind (?:variable|param|the value),
    (?:concatenat|interpolat)\w* ${SOON}(?:sql|query|command|shell), arbitrary (?:code|command), code execution`,
  'path traversal': String.raw`(?:path|directory) traversal, zip.slip, (?:file ?name|path) ${SOON}(?:un)?saniti[sz], saniti[sz]\w* ${SOON}(?:file ?name|path), arbitrary file, (?:escapes?|outside) (?:of )?the (?:\w+ )?(?:dir|folder|root), etc/passwd`,
  'a forged request': 'ssrf, csrf, open redirect, clickjack, cross.site request',
  'access control': String.raw`permission, (?:un)?authori[sz], privilege, access control, unauthenticated, idor\b,
    (?:no|without|missing|lacks?|needs?|requires?) auth, ownership, (?:caller|user|they) (?:\w+ ){0,2}owns?\b, is an admin,
    any(?:one|body| (?:[\w-]+ )?user) (?:\w+ ){0,3}(?:can|could), (?:restricted to|only) admin, (?:other|another) (?:user|tenant|customer)(?:'s|s')`,
  'an exposed secret': String.raw`(?:log|print|leak|expos|commit|hard.?cod)\w* ${SOON}${SECRET}, ${SECRET} ${SOON}(?:log(?:s|ged)?\b|print|leak|expos|commit|hard.?cod),
    sensitive (?:data|info|value), plain.?text, clear.?text, pii\b, personal (?:data|info), redact`,
  'a timing attack': 'timing.(?:attack|safe|side), constant.time',
  'weak cryptography': String.raw`md5, sha-?1\b, bcrypt, argon2, scrypt, pbkdf, cryptograph, unencrypted, ${NOT}encrypted, unsalted, guessable, secure random`,
  'an untrusted connection': String.raw`tls\b, ssl\b, mitm, man.in.the.middle, certificate (?:verif|valid|check)`,
  'an unpinned version': String.raw`(?:un)?pin(?:s|ned|ning)?\b, (?:mutable|floating|latest) tag, supply.chain`,
  'a rate limit': 'rate.?limit, brute.?forc',
};

export const BROAD_SECURITY = {
  security: String.raw`(?:in)?secur, vulnerab, attack, malicious, exploit, untrusted, cve\b,
    denial.of.service, spoof, encrypt`,
  secrets: String.raw`secrets?\b, credential, passwords?\b, api.key, private.key`,
};

export const PERFORMANCE = {
  speed: String.raw`performan, perf\b, (?:in)?efficien, slow, faster, overhead, expensive, costly,
    latency, o\((?:n|1), quadratic, optimi[sz](?:e|ation|ing)\b, hot (?:path|loop), wasteful,
    bottleneck, throughput, (?:table|full|sequential) scan, scans? the (?:whole |entire )?table`,
  'repeated work': String.raw`re-?comput, re-?calculat, pre-?(?:comput|calculat|allocat|fetch), memoi[sz], n\+1,
    (?:on|for|in) (?:every|each) (?:call|iteration|render|request|invocation|item|row), re-?render, hoist,
    (?:unnecessary|extra|redundant|repeated|separate|single) (?:\w+ )?(?:cop[yi]|alloc|quer|lookup|clon|comput|calc),
    (?:once|query|request|call) per, batch (?:it|the|them|these), in (?:bulk|one go), out(?:side)? (?:of )?the loop, debounc, throttle\b`,
  'a blocked thread': String.raw`event loop, (?:main|ui) thread, blocking (?:call|i/?o|read), async version, freezes?\b`,
};

export const MAINTAINABILITY = {
  'needless code': String.raw`unused, dead code, never (?:used|reads?|called|referenced), dead (?:branch|config|field|store), no-?op\b, unreachable,
    (?:not|n't) (?:being )?(?:used|needed|necessary), (?:not|n't) need (?:this|it|these), no longer (?:used|needed), useless, left.?over,
    no (?:purpose|effect|need), redundant, unnecessar, unneeded, superfluous, commented.out, discarded, debug(?:ging)? (?:print|statement|code|output)`,
  'missing documentation': String.raw`undocumented, ${NOT}documented, document (?:this|it|the|why|that)\b, be documented,
    (?:no|add|adding|needs?|missing|lacks?|without) (?:\w+ ){0,2}${DOCS}, ${DOCS} (?:\w+ ){0,2}missing`,
  'wrong documentation': String.raw`${DOCS} ${SOON}(?:says|claims|states|still|stale|outdated|out.of.date|wrong|incorrect|misleading|no longer|old\b|updat|(?:n't|not) match),
    (?:stale|outdated|misleading|incorrect|updat\w+) (?:\w+ ){0,2}${DOCS}`,
  spelling: String.raw`typo, misspel, spelling, gramma, wording, rephras, reword, s/\w+/`,
  naming: `renam, naming, misnamed, (?:vague|better|clearer|misleading|confusing) name, descriptive, more meaningful, name (?:is|does|should|says)`,
  duplication: String.raw`duplicat, repeated\b, repetiti, dry\b, same (?:code|logic), reuse, copy.past, already have an?\b`,
  'a fixed value': String.raw`hard.?cod, magic (?:number|string|value), (?:named|a) constant, give (?:\w+ ){1,2}a name, configurable, (?:from|in|into) (?:the |an )?(?:env\b|environment|config\b|settings)`,
  'a missing test': String.raw`untested, ${NOT}(?:tested|covered), coverage, (?:no|add|adding|needs?|missing|write|without|with) (?:an? |any |some )?(?:\w+ )?tests?\b`,
  'a weak test': `no assert, ${NOT}(?:assert|check|test|verify)s? anything, (?:can't|cannot|can never) fail, always pass`,
  types: 'type (?:annotation|hint|safety|assertion), untyped, return type',
  complexity: `too (?:long|big|large|complex|many things), deeply nested, nesting, split (?:it|this|up), smaller (?:function|method|piece)`,
  translation: 'translat, locali[sz], i18n, locale, internationali',
  accessibility: String.raw`accessib(?:ility|le (?:name|label)), a11y, aria\b, screen.reader, alt (?:text|attribute)`,
  layout: 'indent, whitespace, formatting, newline, blank line, trailing (?:comma|space)',
};

export const BROAD_MAINTAINABILITY = {
  readability: String.raw`readab, maintainab, clarity, clearer, cleaner, simpl(?:er|if), refactor,
    convention, idiomatic, style\b, nit\b, todo, confusing, consistency`,
  documentation: String.raw`docstring, javadoc, jsdoc, document(?:ation|ed)\b, docs?\b, comments?\b, readme, changelog`,
  tests: String.raw`tests?\b, testing\b`,
};
