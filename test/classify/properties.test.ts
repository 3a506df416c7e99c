import fc from 'fast-check';
import { expect, it } from 'vitest';
import { classified } from '../support/classified.js';
import {
  bullet,
  cleanRun,
  failedRun,
  findingsRun,
  POINTER,
  REVIEWER,
  sticky,
} from '../support/fullsend.js';
import { at, comment, inline, review, sha } from '../support/pull-files.js';

const SEEDED = { seed: 20260302, numRuns: 150 };
const digit = fc.integer({ min: 1, max: 3 });
const POINTS = ['The cursor leaks.', 'Retries never stop.', 'A vague name.'];
const point = fc.constantFrom(...POINTS);
const runWithFindings = fc
  .tuple(digit, fc.uniqueArray(point, { minLength: 1 }))
  .map(([id, texts]) =>
    findingsRun(id, { High: texts.map((text) => bullet('odd', 'src/a.ts:1', text)).join('\n') }),
  );
const anyRun = fc.oneof(runWithFindings, digit.map(cleanRun), fc.constant(failedRun('unknown')));
const stickyOf = (body) => classified({ issue_comments: [comment(REVIEWER, body)] });

it('finds every run of a sticky, and each point once', () => {
  fc.assert(
    fc.property(fc.array(anyRun, { minLength: 1, maxLength: 6 }), (runs) => {
      const body = sticky(...runs);
      const pull = stickyOf(body);
      expect(pull.runs).toHaveLength(runs.length);
      expect(pull.agent_findings.map(({ text }) => text).sort()).toEqual(
        POINTS.filter((text) => body.includes(text)).sort(),
      );
    }),
    SEEDED,
  );
});

it('never turns a sticky with findings into a clean review, however it is cut, nested or shuffled', () => {
  const mangled = fc.array(runWithFindings, { minLength: 1, maxLength: 3 }).chain((runs) => {
    const [marker, ...lines] = sticky(...runs).split('\n');
    const rest = lines.join('\n');
    return fc
      .oneof(
        fc.nat(rest.length).map((end) => rest.slice(0, end)),
        fc.shuffledSubarray(lines).map((some) => some.join('\n')),
        fc
          .constantFrom('<details>', '> ', '```\n', '<!-- ', '- ')
          .map((opener) => opener.repeat(50) + rest),
      )
      .map((text) => `${marker}\n${text}`);
  });
  fc.assert(
    fc.property(mangled, (body) => {
      const states = stickyOf(body).runs.map(({ state }) => state);
      expect(states.length).toBeGreaterThan(0);
      expect(states).not.toContain('clean');
    }),
    SEEDED,
  );
});

it('loses no item and no statement on any PR, and gives each its own id', () => {
  const login = fc.constantFrom(
    REVIEWER,
    'Copilot',
    'coderabbitai[bot]',
    'helper[bot]',
    'reviewer-a',
    null,
  );
  const body = fc.oneof(
    point,
    anyRun.map((run) => sticky(run, run)),
    fc.constantFrom('', POINTER, '- a.ts:1 Odd.'),
    fc.string(),
  );
  const state = fc.constantFrom('APPROVED', 'COMMENTED', 'CHANGES_REQUESTED', 'DISMISSED');
  const posts = fc.array(fc.tuple(login, body, digit, state, fc.nat(6)), { maxLength: 6 });
  fc.assert(
    fc.property(posts, posts, posts, (reviews, inlines, comments) => {
      const pull = classified(
        {
          reviews: reviews.map(([user, text, id, state, minute], index) =>
            review(user, text, {
              id: index + 1,
              state,
              commit_id: sha(id),
              submitted_at: at(minute),
            }),
          ),
          review_comments: inlines.map(([user, text, id, , owner]) =>
            inline(user, text, { commit_id: sha(id), pull_request_review_id: owner || null }),
          ),
          issue_comments: comments.map(([user, text]) => comment(user, text)),
        },
        { customAgents: [{ id: 'house', logins: ['helper'], givesVerdicts: true }] },
      );
      const stated = pull.items
        .filter(({ agent }) => agent)
        .flatMap(({ findings }) => findings.map(({ id }) => id));
      const merged = pull.agent_findings.flatMap(({ id, repeats }) => [id, ...repeats]);
      expect(pull.items).toHaveLength(reviews.length + inlines.length + comments.length);
      expect(merged.sort()).toEqual([...new Set(stated)].sort());
      expect(new Set(pull.runs.flatMap(({ findings }) => findings.map(({ id }) => id)))).toEqual(
        new Set(pull.agent_findings.map(({ id }) => id)),
      );
      expect(
        pull.items.filter(({ kind, findings }) => kind === 'findings' && findings.length === 0),
      ).toEqual([]);
      expect(JSON.parse(JSON.stringify(pull))).toStrictEqual(pull);
    }),
    SEEDED,
  );
});
