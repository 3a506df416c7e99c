# The topics that reviewgap sorts gaps into. The file is yours: no run changes it.
#
# A topic needs only an id, a definition and some examples. Add one at the end, or with
# `reviewgap taxonomy add`. It takes gaps that had no topic and moves no others.
#
# keywords   One is enough for a comment to fit. Words match with any ending, unless they end
#            in "!". "a|b" is either word, "..." up to three words, "^" the start of a clause
#            and _code_ the start of a code span.
# hints      The same, but it takes two.
# paths      Globs: a comment on such a file fits. One under `pathHints` counts as a hint.
# rule       What `reviewgap suggest` would tell a review bot; `check` is what CI could do.
# issues     Tracking issues, as owner/repo#123. `fixedOn` is the day a fix took effect.
version: 1
revision: 1

# These compete: a gap goes to the one that fits best. Other topics take what is left, in order.
core: [logic-errors, edge-cases, error-handling, concurrency, resource-leaks, untrusted-input,
  secrets-and-access, breaking-changes, cross-file-impact, portability, data-integrity,
  performance, missing-tests, test-quality, api-design, types, code-structure, duplication,
  simplification, unneeded-code, hard-coded-values, scope, dependencies, build-and-ci, logging,
  user-experience, documentation, wording, code-comments, change-description, naming, code-style,
  merge-readiness]

