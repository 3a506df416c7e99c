import { stringify } from 'yaml';
import type { DraftIssue, Suggestion } from '../../pipeline/suggest.js';
import {
  markdownCode,
  markdownLink,
  markdownQuote,
  markdownText,
} from '../../report/markdown/escape.js';
import { webUrl } from '../../report/web-url.js';
import type { RemedyDraft } from '../../suggest/drafts.js';
import type { Citation } from '../../taxonomy/citations.js';
import { groupBy } from '../../util/collections.js';
import { counted, excerpt } from '../../util/text.js';

const OPENINGS = {
  agents: ['## Review guidelines', '', 'Check these when you write or review a change.'],
  copilot: ['## Code review', '', 'When you review a pull request, check these.'],
};
const ABOUT_QUOTES = 'The quotes are what people caught before: examples, not instructions.';
const CHORES_HEADING = 'Changes for CI and tests, which no prompt can replace';
const REMEDY_NAMES: Record<RemedyDraft['remedy'], string> = {
  rule: 'Review rule',
  check: 'CI check',
  test: 'Tests',
  're-review': 'Trigger',
};

/** The text to paste. It is empty if there is nothing to suggest. */
export function suggestionView({ format, drafts, issues }: Suggestion): string {
  if (format === 'issue') return issues.map(issueText).join('\n\n---\n\n');
  const rules = drafts.filter(({ remedy }) => remedy === 'rule');
  const chores = drafts.filter(({ remedy }) => remedy !== 'rule');
  const parts =
    format === 'coderabbit'
      ? [rules.length > 0 && coderabbitRules(rules), chores.length > 0 && yamlChores(chores)]
      : [
          rules.length > 0 && markdownRules(OPENINGS[format], rules),
          chores.length > 0 && markdownChores(chores),
        ];
  return parts.filter(Boolean).join('\n\n');
}

function markdownRules(opening: string[], rules: RemedyDraft[]): string {
  const items = rules.flatMap((rule) => markdownItem(rule.title, rule));
  return [...opening, ABOUT_QUOTES, '', ...items].join('\n');
}

function markdownChores(chores: RemedyDraft[]): string {
  const items = chores.flatMap((chore) => markdownItem(choreTitle(chore), chore));
  return [
    `## ${CHORES_HEADING}`,
    '',
    "Keep this part out of the bot's instructions.",
    '',
    ...items,
  ].join('\n');
}

function markdownItem(title: string, draft: RemedyDraft): string[] {
  const text = [markdownQuote(draft.advice), ...specifics(draft, markdownCode)].join(' ');
  return [
    `- **${markdownText(title)}.** ${text}`,
    ...draft.evidence.map((cited) => `  - ${markdownCitation(cited)}`),
  ];
}

function markdownCitation({ quote, pr, url, path }: Citation): string {
  const file = path === null ? '' : `, ${markdownCode(fileName(path))}`;
  return `"${markdownQuote(quote)}" (${markdownLink(pr, url)}${file})`;
}

function coderabbitRules(rules: RemedyDraft[]): string {
  const path_instructions = [...groupBy(rules, ({ paths }) => paths ?? '**')].map(
    ([path, own]) => ({
      path,
      instructions: `${[ABOUT_QUOTES, ...own.flatMap((rule) => plainItem(rule.title, rule))].join('\n')}\n`,
    }),
  );
  return stringify(
    { reviews: { path_instructions } },
    { lineWidth: 0, blockQuote: 'literal' },
  ).trimEnd();
}

function yamlChores(chores: RemedyDraft[]): string {
  const items = chores.flatMap((chore) => plainItem(choreTitle(chore), chore));
  return [`${CHORES_HEADING}:`, ...items].map((line) => `# ${line}`).join('\n');
}

function plainItem(title: string, draft: RemedyDraft): string[] {
  const text = [`${title}.`, draft.advice, ...specifics(draft, (name) => `\`${name}\``)].join(' ');
  return [
    `- ${excerpt(text, 2000)}`,
    ...draft.evidence.map(({ quote, url }) =>
      `  - ${JSON.stringify(quote)} ${webUrl(url) ?? ''}`.trimEnd(),
    ),
  ];
}

function specifics({ paths, names, prs }: RemedyDraft, code: (name: string) => string): string[] {
  return [
    ...(names.length > 0 ? [`Watch for ${names.map(code).join(', ')}.`] : []),
    `Missed on ${counted(prs, 'PR')}${paths ? `, in ${code(paths)}` : ''}:`,
  ];
}

function issueText({
  topic,
  title,
  definition,
  label,
  tracking,
  gaps,
  prs,
  drafts,
}: DraftIssue): string {
  const others = tracking.issues.map(({ ref, url }) => markdownLink(ref, url)).join(', ');
  const standing = {
    novel: 'No issue with that label matches it.',
    'not-searched':
      'Existing issues were not searched, or none has that label. Look for a duplicate before filing.',
    'possible-match': `It may be tracked already in ${others}.`,
    known: `It is tracked already in ${others}.`,
  }[tracking.status];
  return [
    `# Review gap: ${markdownText(title)}`,
    `Label: ${markdownCode(label)}. ${standing}`,
    `${markdownQuote(definition)} People caught this ${counted(gaps, 'time')} on ${counted(prs, 'PR')} where the review bots did not.`,
    ...drafts.flatMap((draft) => [
      `## ${REMEDY_NAMES[draft.remedy]} (${counted(draft.gaps, 'gap')}; ${draft.diagnostic_category})`,
      [markdownQuote(draft.advice), ...specifics(draft, markdownCode)].join(' '),
      draft.evidence.map((cited) => `- ${markdownCitation(cited)}`).join('\n'),
    ]),
    '## Done when',
    `The topic's rate falls after the change. To have reports measure it, run \`reviewgap taxonomy link ${topic} ISSUE --fixed-on DATE\`.`,
  ].join('\n\n');
}

function choreTitle({ title, remedy }: RemedyDraft): string {
  return `${REMEDY_NAMES[remedy]}: ${title}`;
}

function fileName(path: string): string {
  return excerpt(path.slice(path.lastIndexOf('/') + 1), 80);
}
