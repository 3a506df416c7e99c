import type { Severity } from '../../model/finding.js';
import { ownWords } from '../markdown/prose.js';
import { alternatives, anyOf } from './phrases.js';

/** The words of a label such as "**[High]**" or "nit:". */
const LABELS: [Severity, string][] = [
  ['critical', 'critical, p0'],
  ['high', 'high, major, blocker, blocking, important, must.fix, p1'],
  ['medium', 'medium, moderate, p2'],
  ['low', 'low, minor, nit, nitpick, optional, non-?blocking, trivial, p3, p4'],
  ['info', 'info, fyi'],
];

const LABELLED = LABELS.map(([severity, words]): [Severity, RegExp] => {
  const word = alternatives(words);
  const opening = String.raw`^\W{0,8}(?:\w+ \()?${word}(?: (?:severity|priority|issue|bug))?(?:\*| ?[:\])!,.—–(]| - |$)`;
  return [
    severity,
    new RegExp(
      String.raw`${opening}|\b(?:severity|priority)\W{1,6}${word}\b|\b${word}[ -]severity`,
      'm',
    ),
  ];
});

/** The same said in a sentence. The mild come first, since "not a blocker" holds "blocker". */
const SPOKEN: [Severity, RegExp][] = [
  [
    'low',
    anyOf(String.raw`nit(?:s|pick\w*)?\b, non-?blocking, (?:not|n't) (?:really )?(?:an? )?(?:block|critical|big deal|important|urgent|major|serious|severe|security),
      (?:minor|small|tiny) (?:thing|point|issue|suggestion|comment), feel free to ignore, up to you, nice to have`),
  ],
  [
    'critical',
    anyOf(String.raw`(?:is|'s|a) critical\b(?! (?:section|path|region)), critical (?:bug|issue|flaw|security|vulnerab),
      remote code execution, show.?stopper`),
  ],
  [
    'high',
    anyOf(String.raw`(?:a|is) (?:\w+ )?blocker, (?:this is|'s) blocking\W*$, blocks (?:the )?(?:merge|release),
      (?:must|needs? to|has to) (?:be )?(?:fix|address|resolv)\w* (?:\w+ )?before, must (?:be )?fix,
      (?:can't|cannot|can not|must not) (?:be )?(?:merge|ship)(?:d|ped| this| it| with), (?:serious|severe|major) (?:\w+ )?(?:bug|issue|problem|flaw|regression),
      security (?:hole|vulnerability), data (?:loss|corruption)`),
  ],
];

/** How severe the writer says a finding is: `unknown` unless they say. */
export function severityOf(text: string): Severity {
  const words = ownWords(text)
    .replace(/`[^`\n]{1,300}`/g, 'code')
    .toLowerCase();
  return [...LABELLED, ...SPOKEN].find(([, pattern]) => pattern.test(words))?.[0] ?? 'unknown';
}
