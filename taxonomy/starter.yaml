version: 1
revision: 1
lastCoreTopic: naming

topics:
  - id: missing-tests
    title: Missing tests
    definition: New or changed behaviour has no test.
    keywords: [add|write|need|missing|no ... test|tests, test coverage, untested]

  - id: error-handling
    title: Error handling
    definition: A failure is swallowed, or reported badly.
    keywords: [error handling, swallow, silently, exception, catch, panic, error message]

  - id: edge-cases
    title: Empty values and edge cases
    definition: Null, empty or extreme input is not handled.
    keywords: ["null", nil, edge case, off by one, empty, overflow]

  - id: concurrency
    title: Concurrency
    definition: Work that runs at the same time can interfere.
    keywords: [race, deadlock, mutex, thread safe, concurrent, lock]

  - id: security
    title: Security
    definition: Untrusted input or a secret is mishandled.
    keywords: [injection, sanitize, secret, xss, vulnerability, security, authorization]

  - id: breaking-changes
    title: Breaking changes
    definition: A change breaks existing callers or data.
    keywords: [breaking change, backward|backwards compatibility|compatible]

  - id: performance
    title: Wasted work
    definition: The code does more work than it needs to.
    keywords: [performance, slow, expensive, allocation, cache]

  - id: duplication
    title: Duplication and reuse
    definition: The change repeats code that exists.
    keywords: [duplicate, reuse, already have|exists]

  - id: dead-code
    title: Unneeded code
    definition: Code is unused or not needed.
    keywords: [unused, dead code, not needed, unnecessary, redundant, remove]

  - id: documentation
    title: Documentation
    definition: Documentation is missing or wrong.
    keywords: [docs, documentation, readme, changelog, docstring, typo]

  - id: naming
    title: Naming
    definition: A name misleads.
    keywords: [rename, naming, better name]