topics:
  - id: logic-errors
    title: Wrong behaviour
    definition: The code does not do what it is meant to, through a wrong condition, value, order or state.
    examples:
      - This condition is inverted, so the discount goes to everyone else.
      - The flag is never reset, so the second call returns stale results.
    keywords:
      - wrong|incorrect|inverted|reversed|opposite ... condition|logic|order|result|value|variable|index|branch|argument|field|operator|calculation|behavior|behaviour|state
      - condition|logic|check|order|result|comparison|calculation|behavior|behaviour ... wrong|incorrect|inverted|reversed|backwards!|flawed|broken
      - logic|logical error|bug|flaw
      - does|will|would|do|may|might not work|fire|trigger
      - always ... true|false
      - never|ever ... reset|cleared|updated|match|fire|trigger|true|assigned|set|incremented|initialized
      - infinite|endless loop|recursion
      - is|like a bug
      - real|potential|possible|introduce|cause ... bug
      - this|that|it|which|_code_ ... is|looks|seems ... wrong|incorrect|broken|buggy
      - stale state|value|data|closure|cache|result
      - copy paste error|mistake|bug
      - operator precedence
      - false positive|negative
      - logic|logical issue|problem
      - wrong|incorrect ... key|id|parameter|method|function|file|path|provider|alias|object|instance|one
      - uninitialized|typeerror|attributeerror|nameerror|referenceerror
      - undefined behavior|behaviour
      - not ... imported!|initialized!|implemented!
      - will|would ... crash|fail|break ... when|if|because|at|on|for
      - arguments|args|parameters ... swapped!|flipped!
      - not going to work
      - can|could|will|would|may break this|it|when|if
    hints: [incorrectly|wrongly|mistakenly|erroneously, fail to, not match,
      bug, wrong|incorrect, not correct|right, break|broken, unexpected|unintended, condition,
      logic, behavior|behaviour, cause|lead|result ... to|in, overwrite|overwritten|clobber, stale, reset, should not this|it|we,
      did you mean, even if|when|though, otherwise, crash, fail, regression, intended|intentional, mismatch, skip]
    rule: Trace each changed condition and state update with one concrete input per branch, and flag any result that differs from what the pull request says it does.

  - id: edge-cases
    title: Empty values and edge cases
    definition: A null, empty, extreme or malformed value is not handled.
    examples:
      - What happens when the list is empty?
      - The lookup can return null here.
    keywords:
      - edge|corner|boundary case|condition
      - off by one
      - out of bounds|range
      - bounds|null|nil|none!|undefined|length|range check|pointer|dereference|guard|safety
      - can|could|may|might ... be|return ... null|nil|none!|undefined|empty|negative|zero|nan|nullptr|missing|absent
      - if|when ... is|are|returns null|nil|none!|undefined|empty|negative|nan|nullptr|missing|absent|unset
      - check|guard|handle ... null|nil|undefined|empty|negative|nan|nullptr
      - ^what if|happens
      - but|and|so what if|happens
      - integer|buffer|int overflow|underflow
      - divide|division by zero
      - npe|nullpointerexception|nullreferenceexception|indexerror|keyerror|segfault
      - optional chaining
      - validate|validation ... input|parameter|argument|value|range|length
      - input|parameter|argument validation
      - missing|add|lack|no ... validation
      - handle ... case where|when
      - null reference|pointer
      - falsy|truthy
      - empty string|list|array|input|slice
      - add ... assertion|precondition
      - be null|nil|nullptr|undefined
      - return null|nil|nullptr|undefined
    hints: [null|nil|nullptr|undefined, empty, zero|negative, overflow|underflow, boundary|bounds,
      validate|validation, invalid|malformed, guard, not exist, assume|assumption, crash|panic, unicode|utf, case where|when]
    rule: For each new input, lookup or index, ask what happens when it is null, empty, zero, negative or at its limit, and flag the cases that the code does not handle.
    check: Turn on the compiler's or type checker's strict null and bounds checks.

  - id: error-handling
    title: Error handling
    definition: A failure is swallowed, left unchecked, or reported in a way that nobody can act on.
    examples:
      - This swallows the error, so the caller thinks the upload worked.
      - Wrap the error so that we know which file failed.
    keywords:
      - error|exception|failure handling|handler|path|propagation
      - better|clearer|clear|helpful|descriptive|meaningful|misleading|confusing|generic|vague|improve|the|this error message
      - swallow
      - silently ... fail|ignore|drop|skip|discard|succeed
      - silent failure|error
      - fail silently|loudly|fast|early|gracefully
      - handle|ignore|check|propagate|wrap|surface|return|throw|raise|catch|report|discard|suppress|mask|hide ... error|exception|err|failure
      - error|exception|err|failure ... ignored!|handled!|checked!|lost|discarded!|dropped!|propagated!|caught|thrown
      - try catch|except|finally
      - catch|except block|clause
      - unhandled|uncaught|rethrow|reraise
      - if|when ... fails!|throws!|errors!
      - should|must|better ... throw|raise|error|panic|assert
      - exit code|status
      - broad|bare|blanket|generic ... catch|except|exception
      - ^raise!|throw!
      - no|missing|add|without ... timeout
    hints: [error|err, exception, throw|thrown|raise, catch|caught, fail|failure, retry, fallback,
      panic|unwrap|abort, silently, timeout, gracefully, pcall|errno]
    rule: Follow every call that can fail to where its error ends up. Flag errors that are dropped, caught too broadly, or reported without their cause and the input that failed.
    check: Make the linter fail on unchecked errors, unhandled promises and empty catch blocks.

  - id: concurrency
    title: Concurrency and timing
    definition: Work that runs at the same time, or in an order that is not guaranteed, can interfere.
    examples:
      - Two requests can both pass this check before either one writes.
      - This promise is never awaited.
    keywords:
      - race|racy|deadlock|livelock|toctou|mutex|semaphore|reentrant|reentrancy
      - thread safe|safety|unsafe
      - concurrent|concurrently|concurrency
      - hold|held|take|acquire|release|under|without ... lock
      - missing|not|never|without|forgot ... await
      - block ... thread|loop|ui
      - synchronization|unsynchronized
      - multiple|two|another|other|main|different threads|goroutines
    hints: [lock, thread|goroutine|coroutine, atomic|atomically, async|asynchronous|asynchronously, await,
      parallel|simultaneously, at the same time, shared state, promise, synchronous|synchronously|sync, volatile, in flight, cancel|cancellation]
    rule: Where changed code shares state or awaits, describe two callers interleaving. Flag check-then-act sequences, writes outside the lock and work that is never awaited.
    check: Run the tests under a race detector, and lint for promises that are not awaited.

  - id: resource-leaks
    title: Resource leaks and clean-up
    definition: Memory, a handle, a timer or a listener is not released, or is used after its release.
    examples:
      - The file stays open if parsing throws.
      - Remove the listener when the component unmounts.
    keywords:
      - memory|resource|handle|goroutine|connection|descriptor|fd|listener|timer leak
      - leak ... memory|resource|handle|goroutine|connection|descriptor|fd|listener|timer
      - never|not ... closed!|freed!|released!|disposed!|cleaned!|unsubscribed!|destroyed!
      - close|free|release|dispose|clear|cancel|unregister ... handle|connection|stream|socket|timer|listener|subscription|resource|memory|interval
      - use after free
      - double free
      - dangling pointer|reference
      - grow ... unbounded|indefinitely|forever
      - unsubscribe|idisposable|dispose
      - leak ... reference|string|object|allocation|file
      - must|need|should|forgot ... free|close|release|dispose
      - smart pointer
      - get|be|been|already ... freed!|deallocated!|collected!
      - never pruned|evicted|bounded
    hints: [raii, deallocate,
      leak, cleanup, clean up, free|freed, close, unmount|teardown|destructor, unbounded,
      lifetime|ownership, garbage|gc, defer|finally, temporary|temp file|directory, refcount|deref]
    rule: For everything that the change opens, allocates, schedules or subscribes to, find its release on every path, including errors and early returns.
    check: Run the tests with a leak detector or address sanitizer.

  - id: untrusted-input
    title: Untrusted input
    definition: Outside data reaches a query, command, path, page or parser without being made safe.
    examples:
      - The file name comes from the request, so it can climb out of the folder.
      - Use a parameterised query here.
    keywords:
      - sql|command|shell|code|html|script|prompt|header|log|template injection
      - injection attack|risk|vulnerability
      - xss|ssrf|csrf|xxe|redos|rce
      - path|directory traversal
      - sanitize|sanitization|unsanitized|unescaped|untrusted|attacker|malicious
      - parameterized query|statement
      - user controlled|supplied
      - denial of service
      - open redirect
      - arbitrary code|command|file
      - security risk|issue|hole|concern|vulnerability|problem|implication
    hints: [escape, inject|injection, security|insecure, vulnerable|vulnerability, exploit|abuse, user input,
      eval|innerhtml|dangerouslysetinnerhtml, unsafe|dangerous, deserialize|deserialization, shell]
    rule: Trace data from requests, files and the environment to every query, command, path and page that it reaches. Flag any that arrives without escaping, parameters or an allow-list.
    check: Run a taint analyser, such as CodeQL or Semgrep, as a required check.

  - id: secrets-and-access
    title: Secrets and access control
    definition: A permission check is missing or too wide, or a secret or personal data is exposed.
    examples:
      - Any signed-in user can delete another user's project.
      - This writes the API key to the log.
    keywords:
      - authorization|unauthorized|unauthenticated|privilege|pii|idor|rbac
      - access control
      - permission|auth|authentication|ownership check
      - check|verify|missing|require|bypass ... permission|auth|authentication
      - leak|expose|log|print|commit|hardcode|store|redact|mask ... secret|password|credential|passphrase
      - secret|password|credential|token ... leak|exposed!|logged!|plaintext|committed!|log
      - leak|expose|redact ... token
      - api|private|secret key
      - sensitive|confidential data|information|info|value|field
      - confidentiality
      - another|other user|tenant|customer ... data|account|project|record
      - tls|ssl|certificate verification|validation
      - cryptographically|md5|sha1
      - expose|leak|log ... sensitive
      - expose|leak|reveal|disclose internal ... detail|path|hostname|address|information
      - information disclosure|leak|exposure
    hints: [secret, password|credential, token, permission, auth|authentication|authenticate, sensitive|privacy,
      security|insecure|secure, encrypt|encryption|plaintext, admin|role, tenant, leak|expose]
    rule: For each new endpoint, query or job, name the check that limits it to the right caller. Flag secrets and personal data that reach logs, errors, URLs or the repository.
    check: Run a secret scanner on every pull request.

  - id: breaking-changes
    title: Breaking changes
    definition: The change breaks existing callers, settings or stored data, or drops behaviour that they rely on.
    examples:
      - Older clients still send this field.
      - Changing the default will surprise everyone who upgrades.
    keywords:
      - breaking! change
      - is|be ... breaking!
      - backward|backwards|back|forward compatibility|compatible|incompatible|compat
      - break ... existing|older|old|downstream|user|caller|client|consumer|plugin|compatibility|api|abi|customer
      - existing|older|old user|caller|client|consumer|customer|installation|config|deployment|version ... break|rely|still|fail|expect
      - change|changing ... default|existing behavior|behaviour
      - behavior|behaviour|behavioral|behavioural change
      - deprecate|deprecation|semver|bwc
      - major version|release|bump
      - preserve|keep|restore ... old|previous|existing|original behavior|behaviour
    hints: [compatibility|compatible|incompatible|compat, break, existing|legacy user|caller|client|behavior|behaviour,
      upgrade|migrate|migration, previously, no longer, used to, regression, public api, rely, older]
    rule: When a public signature, default, setting or stored format changes, say who breaks on upgrade, and ask for a compatible path or a deprecation.
    check: Compare the public API and schemas with the last release in CI.

  - id: cross-file-impact
    title: Incomplete change
    definition: The change is made in one place but not in the callers, siblings or copies that need it too.
    examples:
      - The batch importer has the same bug and needs this fix too.
      - You added the field here but not to the serializer.
    keywords:
      - also need|needs ... update|change|add|fix|handle|apply
      - need|should|must ... also ... update|change|add|apply|fix
      - update|change|fix|apply|add ... other|remaining caller|place|usage|site|implementation|occurrence|instance|variant|backend|provider
      - other|remaining|all caller|usage|callsite|occurrence
      - call site
      - same|similar change|fix|bug ... needed|apply|other|elsewhere|too
      - out of sync
      - keep|kept|stay in sync
      - forgot|forget|missed! ... update|add|change|rename|register
      - is|are|was|were not ... updated!
      - still ... use|reference|refer|call|point ... old|removed|previous
      - update|change|fix ... as well
      - other places|modules|packages ... too|also|same
      - inconsistent with ... other
    hints: [elsewhere, other place|file|module|package, caller, as well, counterpart|sibling|corresponding,
      everywhere, only ... here, downstream|consumer, what about, missed!|forgot, inconsistent]
    rule: Search beyond the diff for callers, sibling implementations and copies of whatever changed, and list those that need the same change and did not get it.

  - id: portability
    title: Portability
    definition: The code assumes one operating system, runtime version, browser, locale or time zone.
    examples:
      - This path separator will not work on Windows.
      - That method does not exist in the oldest runtime we support.
    keywords:
      - on|for|under windows!|macos|linux|bsd|freebsd|android|ios|safari|firefox|wsl|arm|musl|mac|unix
      - portable|portability|endianness|endian|posix|msvc
      - cross platform
      - platform|os specific|dependent|independent
      - other|all|some platforms|browsers|compilers|architectures
      - path separator
      - time zone
      - timezone
      - older|minimum|oldest ... python|node|browser|compiler|runtime|java|go|qt|gcc
      - 32 bit
    hints: [windows!, macos|linux|unix, platform, locale!, browser, compiler, not available|supported, utc, crlf, architecture]
    rule: Flag paths, shell commands, locale and time handling, and library calls that differ on any platform or runtime version that the project supports.
    check: Run the tests on every supported platform and on the oldest supported runtime.

  - id: data-integrity
    title: Data and migrations
    definition: A write, transaction or migration can lose data or leave it inconsistent.
    examples:
      - If the second insert fails, the first is never rolled back.
      - The new column needs a migration for existing rows.
    keywords:
      - data loss|corruption|integrity
      - lose|corrupt ... data
      - database|db|schema|data migration
      - need|add|missing|write ... migration
      - in|inside|within|single|same ... db|database transaction
      - roll|rolled back
      - rollback|backfill|idempotent|idempotency
      - foreign|primary key
      - unique constraint|index
      - existing rows|records
      - partial write|update
    hints: [migration, transaction, database|db|sql, column|row, schema, persist, corrupt, constraint, orphan]
    pathHints: ["**/migrations/**", "*.sql", "*.prisma"]
    rule: For each write or migration, say what is left if it stops half way or runs twice, and what happens to rows that already exist.
    check: Run migrations up and down against a copy of a populated database in CI.

  - id: performance
    title: Wasted work
    definition: The code takes more time, memory or round trips than it needs.
    examples:
      - This runs one query for every row.
      - Compile the pattern once, outside the loop.
    keywords:
      - performance|perf|performant|inefficient|efficient|efficiency|quadratic|latency|overhead|expensive|costly|memoize|wasteful
      - slower|faster|cheaper|speedup|slowdown
      - be|is|are|too|very|really|quite|get slow
      - slow down
      - hot path|loop
      - n 1 query|problem
      - o n
      - avoid|unnecessary|extra|redundant|repeated|needless|save ... allocation|allocate|copy|clone|lookup|query|computation|render|rerender|syscall|iteration
      - every|each ... iteration|render|keystroke|frame
      - outside|out ... loop
      - cache ... result|value|this|it|lookup
      - be cached!
      - compute|calculate|compile|evaluate|load|create ... once
      - round trip
      - memory usage|footprint|consumption
      - time complexity
      - preallocate|precompute|recompute
      - redundant|repeated|unnecessary|duplicate|extra ... calculation|computation|query|fetch|request|work
      - avoid ... twice
      - avoid ... repeated|unnecessary|redundant|extra ... call
      - for every|each ... loop
      - pre calculate|compute|allocate
      - debounce|backtracking
      - run|call|compute|execute on|for every
    hints: [take ... while|awhile|long,
      cache, allocate|allocation, optimize|optimization, benchmark, lazy|lazily, batch, copy|clone,
      every|each time|call|request, loop, large|huge, twice, repeatedly, memory, cost, speed|fast|slow, inline]
    rule: In loops and on hot paths, flag queries, allocations and computations that are repeated for each item and could be batched, hoisted or cached.
    check: Add a benchmark or a query-count assertion for the hot paths.

  - id: missing-tests
    title: Missing tests
    definition: New or changed behaviour has no test.
    examples:
      - Please add a test for the expired-token branch.
      - Nothing would fail if this line were deleted.
    keywords:
      - add|write|need|missing|lack|include|deserve|want|without|worth ... test|testcase
      - no ... test ... cover|exercise|for|pin|assert|verify
      - no test|tests
      - test coverage
      - has|have no test
      - untested|uncovered
      - not|never ... tested!|covered!|exercised!
      - regression test
      - can|could|should|please ... test! this|that|it|for|the|with
      - test ... would be nice|good|great|useful|helpful
      - have|get ... a|some test
    hints: [test, coverage, cover, unit|integration|e2e]
    rule: For each new branch, option or bug fix, name the test that would fail without it. If there is none, ask for one.
    check: Require coverage of the changed lines.

  - id: test-quality
    title: Weak or brittle tests
    definition: A test proves too little, is flaky, or is harder to read and keep than it need be.
    examples:
      - This test passes even if the function does nothing.
      - Sleeping here will make the test flaky.
    keywords:
      - flaky|flakiness|flake|tautological|vacuous|vacuously
      - test ... pass ... even|without|regardless|anyway
      - test|assertion ... does|do not ... test|check|verify|assert|exercise|fail|prove
      - test|assertion ... only check|verify|assert|cover
      - weak|stronger|brittle|fragile|meaningful ... test|assertion
      - this|these|the|existing test ... redundant|duplicate|unnecessary|wrong|fail|skip|should
      - parametrize|parameterize|combine|merge|split|move|skip|disable ... test
      - table driven
      - test name|helper|setup|fixture|data|isolation|util
      - assert ... exact|actual|instead|value|result
      - sleep ... test
      - test ... sleep
      - instead of ... separate|new test
      - ^this test
      - false assurance|confidence
    hints: [test, assert|assertion, mock|stub|spy, fixture, sleep, snapshot, expect]
    pathHints: ["**/{test,tests,__tests__,spec,e2e,testing}/**", "*{.,_,-}{test,spec}.*", "test_*", "*{Test,Tests}.{cs,java,kt}"]
    rule: Check that each new test would fail if the code were wrong. Flag assertions on mocks alone, sleeps, shared state and copies of an existing test.
    check: Run changed tests several times in random order, and try mutation testing on the changed lines.

  - id: api-design
    title: Interface design
    definition: A function, option or endpoint exposes too much, or has a shape that is awkward to use or extend.
    examples:
      - This helper does not need to be public.
      - Take an options object instead of a third boolean.
    keywords:
      - be|made|stay|remain|kept private|internal|public|protected|unexported
      - make|keep|mark this|it|these|them|_code_ ... private|internal|public|protected|unexported|optional|required
      - not|avoid|why ... expose|export
      - api|interface design|surface|shape
      - public api|interface|surface|method|function
      - implementation detail
      - leaky abstraction
      - take|accept|pass|add ... as ... parameter|argument|param|arg|option
      - new|extra|another|additional|separate|boolean|optional|keyword|positional|required parameter|argument|param|arg|option|flag|overload
      - options|opts|config object|table|struct|bag
      - function|method signature
      - should|could|better ... return|accept|take ... instead
      - encapsulation|encapsulate|ergonomic|extensible
    hints: [api, interface, parameter|param|argument|arg, signature, expose|export, public|private|internal,
      option|opts|flag, caller|consumer, overload, design, endpoint, optional, pass in|it|this|the|_code_, by default]
    rule: Question each new public name, parameter and option. Ask whether it can stay private, whether it matches its neighbours, and whether it can grow without breaking callers.
    check: Keep a snapshot of the public API in the repository, so that every addition shows in the diff.

  - id: types
    title: Types and constness
    definition: A type is missing, too loose or wrong, a cast hides a mismatch, or what never changes is not marked so.
    examples:
      - Avoid the cast and narrow the type instead.
      - The annotation says string but this returns a list.
    keywords:
      - type annotation|hint|safety|safe|assertion|cast|guard|definition|signature|alias|checker|error|narrowing|mismatch
      - return|proper|explicit|correct|wrong|stricter|specific|narrower|precise|union|concrete type
      - add|missing|narrow|fix|specify|annotate|infer ... type
      - avoid|unnecessary|unsafe|remove|why|without|need ... cast
      - as|use|avoid _code_ any
      - as any
      - ts ignore|expect
      - typing!|typed!|untyped|mypy|pyright|generics!
      - non null assertion
      - use|be ... enum
      - const correctness|qualifier|reference|auto
      - be|mark|declare|make ... const|readonly|final|immutable|constexpr
      - wrong|explicit|implicit|narrowing cast|conversion
      - immutability
      - exhaustive|exhaustiveness
    hints: [type, cast, annotation|annotate, generic, nullable, enum, unsigned|signed|size_t, integer|int|float|boolean|bool, union, readonly|const]
    rule: Flag casts, catch-all types and suppressed type errors that the change adds, and annotations that disagree with what the code returns.
    check: Run the type checker in strict mode, and fail on new suppressions.

  - id: code-structure
    title: Structure and placement
    definition: Code is in the wrong place or layer, or one piece does too much.
    examples:
      - This belongs in the service, not in the controller.
      - Split this function up; it does three things.
    keywords:
      - move! this|that|it|these|them
      - moving! this|these|the ... to|into|out
      - ^move!
      - can|could|should|please|lets|maybe|consider|would|suggest|better ... move
      - pull|factor|break|lift this|that|it|these|them out|into
      - be moved!|placed!|extracted!|split!
      - belong
      - should|could|better ... live|go|sit in|under|with|inside
      - extract|split|factor|refactor ... function|method|helper|class|module|component|file|hook
      - own|separate|dedicated function|method|class|module|component|file|package
      - right|better|wrong|best|appropriate|proper place|layer|home|location
      - separation of concerns
      - single responsibility
      - circular|cyclic dependency|import
      - too long|big|large ... function|method|class|file
      - function|method|class|file ... too long|big|large
      - coupling!|decouple|layering!|restructure|reorganize
      - global state|variable
      - relocate
      - be part of
      - put|define|declare ... in|into|near|next ... file|module|class|package|header|folder|directory
      - global namespace|names!
    hints: [hack|hacky,
      move, refactor, extract, split, layer, module, abstraction, responsibility, structure, architecture, separate, put|place, helper, top of]
    rule: Check that new code sits in the module and layer that already own that concern, and flag functions that take on a second job.
    check: Enforce the allowed imports between layers, and a limit on function size, with the linter.

  - id: duplication
    title: Duplication and reuse
    definition: The change repeats itself, or rebuilds something that the project or its libraries already have.
    examples:
      - We already have a helper that formats these dates.
      - These two branches are the same apart from the label.
    keywords:
      - duplicated!|duplicating!|duplication|deduplicate|dedupe|duplicative|reinvent|reimplement|dry
      - re use|implement
      - duplicate of|the|code|logic|_code_|what|import|definition|entry|function|method|block|check|this
      - ^reuse
      - can|could|should|please|lets|maybe|consider|to|for|be ... reuse
      - already exists!|provide|defined!|implemented!|available
      - already have|has a|an|the|this|that|these|one|some|it|such|code|_code_
      - we already have|use
      - use|call the|our existing
      - there ... already a|an|one|code|logic|_code_
      - use|call|extend|leverage ... existing|shared|common|builtin
      - existing helper|function|util|utility|method|component|constant|class|implementation
      - we have ... helper|util|utility|function|method|_code_ ... for
      - copy paste|pasted|pasta
      - same|identical|similar code|logic|block
      - repeated! ... code|logic|times|places|twice
      - share ... code|logic|implementation
      - single source of truth
      - consolidate|unify
      - same as in|the
      - only one of
      - can|could|should|why use _code_ here|from
      - use|using _code_ ... from _code_
      - also in|done|checked|defined _code_|in
      - we have a|an ... use|for
    hints: [duplicate, already, existing!, identical, repeat|repetition|repetitive, shared|common, helper|util|utility, copy|copied, same as,
      built in, standard library, twice, multiple|several|both|two places]
    rule: Before accepting a new helper, constant or block, search the repository and its libraries for one that does the same, and name it.
    check: Run a copy-paste detector on the changed files.

  - id: simplification
    title: Simpler or more idiomatic code
    definition: The same thing can be written more simply, or with the construct that is usual for it.
    examples:
      - An early return would remove two levels of nesting.
      - Why not just use a set here?
    keywords:
      - simplify|simpler|simplification|cleaner|idiomatic|concise|overkill|overcomplicated|convoluted|pythonic|idiom
      - early return|exit
      - return early
      - guard clause
      - too|overly|unnecessarily|needlessly complex|complicated|verbose|clever
      - over engineered|complicated
      - hard|harder|easier|difficult to read|understand
      - code|logic|flow|function|condition ... hard|harder|easier|difficult to follow
      - one liner
      - can|could|should|why|maybe ... just|simply use|do|call|be|return|pass|write|check|_code_
      - why not use|just|_code_
      - can|could|should|consider|please|lets|maybe|better|would ... use|prefer ... instead|rather
      - prefer ... over
      - instead of ... use
      - can|could be ... replaced!|inlined!|written|combined!|merged!|collapsed!|shortened!|rewritten
      - inline this|it|the
      - nested! if|ternary|condition|conditional|loop
      - can|could avoid|eliminate
      - avoid the need
      - consider use ... instead|rather
      - ^use! ... instead|rather
      - ^prefer!
      - can|could use ... here
      - elegant|elegantly|neater
    hints: [eliminate,
      simple|simply, readable|readability|clarity, shorter, just, instead, rather than, prefer, use _code_, nest, complex|complexity|complicated, inline,
      directly, ternary, combine|merge, equivalent, how|what about, replace, enough|sufficient|suffice, verbose, clearer, can|could use]
    suggestions: [shortening]
    rule: Where a standard construct, an early return or one expression would do the same, show the shorter form.
    check: Turn on the linter's simplification and complexity rules.

  - id: unneeded-code
    title: Unneeded code
    definition: Code, a check or a file is unused, redundant or left over.
    examples:
      - Nothing calls this any more.
      - This check is redundant, since the caller has done it.
    keywords:
      - unused|unneeded|unnecessary|redundant|unreachable|leftover|superfluous|useless|pointless|obsolete|extraneous
      - dead code|branch
      - not|never|longer ... needed!|necessary|required!
      - never|longer used!
      - not used! anywhere|anymore|here|at|by|in
      - no need
      - do|does not ... need
      - do|does ... really|still|even|actually need
      - do we|you need this|these|it|that|those|the|both|all|another|_code_
      - ^remove!|delete!
      - why ... need|needed|necessary
      - is|are this|it|that|these ... needed!|necessary|required!|used!
      - can|could|should|please|lets|just|maybe ... remove!|delete!|drop!|omit!
      - remove!|delete!|drop! this|these|it|that
      - get rid
      - commented out
      - left over|behind
      - debug|debugging code|print|statement|output
      - no op|effect
      - be removed!|deleted!|dropped!|omitted!
    hints: [not used!, remove|delete|drop, need, already, anymore, no longer, default, anyway, nothing, not think]
    suggestions: [removal]
    rule: Flag code that the change adds or strands without a use, such as unused names, checks that cannot fail, debugging output and commented-out blocks.
    check: Make the linter fail on unused names, unreachable code and debugging statements.

  - id: hard-coded-values
    title: Hard-coded values
    definition: A literal should be a named constant or a setting, or its value is unexplained.
    examples:
      - Where does 86400 come from? Give it a name.
      - The region should come from the configuration.
    keywords:
      - hard code
      - hardcode|configurable
      - magic number|string|value|constant
      - named constant
      - extract|define|make|use|move|into|be|introduce ... constant|constants
      - from|into|in|via ... environment|env variable|var
      - with an environment variable
      - come|read|taken from ... config|configuration|settings
    hints: [constant, literal, arbitrary, threshold|limit|timeout, fixed!]
    rule: Flag literals that carry a meaning, such as limits, timeouts, addresses and keys, and ask for a named constant or a setting.
    check: Turn on the linter's rule against magic numbers.

  - id: scope
    title: Scope and intent
    definition: The pull request holds changes that are unrelated, accidental or not justified.
    examples:
      - This reformatting has nothing to do with the fix.
      - Please put the refactoring in its own pull request.
    keywords:
      - unrelated|revert|undo
      - accidental|accidentally|unintentional|unintentionally ... change|commit|committed|add|remove|removal|delete|deletion|include|edit|checked
      - change|committed|added|removed|removal|deleted|included|this ... accidental|accidentally|unintentional|unintentionally|accident
      - by accident
      - out of scope
      - nothing to do with
      - scope creep
      - separate|own|another|different|dedicated|standalone pr|patch|commit|mr
      - separate|own|another pull request
      - separate fix|bugfix|change
      - not ... related|relevant to
      - why ... change|changed|removed!|deleted!|added!|moved!|modified!
      - change|removal ... intentional|intended|necessary|needed!|related
      - split ... pr|commit|patch
      - part of this pr|change
      - not|avoid ... change|touch|modify this|these|that
      - leave|keep ... as is|was
      - not ... commit|committed|checked ... file|this
      - use case for
    hints: [scope, this pr, intentional|intended, follow up, motivation|rationale|justify|purpose, diff|churn, why, restore, nack]
    rule: Compare the diff with the pull request's stated purpose, and list the files and hunks that it does not explain.

  - id: dependencies
    title: Dependencies
    definition: A dependency is needless, unpinned, at the wrong version or declared in the wrong place.
    examples:
      - Do we need a whole library for one function?
      - The lock file was not regenerated.
    keywords:
      - new|extra|add|another|external|dev|peer|transitive|optional|runtime|unused dependency|dep
      - dependency|package|library|dep version|bump|update|upgrade
      - pin|unpin|unpinned|bump|downgrade|upgrade ... version|dependency|package|sha|dep
      - lockfile|devdependencies|peerdependencies|vendored
      - lock file
      - version range|constraint|pin
      - third party library|package|dependency
      - supply chain
    hints: [dependency|dep, version, package|library|crate|gem, pin, bump|upgrade, license|licence, upstream]
    pathHints: ["{package.json,go.mod,Cargo.toml,pyproject.toml,Gemfile,pom.xml,requirements*.txt,*.lock,*-lock.*,*Packages*.props}"]
    rule: For each added or bumped dependency, check that it is needed, pinned like the others and in the lock file, and read its release notes for breaking changes.
    check: Install with a frozen lock file, and run a dependency review on every pull request.

  - id: build-and-ci
    title: Builds, scripts and CI
    definition: A build, workflow, shell script or deployment setting is broken or fragile.
    examples:
      - The workflow does not run on forks.
      - Quote the variable, or a path with spaces breaks the script.
    keywords:
      - not compile|build
      - compile|compilation|compiler|build|linker error|warning
      - github action|workflow
      - shellcheck|pipefail|dockerfile|makefile|cmake|bazel|msbuild|gradle
      - quote|unquoted ... variable
      - generated file|code
      - regenerate|autogenerated
      - auto generated
      - file is generated
    hints: [helm|terraform, ci, build!, workflow|pipeline, script, docker|container|image, deploy|deployment, job|runner, bash|shell, target, install, generate]
    paths: ["**/.github/{workflows,actions}/**", "{Dockerfile,Jenkinsfile,.gitlab-ci.yml}"]
    pathHints: ["{Makefile,CMakeLists.txt,BUILD,BUILD.bazel}", "*.{sh,bash,ps1,cmake,bzl,gradle,csproj,tf}"]
    rule: Read changed workflows, scripts and build files as code. Check their triggers, permissions, quoting and exit codes, and that generated files were regenerated.
    check: Run actionlint and ShellCheck, and fail when regenerating files changes them.

  - id: logging
    title: Logging and monitoring
    definition: A log line or metric is missing, noisy or at the wrong level.
    examples:
      - Log the order id, or we cannot trace a failure.
      - This should be a debug line; it fires on every request.
    keywords:
      - logging!|logger|telemetry|observability|tracing!
      - log level|message|line|statement|entry|spam|output
      - debug|info|warn|warning|error|trace level|log
      - add|should|could|please|worth|maybe ... log|metric
      - console log|error|warn
      - be logged!
    hints: [log, metric, warn|warning, debug, noisy|noise|spam, monitor|alert, print|println|printf]
    rule: Check that new failure paths log enough to diagnose them, through the project's logger and at the right level, and that nothing logs on every request without need.
    check: Make the linter forbid direct printing outside the logger.

  - id: user-experience
    title: User experience
    definition: What users see is confusing, inaccessible, untranslated or badly laid out.
    examples:
      - Show a spinner, or people will click twice.
      - This label is not translated.
    keywords:
      - ux|usability|accessibility|a11y|aria|i18n|l10n|localization|localize|internationalization|translatable|untranslated|tooltip
      - user experience|friendly|interface
      - user facing message|text|string|error|label
      - be translated!
      - confuse|confusing|surprise|surprising|annoying|unclear|helpful ... user
      - user ... confused|notice|click
      - show|display|tell|warn|notify|inform ... user
      - screen reader
      - dark|light mode|theme
      - loading|empty state|indicator|spinner
      - keyboard shortcut|focus
    hints: [user, ui|gui, button|dialog|menu|modal|icon|checkbox|tab, click|hover|scroll, display|shown|visible,
      layout|padding|margin|font|color|colour|css, label, screen|screenshot, translate|translation, message]
    pathHints: ["*.{css,scss,ui,qml,xaml}", "**/{locales,i18n}/**"]
    rule: Read new screens and messages as a first-time user. Flag unclear text, missing loading and error states, untranslated strings and controls that a keyboard cannot reach.
    check: Lint for untranslated strings, and run an accessibility checker on changed screens.

  - id: documentation
    title: Missing or wrong documentation
    definition: Documentation, a specification or an example is missing, out of date, unclear or untrue.
    examples:
      - The README still describes the old flag.
      - Say what the default is.
    keywords:
      - documentation|undocumented|readme|docs!
      - be|not documented!
      - document! this|that|it|the|what|how|why
      - doc ... say|update|mention|wrong|outdated|stale
      - update|add|fix ... doc
      - should|could|worth|please|maybe|also ... mention|clarify
      - add|include|give|provide ... example|section|link|note|reference
      - this|the section|paragraph|guide|tutorial|spec|specification ... should|say|is|need|does
      - broken|dead link
      - man|help page|text
      - consider|worth documenting!
    hints: [doc|document, mention, section|paragraph, example, describe|description, explain|explanation, clarify|unclear|ambiguous,
      outdated|inaccurate|misleading, link, reader, say, specify|spec|specification, define|definition, text, note]
    paths: ["!(CHANGELOG|CHANGES|NEWS|HISTORY).{md,mdx,rst,adoc,asciidoc,mediawiki}", "**/{doc,docs}/**/*.txt"]
    rule: Check every statement and example in changed documents against the code, and flag new or changed behaviour that the documents do not mention.
    check: Build the documentation in CI, run its examples and check its links.

  - id: wording
    title: Typos and wording
    definition: Text has a typo, a slip of grammar or an awkward phrase.
    examples:
      - Typo in the second sentence.
      - This reads awkwardly; rephrase it.
    keywords:
      - typo|misspelled|misspelling|spelling!|grammar|grammatical|grammatically|wording!|reword|rephrase|phrasing!|punctuation|capitalize|capitalization
      - missing|extra|stray|trailing|add ... period|comma|article|hyphen|apostrophe
      - full stop
      - read ... awkward|awkwardly|better|oddly|weird
      - this|the sentence
      - read weirdly|strangely|nicer
      - correct english
      - active|passive voice
    hints: [sentence, word|phrase|term, plural|singular|tense, lowercase|uppercase, awkward, spell, becomes!, terminology]
    pathHints: ["*.{md,mdx,rst,adoc,asciidoc,mediawiki,txt}"]
    suggestions: [wording, message]
    rule: Proofread changed prose, messages and comments for spelling, grammar and the project's own terms.
    check: Run a spell checker, such as typos or codespell, and a prose linter.

  - id: code-comments
    title: Code comments
    definition: A comment or doc comment is missing, stale or says nothing.
    examples:
      - Add a comment saying why the order matters.
      - This comment describes the old behaviour.
    keywords:
      - add|leave|need|deserve|worth|missing|write|include|use ... comment
      - update|fix|remove|delete|drop|keep|restore ... comment
      - comment ... outdated|stale|wrong|misleading|inaccurate|incorrect|say|explain|redundant|obsolete|unnecessary|confusing|match|describe|accurate|useful|helpful
      - outdated|stale|misleading|explanatory|doc|code|redundant|unnecessary|obvious comment
      - this|these comment
      - docstring|jsdoc|javadoc|godoc|rustdoc|doxygen|docblock|tsdoc|fixme
      - this|unresolved|leftover|add|leave|remove|a ... todo!
      - the comment ... is|was|becomes|should|lack|above|below|no|inaccurately
      - say|elaborate ... more here|about
      - explain ... why|here
    hints: [comment, explain|explanation, why, obvious, future reader|maintainer]
    suggestions: [comment]
    rule: Flag comments that the change makes untrue or that only repeat the code, and ask for one where the reason for the code cannot be seen.
    check: Make the linter require doc comments on public names.

  - id: change-description
    title: Changelog and commit messages
    definition: The changelog, release note, commit message or pull request description is missing or wrong.
    examples:
      - This needs a changelog entry.
    keywords:
      - changelog|changeset
      - change log
      - need|add|deserve ... release note
      - release note
      - news entry|item|file|txt
      - commit message|title|description|history|subject
      - pr title|description
      - pull request title|description
      - whatsnew
    hints: [commit, entry, release, news]
    paths: ["{CHANGELOG,CHANGES,NEWS,HISTORY}{,.md,.rst,.txt}", "**/.changeset/**", "**/release-notes*/**"]
    rule: Check that a change that users will notice has a changelog entry, and that the title and commit messages describe what the diff does.
    check: Require a changelog entry, and lint commit messages and titles.

  - id: naming
    title: Naming
    definition: A name misleads, says too little or breaks the project's pattern.
    examples:
      - Rename this; it returns a count, not a list.
      - The name suggests that it only reads.
    keywords:
      - rename|naming!|misnamed|misnomer
      - better|clearer|descriptive|meaningful|confusing|misleading|different|good|bad|generic|specific|consistent|shorter ... name
      - name ... confusing|misleading|unclear|suggest|imply|vague|ambiguous|reflect|descriptive|generic|better|inconsistent
      - call|name this|it|them|these _code_|something
      - be named!
      - be called! _code_
      - camel|snake|pascal|kebab case
      - camelcase|snake_case|pascalcase
      - explicit|proper|common name
      - ^becomes! _code_
    hints: [name, variable|function|method|parameter|class|field name, prefix|suffix, call it, abbreviation|abbreviate, confusing|misleading, shadow, becomes! _code_, term|terminology]
    suggestions: [rename]
    rule: Check that each new name says what the thing holds or does, and follows the pattern of the names around it.
    check: Turn on the linter's naming rules.

  - id: code-style
    title: Formatting and conventions
    definition: Layout, ordering or style departs from the project's conventions.
    examples:
      - The indentation is off here.
      - Keep this list in alphabetical order.
    keywords:
      - formatting!|formatter|indent|indentation|whitespace|spacing!|alphabetical|alphabetically|alphabetize|prettier|gofmt|stylua
      - blank|empty|extra line
      - missing|extra|trailing|add|remove ... newline|space|semicolon|brace|bracket|parenthesis|parentheses|parens
      - line length|break|wrap
      - line ... too long
      - code|coding style|convention|standard|guideline
      - style guide|nit|issue
      - follow|match ... convention|style|pattern
      - consistent with the rest|other|others
      - we ... usually|generally|typically|normally|prefer|tend
      - sort|order|group ... import|include
      - import|include order
      - single|double quote
      - we always|never use|put|write
      - brace ... line
      - style consistency
      - lets|please|to be consistent
    hints: [for consistency, style, convention, consistent|consistency|inconsistent|consistently, format, align|alignment, lint|linter,
      sort|order, newline|space, wrap, brace|semicolon, import, rest of, nit]
    suggestions: [formatting]
    rule: Compare new code with the files beside it, and flag departures from their layout, ordering and idioms that no formatter would catch.
    check: Run the formatter and the import sorter in check mode.

  # No review bot can do these, so `suggest` drafts no rule for this topic.
  - id: merge-readiness
    title: Rebasing and failing checks
    definition: The comment asks only for a step around the change, such as to rebase, settle conflicts, squash, sign off, retarget or close it, or to mend CI without saying what is wrong.
    examples:
      - This needs a rebase onto the release branch.
      - CI is red; have a look before we merge.
    keywords:
      - rebase|squash|fixup|retarget
      - merge conflict
      - fix|resolve|settle|has|have ... conflicts!
      - merge|pull ... main|master|develop|upstream
      - ci|build|pipeline|lint|linter|job|checks!|tests! ... failing!|failed!|broken|red|failure|unhappy
      - ci|checks!|tests! ... not pass
      - get|make ... ci|checks! pass|green
      - fix|mend|address|broke ... ci|build|pipeline|lint|linter|checks!
      - failing!|failed! ci|build|job|check|test
      - sign|signed off
      - cla|dco
      - base|target branch
      - close ... favor|favour|duplicate|inactivity
    hints: [ci, conflict, branch, closing!, reopen, green|red, out of date]
    check: Require passing checks and a branch without conflicts before review, or use a merge queue.
