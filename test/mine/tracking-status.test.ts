import { expect, it } from 'vitest';
import { trackingStatus } from '../../src/mine/gaps/tracking-status.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { findTopic } from '../../src/taxonomy/taxonomy.js';
import { issue } from '../support/taxonomy.js';

const topic = findTopic(starterTaxonomy(), 'resource-leaks');
const linking = (...issues) => ({ ...topic, issues });
const search = (issues, more = {}) => ({
  label: 'agent/review',
  searched: ['acme/shop'],
  issues,
  ...more,
});
const CLOSED = issue(12, 'Locks', { closed_at: '2026-03-01T00:00:00Z' });
const TIMES = ['2026-02-28T00:00:00Z', '2026-03-02T00:00:00Z', '2026-03-03T00:00:00Z'];

it('shows a linked issue with its state and the history of its evidence', () => {
  const trail = [
    issue(30, 'Evidence for #12 and #13: b'),
    issue(20, 'Evidence for shop#12: a', { repo: 'acme/web' }),
    issue(40, 'Evidence for #120'),
    issue(41, 'Evidence for #12', { repo: 'acme/web' }),
  ];
  expect(trackingStatus(linking('Acme/Shop#12'), search([CLOSED, ...trail]), TIMES)).toEqual({
    status: 'known',
    recurs_after_close: 2,
    issues: [
      {
        ref: 'Acme/Shop#12',
        url: CLOSED.url,
        title: 'Locks',
        state: 'closed',
        closed_at: CLOSED.closed_at,
        evidence: { count: 2, first: trail[1].created_at, last: trail[0].created_at },
      },
    ],
  });
});

it('counts no recurrence while a linked issue is open, or was never read', () => {
  const found = search([CLOSED, issue(13, 'More locks')]);
  for (const other of ['acme/shop#13', 'acme/shop#99']) {
    expect(trackingStatus(linking('acme/shop#12', other), found, TIMES).recurs_after_close).toBe(0);
  }
  expect(trackingStatus(linking('acme/shop#12'), null, TIMES)).toMatchObject({
    status: 'known',
    issues: [{ state: 'unknown' }],
  });
});

it.each([
  [issue(1, 'Review agent misses a memory leak'), 'possible-match'],
  [issue(1, 'Teach the bot', { labels: ['agent/review', 'Resource leaks'] }), 'possible-match'],
  [issue(1, 'Teach the bot', { body: 'Topic: resource-leaks' }), 'possible-match'],
  [issue(1, 'Evidence for #3: a memory leak'), 'novel'],
  [issue(1, 'Review agent is slow'), 'novel'],
])('matches an unlinked issue by what it says (%#)', (found, status) => {
  const unrelated = issue(99, 'Review agent times out');
  expect(trackingStatus(topic, search([found, unrelated])).status).toBe(status);
});

it('never calls a topic novel unless every repository was searched, and tracking issues were found', () => {
  const other = issue(1, 'Review agent is slow');
  const searches = [
    null,
    search([other], { searched: [] }),
    search([other], { unsearched: ['acme/web'] }),
    search([]),
    search([issue(2, 'Evidence for #9: a slow review')]),
    search([{ ...other, labels: ['bug'] }]),
  ];
  expect(searches.map((one) => trackingStatus(topic, one).status)).toEqual(
    Array(6).fill('not-searched'),
  );
});
