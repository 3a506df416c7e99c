import type { Severity } from '../../model/finding.js';
import { ownWords } from '../markdown/prose.js';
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
        pattern:
          /(?:not|n't) (?:really )?(?:an? )?(?:block|critical|big deal|important|urgent|major|serious|severe|security)/,
        matches: ['Not a blocker'],
      },
      {
        pattern: /(?:minor|small|tiny) (?:thing|point|issue|suggestion|comment)/,
        matches: ['One small thing'],
      },
      { pattern: /feel free to ignore|up to you|nice to have/, matches: ['Up to you'] },
    ]),
  ],
  [
    'critical',
    anyOf([
      {
        pattern: /(?:is|'s|a) critical\b(?! (?:section|path|region))/,
        matches: ['This is critical'],
        rejects: ['This is a critical section'],
      },
      {
        pattern:
          /critical (?:bug|issue|flaw|security|vulnerab)|remote code execution|show.?stopper/,
        matches: ['It allows remote code execution', 'A showstopper'],
      },
    ]),
  ],
  [
    'high',
    anyOf([
      {
        pattern:
          /(?:a|is) (?:\w+ )?blocker|(?:this is|'s) blocking\W*$|blocks (?:the )?(?:merge|release)/,
        matches: ['This is a blocker', 'It blocks the release'],
        rejects: ['This is a blocking call'],
      },
      {
        pattern:
          /(?:must|needs? to|has to) (?:be )?(?:fix|address|resolv)\w* (?:\w+ )?before|must (?:be )?fix/,
        matches: ['It has to be fixed before Friday', 'This must be fixed'],
      },
      {
        pattern:
          /(?:can't|cannot|can not|must not) (?:be )?(?:merge|ship)(?:d|ped| this| it| with)/,
        matches: ["We can't ship this"],
      },
      {
        pattern: /(?:serious|severe|major) (?:\w+ )?(?:bug|issue|problem|flaw|regression)/,
        matches: ['A serious bug'],
      },
      {
        pattern: /security (?:hole|vulnerability)|data (?:loss|corruption)/,
        matches: ['It means data loss'],
      },
    ]),
  ],
];

/** How severe the writer says a finding is: `unknown` unless they say. */
export function severityOf(text: string): Severity {
  const words = ownWords(text).replace(/`[^`\n]{1,300}`/g, 'code');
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
