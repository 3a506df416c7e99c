import type { Severity } from '../../model/finding.js';
import { parseComment } from './clauses.js';
import { anyOf, anywhere, oneOf, regex } from './phrases.js';

const LABELS: [Severity, RegExp][] = [
  ['critical', label('critical p0', 'Critical')],
  ['high', label('high major blocker blocking important must.fix p1', 'Must-fix')],
  ['medium', label('medium moderate p2', 'P2')],
  ['low', label('low minor nit nitpick optional non-?blocking trivial p3 p4', 'Nit')],
  ['info', label('info fyi', 'FYI')],
];

/** The same said in a sentence. The mild come first, since "not a blocker" holds "blocker". */
const SPOKEN: [Severity, RegExp][] = [
  [
    'low',
    anyOf([
      { pattern: /nit(?:s|pick\w*)?\b|non-?blocking/, matches: ['Non-blocking, but odd'] },
      {
        pattern: /(?:not|n't) (?:really )?(?:an? )?(?:block|critical|serious|major|security)/,
        matches: ['Not a blocker'],
      },
      {
        pattern: /(?:minor|small) (?:thing|issue)/,
        matches: ['One small thing'],
      },
      { pattern: /up to you/, matches: ['Up to you'] },
    ]),
  ],
  [
    'critical',
    anyOf([
      {
        pattern: /(?:is|'s|a) critical\b(?! (?:section|path))/,
        matches: ['This is critical'],
        rejects: ['This is a critical section'],
      },
      {
        pattern: /critical (?:bug|issue|security)|remote code execution|show.?stopper/,
        matches: ['It allows remote code execution', 'A showstopper'],
      },
    ]),
  ],
  [
    'high',
    anyOf([
      {
        pattern: /(?:a|is) (?:\w+ )?blocker|(?:this is|'s) blocking\W*$|blocks (?:the )?merge/,
        matches: ['This is a blocker', 'It blocks the merge'],
        rejects: ['This is a blocking call'],
      },
      {
        pattern:
          /(?:must|needs? to|has to) (?:be )?(?:fix|address)\w* (?:\w+ )?before|must (?:be )?fix/,
        matches: ['It has to be fixed before Friday', 'This must be fixed'],
      },
      {
        pattern: /(?:can't|cannot) (?:be )?(?:merge|ship)(?:d|ped| this| it| with)/,
        matches: ["We can't ship this"],
      },
      {
        pattern: /(?:serious|severe|major) (?:\w+ )?(?:bug|issue|problem|flaw)/,
        matches: ['A serious bug'],
      },
      {
        pattern: /security (?:hole|vulnerability)|data loss/,
        matches: ['It means data loss'],
      },
    ]),
  ],
];

/** How severe the writer says a finding is: `unknown` unless they say. */
export function severityOf(text: string): Severity {
  const words = parseComment(text).words.replace(/`[^`\n]{1,300}`/g, 'code');
  return [...LABELS, ...SPOKEN].find(([, pattern]) => pattern.test(words))?.[0] ?? 'unknown';
}

/** Whether a text opens with a severity, as in "[P1] It leaks" or "nit: spacing". */
export function opensWithSeverity(words: string): boolean {
  return LABELS.some(([, pattern]) => words.search(pattern) === 0);
}

/** The forms in which one of the words is a label. */
function label(words: string, example: string): RegExp {
  const word = oneOf(words);
  return anywhere([
    {
      pattern: regex`(?<=^|\n)\W{0,8}(?:\w+ \()?${word}(?: (?:severity|priority|issue|bug))?(?:\*| ?[:\])!,.—–(]| - |\n|$)`,
      matches: [`**[${example}]** It leaks`, `issue (${example}): it leaks`],
      rejects: [`${example} values overflow`],
    },
    {
      pattern: regex`\b(?:severity|priority)\W{1,6}${word}\b|\b${word}[ -]severity`,
      matches: [`It leaks. Severity: ${example}`],
    },
  ]);
}
