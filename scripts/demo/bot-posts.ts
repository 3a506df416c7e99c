// What each of the demo's bots writes for a story, in that bot's own layout.
import { comment, inline, review } from '../../test/support/pull-files.js';

const CODERABBIT_LEVELS = { critical: '🔴 Critical', high: '🟠 Major', medium: '🟡 Minor' };

/** Each returns the posts of one run: a review, its inline comments by point, and any sticky. */
export const BOT_RUNS = { fullsend, copilot, coderabbit };

function fullsend({ story, points, head, at }) {
  const login = 'fullsend-ai-review[bot]';
  const sticky = (text) =>
    comment(login, `<!-- fullsend:review-agent -->\n${text}`, { created_at: at });
  if (story.failed) {
    return { sticky: sticky('## Review\n\n**Reason:** tool-failure\n\nThis PR was NOT reviewed.') };
  }
  const entries = points.map(
    ({ severity, line, bot }) =>
      `#### ${severity.replace(/^./, (letter) => letter.toUpperCase())}\n\n- **[correctness]** \`${story.file}:${line}\` — ${bot}`,
  );
  const text = entries.length
    ? `## Review\n\n### Findings\n\n${entries.join('\n\n')}`
    : 'Looks good to me';
  const blocks = points.some(({ severity }) => severity !== 'low');
  const state = { approve: 'APPROVED', comment: 'COMMENTED' }[story.verdict];
  const body = blocks ? 'See the review comment above for full details.' : '';
  return {
    sticky: sticky(`<!-- **Head SHA:** ${head} -->\n${text}`),
    ...reviewWith(
      review(login, body, { state: state ?? (blocks ? 'CHANGES_REQUESTED' : 'APPROVED') }),
      points,
      ({ severity, bot }) => inline(login, `**[${severity}]** correctness\n\n${bot}`),
    ),
  };
}

function copilot({ story, points }) {
  const outcome = story.failed
    ? 'Copilot encountered an error and was unable to review this pull request.'
    : `## Pull request overview\n\n${story.title}.\n\nCopilot reviewed 1 out of 1 changed files in this pull request and generated ${points.length || 'no'} comments.`;
  return reviewWith(review('copilot-pull-request-reviewer[bot]', outcome), points, ({ bot }) =>
    inline('Copilot', bot),
  );
}

function coderabbit({ story, points }) {
  if (story.failed) return {};
  const login = 'coderabbitai[bot]';
  const summary = review(login, `**Actionable comments posted: ${points.length}**`);
  return reviewWith(summary, points, ({ severity, bot }) =>
    inline(
      login,
      `_⚠️ Potential issue_ | _${CODERABBIT_LEVELS[severity] ?? '🔵 Trivial'}_\n\n${bot}`,
    ),
  );
}

function reviewWith(summary, points, commentOn) {
  return { summary, threads: points.map((point) => ({ point, root: commentOn(point) })) };
}
