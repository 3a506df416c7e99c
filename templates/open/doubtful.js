// The queue of doubtful judgements: one at a time, each settled by a correction.

import { correctionsOf, loadFinding } from './corrections.js';
import { botFindingsView, commentView, element, fill, link, nearestFirst } from './elements.js';
import { afterPause, ask, inOrder, offer, startToolbar } from './toolbar.js';

const RULINGS = {
  gap: 'Counted as a gap',
  matched: 'Counted as a match',
  'no-finding': 'Counted as no finding',
  unreviewed: 'Counted as a finding that no bot reviewed',
};

const headline = element(
  'p',
  { id: 'headline', class: 'open-headline' },
  'Working out the figures…',
);
const card = element('div');
let ids = [];
let place = 0;
const settled = new Set();
let latestFigures = 0;

const fetchHeadline = afterPause(async () => {
  const turn = latestFigures;
  const answer = await ask('api/headline').catch(({ message }) => ({
    headline: `The figures could not be worked out. ${message}`,
  }));
  if (turn !== latestFigures) return;
  headline.textContent = answer.headline;
  headline.ariaBusy = null;
});

function showHeadline() {
  latestFigures += 1;
  headline.ariaBusy = 'true';
  fetchHeadline();
}

async function show(wanted) {
  const hasMoved = wanted !== place;
  place = wanted;
  const moves = [
    { key: 'k', label: 'Back', run: () => show(place - 1), disabled: place === 0 },
    { key: 'j', label: 'Next', run: () => show(place + 1), disabled: place === ids.length },
  ];
  const progress = `${ids.filter((id) => settled.has(id)).length} of ${ids.length} settled`;
  // If this one cannot be loaded, no key may still act on the last one.
  fill(card, place === ids.length && endView());
  offer(progress, moves);
  if (place === ids.length) return;
  const finding = await loadFinding(ids[place]);
  fill(card, findingView(finding));
  offer(`Judgement ${place + 1} of ${ids.length} · ${progress}`, [
    ...correctionsOf(finding),
    ...moves,
  ]);
  if (hasMoved) window.scrollTo(0, 0);
}

function findingView(finding) {
  const { pr, url, title, text, comment, is, serious, unclear, confidence, reason } = finding;
  const isNamed = ({ id }) => finding.matches.some((match) => match.id === id);
  const near = nearestFirst(finding.candidates, comment);
  const isOnePoint = is !== 'no-finding' && text !== comment.text;
  const sureness = unclear
    ? 'The judge could not tell.'
    : `The judge was ${Math.round(confidence * 100)}% sure.`;
  return [
    element('h2', {}, link(url, pr), ` ${title}`),
    element(
      'div',
      { class: 'open-columns' },
      element(
        'section',
        { class: 'open-card' },
        element('h3', {}, 'What the reviewer wrote'),
        commentView(comment),
        (isOnePoint || /\.\d+$/.test(finding.id)) &&
          element('p', {}, element('b', {}, 'The point in doubt: '), text),
        element('h3', {}, `${RULINGS[is]}${serious ? ', and serious' : ''}`),
        element('p', {}, confidence === 1 ? reason : `${sureness} ${reason}`),
      ),
      element(
        'section',
        { class: 'open-card' },
        element('h3', {}, 'What the bots raised'),
        botFindingsView([...near.filter(isNamed), ...near.filter((one) => !isNamed(one))], isNamed),
      ),
    ),
  ];
}

function endView() {
  const skipped = ids.filter((id) => !settled.has(id)).length;
  const text =
    skipped > 0
      ? `That was the last one. You passed over ${skipped}. `
      : 'No doubtful judgement is left that would move a figure. ';
  return element(
    'p',
    { class: 'open-card' },
    text,
    element('a', { href: './' }, 'See the report'),
    '.',
  );
}

/** A ruling moves on, and an undo goes back to what it undid. */
async function afterChange({ body }, { undone }) {
  if (body.is) settled[undone ? 'delete' : 'add'](body.id);
  if (undone && body.id && !ids.includes(body.id)) ids = await ask('api/doubts');
  const at = ids.indexOf(body.id);
  await show(at < 0 ? Math.min(place, ids.length) : at + Number(!undone && body.is !== undefined));
  showHeadline();
}

fill(
  document.querySelector('#queue'),
  element(
    'p',
    { class: 'open-quiet' },
    'The judge was unsure of these, and each would move a figure. Your answers are saved as corrections.',
  ),
  headline,
  card,
);
startToolbar(afterChange);
inOrder(async () => {
  ids = await ask('api/doubts');
  await show(0);
  showHeadline();
});
