// Builders of invented fullsend comments, in the layout that its scripts write.
import { sha } from './pull-files.js';

export const REVIEWER = 'fullsend-ai-review[bot]';
export const RETRO = 'fullsend-ai-retro[bot]';
export const CODER = 'fullsend-ai-coder[bot]';
export const MARKER = '<!-- fullsend:review-agent -->';
export const POINTER = 'See the review comment above for full details.';

export const head = (digit) => `<!-- **Head SHA:** ${sha(digit)} -->`;
export const cleanRun = (digit) => `${head(digit)}\nLooks good to me`;
export const bullet = (category, place, text) => `- **[${category}]** \`${place}\` — ${text}`;

/** `sections` maps a severity heading to its bullets. */
export function findingsRun(digit, sections) {
  const parts = Object.entries(sections).map(([name, bullets]) => `#### ${name}\n\n${bullets}`);
  return `${head(digit)}\n## Review\n\n### Findings\n\n${parts.join('\n\n')}`;
}

export function failedRun(reason) {
  return `## Review\n\n**Reason:** ${reason}\n\nThis PR was NOT reviewed.`;
}

/** The runs come newest first. */
export function sticky(latest, ...earlier) {
  const history = earlier.map(
    (text, index) =>
      `<details>\n<summary>Previous run${index > 0 ? ` (${index + 1})` : ''}</summary>\n\n` +
      `<!-- sticky:history-start -->\n${text}\n<!-- sticky:history-end -->\n\n</details>`,
  );
  return [`${MARKER}\n${latest}`, ...history].join('\n\n');
}

export function ping(agent, end) {
  return (
    '<!-- fullsend:agent-status:77 -->\n<!-- fullsend:status:terminal -->\n' +
    `🤖 Finished ${agent} · ${end} · Started 9:02 AM UTC\n\nCommit: \`1111111\``
  );
}

export function ledger(value) {
  const encoded = Buffer.from(JSON.stringify({ version: 2, ...value })).toString('base64');
  return `<!-- fullsend:review-findings-v2:${encoded} -->`;
}
