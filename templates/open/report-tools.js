// Adds the toolbar to the report. Its keys correct the row that was last clicked or focused.

import { correctionsOf, loadFinding } from './corrections.js';
import { excerpt } from './elements.js';
import { ask, complain, inOrder, offer, startToolbar } from './toolbar.js';

const STATES = {
  gap: 'Gap',
  matched: 'Match',
  'no-finding': 'No finding',
  unreviewed: 'No bot reviewed',
};
const MOVES = [
  { key: 'k', label: 'Previous', run: () => move(-1) },
  { key: 'j', label: 'Next', run: () => move(1) },
];

let chosenId = null;
/** Its place among the rows on show, to go on from there if a correction takes it out of the list. */
let chosenPlace = 0;
let latestPage = 0;

const shownRows = () =>
  [...document.querySelectorAll('[data-finding]')].filter((row) => row.checkVisibility());
const isChosen = (row) => row.dataset.finding === chosenId;

function markChosen() {
  for (const row of document.querySelectorAll('[data-finding][aria-current]'))
    row.ariaCurrent = null;
  const rows = shownRows();
  const place = rows.findIndex(isChosen);
  if (place < 0) return;
  rows[place].ariaCurrent = 'true';
  chosenPlace = place;
}

async function choose(id) {
  chosenId = id;
  markChosen();
  // Until the finding is loaded, no key may act on the last one.
  offer('To correct a finding, click it or press j.', MOVES);
  if (id === null) return;
  const finding = await loadFinding(id);
  const state = finding.side === 'bot' ? 'A bot’s finding' : STATES[finding.is];
  offer(`${state}: “${excerpt(finding.text)}”`, [...correctionsOf(finding), ...MOVES]);
}

function move(step) {
  const rows = shownRows();
  const place = rows.findIndex(isChosen);
  const wanted = place < 0 ? chosenPlace - Number(step < 0) : place + step;
  if (wanted === rows.length)
    document.querySelector('.list:not([hidden]) .more:not([hidden])')?.click();
  const row = shownRows()[Math.max(0, wanted)] ?? rows.at(-1);
  if (!row) return;
  const chosen = choose(row.dataset.finding);
  row.querySelector('summary, a')?.focus({ preventScroll: true });
  row.scrollIntoView({ block: 'nearest' });
  return chosen;
}

function onPointing({ target }) {
  const id = target.closest('[data-finding]')?.dataset.finding;
  if (id) inOrder(() => id !== chosenId && choose(id));
}

/** Figures take longer than a save, so the keys go on working while they are fetched. */
async function showFreshFigures() {
  const turn = ++latestPage;
  document.querySelector('main').ariaBusy = 'true';
  const page = await ask('./');
  if (turn !== latestPage) return;
  const fresh = new DOMParser().parseFromString(page, 'text/html');
  document.dispatchEvent(new CustomEvent('reviewgap:replace', { detail: fresh }));
}

/** A key must not correct a row that a filter or another list has put out of sight. */
function forgetHiddenChoice() {
  inOrder(() => {
    if (chosenId === null || shownRows().some(isChosen)) return;
    chosenPlace = 0;
    return choose(null);
  });
}

startToolbar(async ({ body }) => {
  showFreshFigures().catch(({ message }) =>
    complain(new Error(`The figures shown are out of date. ${message}`)),
  );
  await choose(body.id ?? null);
});
inOrder(() => choose(null));
for (const type of ['click', 'focusin']) document.addEventListener(type, onPointing);
document.addEventListener('reviewgap:ready', markChosen);
document.addEventListener('input', (event) => event.target.closest('main') && forgetHiddenChoice());
document.addEventListener(
  'click',
  (event) => event.target.closest('main a') && forgetHiddenChoice(),
);
window.addEventListener('popstate', forgetHiddenChoice);
