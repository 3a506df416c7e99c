// What the demo's invented bots write. `data/demo/reviewgap.config.json` makes them known.
import { inline, review } from '../../test/support/pull-files.js';

/** How many minutes each takes to review a push. */
export const BOT_MINUTES = { heron: 6, finch: 2, stoat: 11 };

/** What finch says on nearly any PR, until it is told to stop. Most of it gets no reply. */
const CHATTER = [
  { bot: 'Consider adding a doc comment to this function.' },
  { bot: 'This line is long; wrapping it would be easier to read.', lines: 'changed' },
  { bot: 'Prefer an arrow function here, for consistency.', reply: 'disputed' },
  { bot: 'The imports could be sorted by name.' },
  { bot: 'Consider an early return in place of this `else`.', lines: 'changed' },
  { bot: 'This number could be a named constant.' },
  { bot: 'Consider splitting this block into two paragraphs.', reply: 'disputed' },
];

export function chatterOn(index) {
  return [0, 1, 2]
    .slice(0, 1 + (index % 3))
    .map((place) => CHATTER[(3 * index + place) % CHATTER.length])
    .map((point) => ({ ...point, by: ['finch'], severity: 'low' }));
}

/** The posts of one run: a review, and an inline comment for each point. */
export function botRun(bot, story, points) {
  const login = `${bot}-bot[bot]`;
  if (story.failed) return { summary: review(login, 'Review failed: the model timed out.') };
  const words = points.length > 0 ? `I left ${points.length} inline comments.` : 'No issues found.';
  return {
    summary: review(login, words, {
      state: bot === 'heron' ? verdictOn(story, points) : 'COMMENTED',
    }),
    threads: points.map((point) => ({
      point,
      root: inline(login, point.severity ? `[${point.severity}] ${point.bot}` : point.bot),
    })),
  };
}

function verdictOn({ verdict }, points) {
  const blocks = points.some(({ severity }) => severity !== 'low');
  const given = { approve: 'APPROVED', comment: 'COMMENTED' }[verdict];
  return given ?? (blocks ? 'CHANGES_REQUESTED' : 'APPROVED');
}
