import { expect, it } from 'vitest';
import { evidenceOf } from '../../src/audit/evidence.js';
import { botReview, classified, idOf, person } from '../support/audit-cases.js';
import { at, replyTo } from '../support/pull-files.js';

it("gives a reply its thread, with who spoke and the bot's finding by its id", () => {
  const [head, root] = botReview('alpha', ['The lock leaks.']);
  const logins = ['pr-author', 'reviewer-b', 'reviewer-a', 'reviewer-a'];
  const replies = logins.map((login, n) =>
    replyTo(root, login, `Turn ${n}`, { created_at: at(30 + n) }),
  );
  const { comments, agent_findings } = evidenceOf(classified([head, root, ...replies]));
  expect(comments[1]).toMatchObject({
    before: [
      { speaker: 'agent', id: agent_findings[0].id },
      { speaker: 'pr-author', id: null },
      { speaker: 'other-reviewer', id: idOf(replies[1]) },
    ],
    after: [{ speaker: 'same-reviewer', text: 'Turn 3' }],
  });
});

it('keeps the first and the nearest turns of a long thread', () => {
  const root = person('Opening');
  const replies = Array.from({ length: 30 }, (_, n) =>
    replyTo(root, 'reviewer-a', `${n}`, { created_at: at(40 + n) }),
  );
  const { before } = evidenceOf(classified([root, ...replies])).comments.at(-1);
  expect([before.length, before[0].text, before.at(-1).text]).toEqual([11, 'Opening', '28']);
});

it("shows a merged finding's other wordings, and no remark on the process", () => {
  const pull = classified([botReview('alpha', ['The lock leaks.', 'A path is protected.'])]);
  pull.agent_findings[0].rewordings = ['Release the lock.'];
  pull.agent_findings[1].comparable = false;
  const texts = evidenceOf(pull).agent_findings.map(({ text }) => text);
  expect(texts).toEqual(['The lock leaks.\n\nRelease the lock.']);
});
