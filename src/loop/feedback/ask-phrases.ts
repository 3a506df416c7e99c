import { alternatives, anyOf, openingWith } from '../../text/english/phrases.js';

// All but `BOT_COMMAND` and `THUMBS_DOWN` read text in lower case.

export const ERRAND = /\b(?:please|pls|plz|todo|needs?|must|i want|(?:can|could) you)\b/;

export const THUMBS_DOWN = /👎|❌|:(?:-1|thumbsdown):|^-1(?!\S)/mu;

/** Turns an approval into a condition, and news into an objection. */
export const RESERVATION = anyOf(String.raw`
  (?:once|if|unless|until|modulo|assuming|pending|provided|except|apart from|aside from|other than|as long as|subject to)\b,
  (?:not|\w+n't|never) (?:\w+ ){0,2}(?:merg|approv|review|ready)`);

/** The gate waits for the checks anyway. */
export const ONCE_CHECKS_PASS =
  /\b(?:once|if|assuming|pending|provided) (?:the )?(?:ci|tests?|checks|build)(?: is| are| goes)?(?: green| pass\w*)?\W*$/;

export const PRAISE = anyOf(String.raw`
  (?:is|'s) an? (?:\w+ )?(?:great|nice|good|welcome|big|solid|excellent) (?:improvement|change|addition|clean.?up|fix|feature)\W*$,
  (?:is|are|'s|looks?|reads?) (?:so )?much (?:better|cleaner|clearer|simpler|nicer)(?: now)?\W*$,
  ^(?:this|it) (?:\w+ly )?(?:simplifies|improves)\b, ^(?:it )?works (?:great|well|fine)\W*$,
  ^no (?:further|more|other) (?:comments?|feedback|notes|remarks|questions), shipit,
  (?:comments?|feedback|concerns?) (?:ha(?:s|ve) been|are|is|were|was) (?:all )?(?:addressed|resolved)\W*$`);

const DONE = alternatives(`done, fixed, addressed, resolved, updated, applied, pushed, rebased,
  tested, verified, confirmed, reviewed, noted, acknowledged, filed, tracked, backported,
  merged, merging, closed, closing`);

/** Of work done or promised. In "Updated benchmarks show a slowdown" the first word is no verb. */
export const NEWS = openingWith(String.raw`
  (?:(?:ok|okay|now|all|both|also|just) )?${DONE}(?=\W*$| (?:in|on|by|at|as|with|now|it|this|locally|and)\b),
  (?:i|we)(?:'ve|'ll| have| will) \w+, (?:i|we) (?:just )?${DONE}, i'm going to, gonna, will do, on it,
  happy to merge, approv(?:ed|ing), (?:(?:re-)?tested )?ack, cc, ptal`);

const BOT_VERBS = alternatives(`review, run, rebase, retest, retry, recreate, recheck, resolve,
  pause, resume, summary, merge, help, try again`);
const COMMAND_LINES = [
  // A path can open a line too: "/tmp is not writable".
  String.raw`[/!][a-z][\w-]*(?: (?!(?:\w+ )?(?:is|are|was|has|does|should|returns)(?:n't)?\b).{0,80})?`,
  String.raw`(?:@[\w[\]-]+|bugbot|augment|auggie) (?:\w+ )?${BOT_VERBS}(?: \w+){0,2}\W{0,3}`,
  String.raw`(?:@(?:dependabot|renovate|mergify(?:io)?|coderabbitai|rustbot)|@?bors) [^?\n]{1,60}`,
  String.raw`r\+|recheck|retest this please`,
];
export const BOT_COMMAND = new RegExp(`^(?:${COMMAND_LINES.join('|')})$`, 'gim');

/** What machines report on. It is looked for in a comment's opening alone. */
export const REPORT_TOPIC = anyOf(String.raw`
  coverage (?:report|summary|diff|is|increased|decreased|remained), codecov, coveralls,
  deploy(?:ment)? preview, preview (?:is|url|deploy), latest updates on your projects, lighthouse,
  quality gate, benchmark (?:results?|report), performance (?:alert|report), (?:bundle|package) size,
  (?:test|build|ci|lint|pipeline|workflow)s? (?:results?|report|summary|status|tasks?|passed|failed),
  (?:ci|pipeline|workflow) run, ^\W*test run, needs (?:a )?rebase, merge conflicts?, now in conflict,
  backport (?:pr|pull|failed|to|of|label), (?:pull request|pr|marked|marking|labell?ed)\b.{0,60}\bstale,
  no recent activity, been closed, changeset, contributor license, cla\b, approvalnotifier,
  for opening (?:this|your first), first contribution, maintainers? will review, won't notify you`);
