import { regex } from './phrases.js';

// The commonest ways in which reviewers name each sort of problem. A name reads after "both speak of".
// A noun that only says what the code is about, such as "lock" or "password", belongs to a broad
// kind, since two different faults in one piece of code share it.

const NOT = /(?:never|not|n't) (?:be |being )?/;
/** A few words of the same sentence. */
const SOON = /(?:[\w'.()-]{1,40} ){0,6}/;
const SECRET = /(?:secret|credential|password|token|api.key)s?\b/;
const SHOWN = /log(?!i)|print|leak|expos/;
const DOCS = /(?:docstring|documentation|doc|comment|readme|changelog)s?\b/;

export const CORRECTNESS = {
  'a race': [
    {
      pattern: /rac(?:es?|y|ing)\b|concurren|thread.?safe|synchroni[sz]|at the same time/,
      matches: ['This is not thread-safe'],
    },
    {
      pattern: /(?:without|under|outside) (?:\w+ ){0,2}(?:lock|mutex)\b/,
      matches: ['It reads without the lock'],
    },
  ],
  'a deadlock': [{ pattern: /deadlock/, matches: ['This can deadlock'] }],
  'a partial write': [
    {
      pattern: /(?:non-?)?atomic|transaction|roll(?:ed|s)? ?back/,
      matches: ['The write is not atomic'],
    },
  ],
  'a null value': [
    {
      pattern: /null|nil\b|none(?:type)?\b(?! of)|undefined|npe\b|dereferenc/,
      matches: ['It may be null'],
      rejects: ['None of them'],
    },
  ],
  'an empty input': [
    {
      pattern: /(?:is|are|be) empty|empty (?:list|array|slice|string|input)/,
      matches: ['The list may be empty'],
    },
  ],
  'inverted logic': [
    {
      pattern: /invert|revers|backwards\b(?!.compat)|opposite|swapped|other way/,
      matches: ['The test is inverted'],
      rejects: ['For backwards compatibility'],
    },
  ],
  'a build error': [
    {
      pattern: /(?:compil\w+|syntax) error|(?:not|n't|fails? to) (?:compile|build)/,
      matches: ["It won't build"],
    },
  ],
  'a leak': [
    {
      pattern: regex`leak(?!\w* ${SOON}${SECRET})|${NOT}(?:clos|free|releas|cancell?)(?:e|ed|es|d|s)?\b`,
      matches: ['It is never closed'],
      rejects: ['It leaks the token'],
    },
    {
      pattern:
        /clean(?:ed|s)?.?up\b|(?:stays?|left) (?:open|held)|finally block|(?:close|release) (?:it|the)\b/,
      matches: ['The file stays open'],
    },
  ],
  'freed memory': [{ pattern: /double.free|use.after.free/, matches: ['A use-after-free'] }],
  'memory use': [
    {
      pattern: /grows? (?:without|forever)|unbounded|(?:out of|into) memory|memory us/,
      matches: ['The map grows forever'],
    },
  ],
  'a missing await': [
    {
      pattern: /(?:un)?await|unhandled (?:promise )?rejection/,
      matches: ['It is not awaited'],
    },
  ],
  'an unhandled error': [
    {
      pattern:
        /error.handling|unhandled|try.?catch|uncaught|(?:handl|catch)\w* (?:the )?(?:error|exception)/,
      matches: ['No error handling'],
    },
  ],
  'a hidden error': [
    {
      pattern: regex`swallow|silently|(?:ignor|propagat)\w* (?:\w+ ){0,2}err|err\w* ${SOON}(?:ignored|dropped)`,
      matches: ['It ignores the error'],
    },
  ],
  bounds: [
    {
      pattern: /off.by.one|out.of.(?:bounds|range)|boundary|last (?:element|item|page)/,
      matches: ['It skips the last page'],
    },
  ],
  overflow: [{ pattern: /overflow/, matches: ['The sum overflows'] }],
  'division by zero': [{ pattern: /divi\w+.by.zero|nan\b/, matches: ['Division by zero'] }],
  precision: [
    { pattern: /rounding|precision|floating.point|truncat/, matches: ['A rounding error'] },
  ],
  'a falsy value': [{ pattern: /false?y|truth[yi]/, matches: ['Zero is falsy'] }],
  'letter case': [
    {
      pattern: /case.?(?:in)?sensitiv|lower.?cas|upper.?cas/,
      matches: ['The match is case-sensitive'],
    },
  ],
  'stale data': [{ pattern: /stale|invalidat/, matches: ['The cache goes stale'] }],
  'an unstable result': [
    {
      pattern: /(?:non-?)?determinis|flak[ey]/,
      matches: ['The test is flaky'],
    },
  ],
  'an endless wait': [
    {
      pattern: /forever|indefinitely|infinite|hang(?:s|ing)?\b|(?:no|add) (?:\w+ ){0,2}timeout/,
      matches: ['There is no timeout'],
    },
  ],
  'an unknown name': [
    {
      pattern: /non-?existent|(?:not|n't) (?:exist|defined|imported)/,
      matches: ['The helper does not exist'],
    },
  ],
  'shared state': [
    {
      pattern: /shared (?:between|across)|mutat/,
      matches: ['It mutates the input'],
    },
  ],
  'unchecked input': [
    {
      pattern: regex`${NOT}validated|(?:no|without|missing) (?:\w+ )?validation|validate (?:the|it)\b`,
      matches: ['The id is not validated'],
    },
  ],
  'time zones': [{ pattern: /time.?zone|utc\b/, matches: ['It assumes UTC'] }],
  compatibility: [
    {
      pattern:
        /breaking.change|backwards?.compat|incompatib|(?:break|existing|old)\w* (?:\w+ )?(?:clients|callers)/,
      matches: ['It breaks our callers'],
    },
  ],
  portability: [
    { pattern: /portab|cross.platform|on (?:windows|macos)\b/, matches: ['It fails on Windows'] },
  ],
};

export const BROAD_CORRECTNESS = {
  'a crash': [
    {
      pattern: /crash|panic|throw|raise|\w+(?:error|exception)\b/,
      matches: ['It raises KeyError'],
    },
  ],
  'a mistake': [
    {
      pattern:
        /wrong|incorrect|instead of|rather than|mismatch|inconsisten|(?:n't|not) match|should (?:be|use)\b/,
      matches: ['The wrong flag'],
    },
  ],
  'an omission': [{ pattern: /missing|without|lacks?\b|fails? to/, matches: ['It lacks a limit'] }],
  'a check': [{ pattern: /validat|verif|guard|check/, matches: ['Guard the list'] }],
  'a change of behaviour': [{ pattern: /regression|no longer/, matches: ['It no longer retries'] }],
  locking: [
    {
      pattern: /mutex|lock(?:s|ed|ing)?\b(?! ?file)/,
      matches: ['Take the lock'],
      rejects: ['The lock file'],
    },
  ],
};

export const SECURITY = {
  injection: [
    {
      pattern: /(?<!dependency )injection|xss|(?:un)?saniti[sz]|unescaped|parameteri[sz]ed/,
      matches: ['SQL injection'],
      rejects: ['Use dependency injection'],
    },
    {
      pattern: regex`concatenat\w* ${SOON}sql|bind (?:variable|param)`,
      matches: ['Use bind variables'],
    },
  ],
  'path traversal': [{ pattern: /(?:path|directory) traversal/, matches: ['Path traversal'] }],
  'a forged request': [{ pattern: /ssrf|csrf/, matches: ['It allows CSRF'] }],
  'access control': [
    {
      pattern: /permission|(?:un)?authori[sz]|unauthenticated|any(?:one| user) can/,
      matches: ['Anyone can call it'],
    },
  ],
  'an exposed secret': [
    {
      pattern: regex`${SHOWN}\w* ${SOON}${SECRET}|${SECRET} ${SOON}${SHOWN}|sensitive (?:data|info)|plain.?text`,
      matches: ['It logs the password'],
    },
  ],
  'weak cryptography': [
    { pattern: /md5|sha-?1\b|cryptograph|timing.attack/, matches: ['MD5 is weak'] },
  ],
};

export const BROAD_SECURITY = {
  security: [
    {
      pattern: /(?:in)?secur|vulnerab|attack|malicious|untrusted/,
      matches: ['Untrusted input'],
    },
  ],
  secrets: [{ pattern: regex`${SECRET}`, matches: ['The API key'] }],
};

export const PERFORMANCE = {
  speed: [
    {
      pattern: /performan|(?:in)?efficien|slow|faster|overhead|expensive|o\(n|quadratic|optimi[sz]/,
      matches: ['This is slow'],
    },
  ],
  'repeated work': [
    {
      pattern:
        /(?:re|pre)-?comput|memoi[sz]|n\+1|(?:every|each) (?:call|iteration|render|request)|(?:once|query) per|outside the loop/,
      matches: ['One query per row'],
    },
  ],
  'a blocked thread': [
    { pattern: /event loop|blocking call/, matches: ['It blocks the event loop'] },
  ],
};

export const MAINTAINABILITY = {
  'needless code': [
    {
      pattern: regex`unused|dead code|${NOT}(?:used|needed|called)|unreachable|left.?over|redundant|unnecessar`,
      matches: ["It isn't needed"],
    },
  ],
  'missing documentation': [
    {
      pattern: regex`undocumented|(?:no|add|missing) (?:\w+ ){0,2}${DOCS}`,
      matches: ['Add a docstring'],
    },
  ],
  'wrong documentation': [
    {
      pattern: regex`${DOCS} ${SOON}(?:says|still|outdated|wrong)|(?:outdated|updat\w+) (?:\w+ ){0,2}${DOCS}`,
      matches: ['The comment still says five'],
    },
  ],
  spelling: [{ pattern: /typo|spelling|wording/, matches: ['A typo'] }],
  naming: [
    {
      pattern: /renam|naming|(?:better|misleading) name|descriptive/,
      matches: ['A misleading name'],
    },
  ],
  duplication: [
    {
      pattern: /duplicat|repeated\b|same (?:code|logic)|reuse/,
      matches: ['It duplicates the parser'],
    },
  ],
  'a fixed value': [
    { pattern: /hard.?cod|magic number|a constant|configurable/, matches: ['A magic number'] },
  ],
  'a missing test': [
    {
      pattern: regex`untested|${NOT}(?:tested|covered)|coverage|(?:no|add|needs?|missing) (?:\w+ ){0,2}tests?\b`,
      matches: ['Add a test'],
    },
  ],
  translation: [{ pattern: /translat|locali[sz]/, matches: ['It is not translated'] }],
  layout: [{ pattern: /indent|whitespace|formatting|newline/, matches: ['Trailing whitespace'] }],
};

export const BROAD_MAINTAINABILITY = {
  readability: [
    {
      pattern: /readab|clearer|cleaner|simpl(?:er|if)|refactor|convention|style\b|nit\b|confusing/,
      matches: ['Simplify it'],
    },
  ],
  documentation: [{ pattern: regex`${DOCS}`, matches: ['See the readme'] }],
  tests: [{ pattern: /tests?\b/, matches: ['The tests'] }],
};
