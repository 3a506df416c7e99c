import type { Area } from '../finding.js';
import { anyOf } from './phrases.js';

/** A sort of problem, known by the many ways in which reviewers name it. */
export interface ProblemKind {
  /** Reads after "both speak of". */
  name: string;
  area: Area;
  /** A broad kind is mentioned in passing by comments on all sorts of problems. */
  isBroad: boolean;
  pattern: RegExp;
}

function kinds(area: Area, isBroad: boolean, phrases: Record<string, string>): ProblemKind[] {
  return Object.entries(phrases).map(([name, list]) => ({
    name,
    area,
    isBroad,
    pattern: anyOf(list),
  }));
}

export const PROBLEM_KINDS: readonly ProblemKind[] = [
  ...kinds('correctness', false, {
    concurrency: String.raw`rac(?:es?|y|ing)\b, concurren, (?:non-?)?atomic, thread.?safe,
      (?:un)?synchroni[sz], mutex, deadlock, simultaneous, toctou, transaction(?:s|al)?\b, (?<![.-])lock(?:s|ed|ing)?\b(?! ?file), interleav`,
    'a null value': String.raw`null, nil\b, none(?:type)?\b, undefined, npe\b, dereferenc`,
    'inverted logic': String.raw`invert, revers, backwards\b(?!.compat), opposite, flipped, swapped,
      negated, wrong way`,
    'a build error': `compil(?:e|ation|er)[ -](?:time )?(?:error|fail), syntax error,
      (?:won't|not|n't|fails? to) (?:compile|build)`,
    'a leak': String.raw`leak, (?:never|not|n't) (?:be )?(?:closed|freed|released|disposed),
      clean(?:ed|s)?.?up\b, (?:never|not|n't) (?:pruned|evicted), grows? (?:without|forever|unbounded), double.free, use.after.free, dangling`,
    'asynchronous work': `(?:un)?await, async, promise, fire.and.forget, synchronous`,
    'error handling': String.raw`(?:error|exception).handling, unhandled, swallow, try.?catch, uncaught,
      catch\b, rethrow, (?:ignor|discard|handl)\w* (?:the |this |any |all )?(?:error|exception),
      errors? (?:\w+ ){0,4}(?:ignored|discarded|checked|handled), check the error`,
    bounds: `off.by.one, out.of.(?:bounds|range), overflow, underflow, boundary, bounds.check,
      (?:last|final) (?:element|item|entry|row|page|character|byte)`,
    'division by zero': String.raw`divi\w+.by.(?:zero|0), zerodivision`,
    backoff: 'back.?off, jitter',
    precision: 'rounding, precision, floating.point, floats, truncat',
    'a falsy value': 'false?y, truthy, truthiness',
    'letter case': 'case.?(?:in)?sensitiv, lower.?cas, upper.?cas',
    'stale data': 'stale, invalidat, out.of.sync',
    'an unstable result': '(?:non-?)?determinis, unstable, not stable, flak[ey], unpredictab',
    'an endless wait': String.raw`forever, indefinitely, infinite, endless, hang(?:s|ing)?\b,
      never (?:ends|stops|terminates), no timeout`,
    'an unknown name': `non-?existent, (?:not|n't) (?:exist|defined|imported|declared),
      missing import, (?:name|import|reference)error, undeclared, unresolved (?:import|reference|symbol)`,
    'shared state': String.raw`mutable default, (?:import|definition|load) time, evaluated (?:only )?once,
      shared (?:between|across|by|mutable), mutat\w+ (?:the )?(?:original|input|caller|shared|argument)`,
    'a log level': `log(?:ging)? level, (?:debug|info|warn|warning|error)[ -]level`,
    'time zones': String.raw`time.?zone, utc\b, dst\b, daylight`,
    compatibility: String.raw`breaking.change, backwards?.compat, incompatib,
      breaks? (?:\w+ ){0,2}(?:clients|callers|consumers|users)`,
  }),
  ...kinds('correctness', true, {
    'a crash': String.raw`crash, panic, throw, raise, \w+(?:error|exception)\b, segfault, blows? up`,
    'a mistake': String.raw`wrong, incorrect, instead of, rather than, mismatch, inconsisten,
      (?:n't|not) match, misleading, should (?:be|use)\b`,
    'an omission': String.raw`missing, without, lacks?\b, omit, absent, fails? to, forg[eo]t, not exist`,
    'a check': '(?:un)?validat, (?:un)?verif, guard, (?:un)?check',
    'a change of behaviour': 'regression, no longer, previously',
    arguments: String.raw`argument, parameters?\b, args?\b, params?\b, signature`,
    'what is returned': 'return',
  }),
  ...kinds('security', false, {
    injection: `(?<!dependency )inject(?:ion|able), xss, ssrf, csrf, (?:un)?saniti[sz], unescaped,
      (?:path|directory) traversal, cross.site, parameteri[sz]ed, open redirect, clickjack,
      arbitrary (?:code|command|file), code execution`,
    'access control': String.raw`permission, (?:un)?authori[sz], privilege, access control, unauthenticated,
      ownership check, any(?:one|body| (?:[\w-]+ )?user) (?:\w+ ){0,2}can, (?:restricted to|only) admin`,
    secrets: String.raw`secrets?\b, credential, passwords?\b, sensitive (?:data|info|value), api.key,
      private.key, plain.?text, pii\b, redact`,
    cryptography: String.raw`timing.attack, constant.time, md5, sha-?1\b, cryptograph, tls\b, encrypt`,
  }),
  ...kinds('security', true, {
    security: String.raw`(?:in)?secur, vulnerab, attack, malicious, exploit, untrusted, cve\b,
      denial.of.service, spoof`,
  }),
  ...kinds('performance', false, {
    speed: String.raw`performan, perf\b, (?:in)?efficien, slow, faster, overhead, expensive, costly,
      latency, n\+1, o\((?:n|1), quadratic, optimi[sz](?:e|ation|ing)\b, hot (?:path|loop), wasteful,
      bottleneck, throughput`,
    'repeated work': String.raw`re-?comput, re-?calculat, pre-?(?:comput|calculat|allocat|fetch), memoi[sz],
      (?:on|for|in) (?:every|each) (?:call|iteration|render|request|invocation), re-?render, hoist,
      (?:unnecessary|extra|redundant|repeated) (?:\w+ )?(?:cop[yi]|alloc|quer|lookup|clon|comput|calc),
      once per, out(?:side)? (?:of )?the loop, debounc, throttle\b`,
  }),
  ...kinds('maintainability', false, {
    'needless code': String.raw`unused, dead code, never (?:used|reads?|called|referenced), dead (?:branch|config|field|store), no-?op\b, unreachable,
      (?:not|n't) (?:being )?(?:used|needed|necessary), no longer (?:used|needed), useless, leftover,
      no (?:purpose|effect|need), redundant, unnecessar, unneeded, superfluous, commented.out, discarded`,
    documentation: String.raw`docstring, javadoc, jsdoc, (?:un)?document(?:ation|ed)\b, docs?\b,
      comments?\b, readme, changelog`,
    spelling: String.raw`typo, misspel, spelling, gramma, wording, rephras, reword, s/\w+/`,
    naming: `renam, naming, misnamed, (?:vague|better|clearer|descriptive|misleading) name`,
    duplication: String.raw`duplicat, repeated\b, repetiti, dry\b, same (?:code|logic), reuse`,
    'a fixed value': 'hard.?cod, magic (?:number|string|value), (?:named|a) constant',
    translation: 'translat, locali[sz], i18n, locale, internationali',
    accessibility: String.raw`accessib(?:ility|le (?:name|label)), a11y, aria\b, screen.reader`,
    layout: 'indent, whitespace, formatting, newline, blank line, trailing (?:comma|space)',
  }),
  ...kinds('maintainability', true, {
    readability: String.raw`readab, maintainab, clarity, clearer, cleaner, simpl(?:er|if), refactor,
      convention, idiomatic, style\b, nit\b, todo, confusing, consistency`,
    tests: String.raw`tests?\b, testing\b, untested, coverage`,
  }),
];

// A name such as `lockFile` says what the code is about, not what is wrong with it.
const NAME = /\b(?=\w{0,80}(?:[a-z][A-Z]|_))\w+(?<!Error|Exception)\b/g;

/** The kinds of problem that a writer's own words mention. */
export function problemKindsOf(words: string): ProblemKind[] {
  const plain = words.replaceAll('`', '').replace(NAME, 'x').toLowerCase();
  return PROBLEM_KINDS.filter(({ pattern }) => pattern.test(plain));
}
