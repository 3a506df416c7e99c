import { describe, expect, it } from 'vitest';
import {
  feedbackAt,
  idOf,
  RABBIT,
  replyMarker,
  serve,
  threadState,
  VIEWER,
} from '../../support/github-live/scenes.js';
import { at, comment, inline, replyTo, review } from '../../support/pull-files.js';

async function standing(root, later, parts) {
  const { items } = await feedbackAt(await serve([root, ...later], parts));
  const { status, reason } = items.find(({ id }) => id === idOf(root));
  return `${status} ${reason}`;
}

describe('the status of a thread', () => {
  const root = inline('reviewer-a', 'This drops the last page.');
  const by = (login, text = 'Hm, I am not sure.') => replyTo(root, login, text);
  const ours = (verdict, login = VIEWER) => by(login, `So.\n\n${replyMarker(root, verdict)}`);

  it.each([
    ['nobody answered', [], 'new unanswered'],
    ['we left it to a person', [ours('needs-human')], 'pending needs-human'],
    ['a bot wrote after that', [ours('needs-human'), by(RABBIT)], 'pending needs-human'],
    ['a person decided', [ours('needs-human'), by('reviewer-a')], 'new follow-up'],
    ['the user decided, under our login', [ours('needs-human'), by(VIEWER)], 'new follow-up'],
    ['we answered and did not resolve', [ours('fixed')], 'pending resolve-missing'],
    [
      'we answered the follow-up too',
      [ours('fixed'), by('reviewer-a'), ours('declined')],
      'pending resolve-missing',
    ],
    ['a person objected', [ours('fixed'), by('reviewer-a')], 'new follow-up'],
    ['the author is thinking', [by('pr-author'), by(RABBIT)], 'pending author-replied'],
    ['the viewer is thinking', [by(VIEWER)], 'pending author-replied'],
    ['the reviewer came back', [by('pr-author'), by('reviewer-a')], 'new unanswered'],
    ['a maintainer ran reply', [ours('fixed', 'maintainer')], 'pending resolve-missing'],
    ['a stranger typed a marker', [ours('fixed', 'outsider')], 'new unanswered'],
    [
      "the marker is another item's",
      [by('maintainer', replyMarker(inline('x', ''), 'fixed'))],
      'new unanswered',
    ],
  ])('when %s', async (_, replies, expected) => {
    expect(await standing(root, replies)).toBe(expected);
  });

  it('is handled once resolved, whatever was said', async () => {
    const review_threads = [threadState(root, { isResolved: true })];
    expect(await standing(root, [ours('needs-human')], { review_threads })).toBe(
      'handled resolved',
    );
  });

  it('believes the reply marker of an author without write access', async () => {
    const github = await serve(
      [root, ours('fixed', 'pr-author')],
      {},
      { permissions: { 'pr-author': 'read' } },
    );
    expect((await feedbackAt(github)).items[0].reason).toBe('resolve-missing');
  });

  it('stays new when the author adds to their own request', async () => {
    const own = inline('pr-author', 'Rename this before merging.');
    expect(await standing(own, [replyTo(own, 'pr-author', 'And its test.')])).toBe(
      'new unanswered',
    );
  });
});

describe('the status of a comment', () => {
  const text = 'Please add a test for the **empty** page.\nAnd one for the last.';
  const root = comment('reviewer-a', text);
  const edited = { ...root, edited_at: at(500) };
  const quoting = (login, words = 'add a test for the empty page') =>
    comment(login, `> ${words}\n\nDone.`);
  const ours = (verdict) => comment(VIEWER, `> ${text}\n\nSo.\n\n${replyMarker(root, verdict)}`);
  const watchers = (result) =>
    comment(VIEWER, `So.\n\n<!-- reviewgap:watch trigger=${idOf(root)} result=${result} -->`);

  it.each([
    ['the author quotes it', root, [quoting('pr-author')], 'handled replied'],
    [
      'the viewer quotes it in a review',
      root,
      [review(VIEWER, quoting(VIEWER).body)],
      'handled replied',
    ],
    ['someone else quotes it', root, [quoting('reviewer-b')], 'new unanswered'],
    [
      'the quotation could be of anything',
      root,
      [quoting('pr-author', 'a test')],
      'new unanswered',
    ],
    ['it was edited after the quotation', edited, [quoting('pr-author')], 'new unanswered'],
    ['our marker answered an earlier text', root, [ours('fixed')], 'new unanswered'],
    ['we left it to a person', root, [ours('needs-human')], 'pending needs-human'],
    ['the watcher pushed for it', root, [watchers('commit')], 'handled replied'],
    ['the watcher failed at it', root, [watchers('failed')], 'new unanswered'],
  ])('when %s', async (_, item, later, expected) => {
    expect(await standing(item, later)).toBe(expected);
  });

  it('is not settled by a quotation that came before it', async () => {
    const { items } = await feedbackAt(await serve([quoting('pr-author'), root]));
    expect(items).toMatchObject([{ id: idOf(root), status: 'new' }]);
  });
});
