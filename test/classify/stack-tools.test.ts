import { describe, expect, it } from 'vitest';
import { classified } from '../support/classified.js';
import { comment } from '../support/pull-files.js';
import { fence, lines, paragraphs, quoted } from './agents/sample.js';

const icon =
  '<a href="https://example.com/7"><img src="https://example.com/i.png" alt="Graphite"/></a>';
const graphite = paragraphs(
  lines(
    `* **#7** ${icon} 👈 <a href="https://example.com">(View in Graphite)</a>`,
    '* `main`',
    '<hr />',
  ),
  '## How to use the Graphite Merge Queue',
  'Add the label <kbd>queue</kbd> to this PR to add it to the merge queue.',
  '- _hotfix_ - for urgent fixes, skip the queue and merge this PR next',
  'Please do not merge from GitHub as this will restart CI on PRs being processed by the merge queue.',
  'This stack of pull requests is managed by <a href="https://example.com"><b>Graphite</b></a>.',
);
const activity =
  '### Merge activity\n\n* **Aug 3, 9:40 AM UTC**: Mira merged this pull request with [Graphite](https://example.com).';

const itemOf = (body) => classified({ issue_comments: [comment('mira', body)] }).items[0];

describe("a stacking tool's comment under a person's login", () => {
  it.each([
    graphite,
    graphite.replaceAll('\n', '\r\n'),
    activity,
    '> [!WARNING]\n> This pull request is not mergeable via GitHub because a downstack PR is open. Merge it as a stack on Graphite.\n> Learn more\n\n' +
      graphite,
    'This change is part of the following stack:\n\n- #7 ◀\n    - #8\n\n<sub>Change managed by [git-spice](https://example.com).</sub>',
    'Stack from [ghstack](https://example.com) (oldest at bottom):\n* __->__ #8\n* #7',
    '**Stack**:\n- #8\n- #7 ⬅\n\n⚠️ *Part of a stack created by [spr](https://example.com). Do not merge manually.*',
    'Stacked PRs:\n * #8\n * #7',
  ])('is noise: %j', (body) => {
    expect(itemOf(body)).toMatchObject({ class: 'bot_noise', findings: [], is_stack_notice: true });
  });

  it.each([
    paragraphs(quoted(graphite), 'Please split this up.'),
    paragraphs(graphite, 'The export drops the last row.'),
    paragraphs(activity, '- Please rename `total`.'),
    `Stack:\n\n${fence('at nextPage (pager.ts:4)')}`,
    'Graphite shows a conflict. Please restack.',
    'Stack:\n- #8 must land first, since this one calls its function',
  ])("is the person's if they say anything themselves: %j", (body) => {
    expect(itemOf(body).class).toBe('human_comment');
  });
});
