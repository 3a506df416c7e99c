// Adds the toolbar to the report. Its keys correct the row that was last clicked or focused.

import { correctionsOf, loadFinding } from './corrections.js';
import { excerpt } from './elements.js';
import { afterPause, ask, complain, inOrder, offer, startToolbar } from './toolbar.js';

const STATES = {
  gap: 'Gap',
  matched: 'Match',
  'no-finding': 'No finding',
  unreviewed: 'No bot reviewed',
};
const MOVES = [
  { key: 'k', label: 'Previous', run: () => move('before') },
  { key: 'j', label: 'Next', run: () => move('after') },
];

const START = { key: 'j', label: 'Go to the first finding', run: () => move('after') };

let chosenId = null;
/** The rows that were before and after it when it was chosen. A correction may move or hide it. */
let neighbours = { before: [], after: [] };
let latestEdit = 0;
let isOwnFocus = false;

const shownRows = () =>
  [...document.querySelectorAll('[data-finding]')].filter((row) => row.checkVisibility());
const idOf = (row) => row.dataset.finding;

function markChosen() {
  for (const row of document.querySelectorAll('[data-finding]')) {
    row.ariaCurrent = idOf(row) === chosenId ? 'true' : null;
  }
}

async function choose(id) {
  if (id !== chosenId) {
    const ids = shownRows().map(idOf);
    const place = ids.indexOf(id);
    neighbours = {
      before: ids.slice(0, Math.max(0, place)).reverse(),
      after: ids.slice(place + 1),
    };
  }
  chosenId = id;
  markChosen();
  // Until the finding is loaded, no key may act on the last one.
  offer(
    id === null ? 'To correct a finding, click its row under Evidence.' : 'Loading…',
    id === null ? [START] : MOVES,
  );
  if (id === null) return;
  const finding = await loadFinding(id);
  const state = finding.side === 'bot' ? 'A bot’s finding' : STATES[finding.is];
  offer(`${state}: “${excerpt(finding.text)}”`, [...correctionsOf(finding), ...MOVES]);
}

function move(side) {
  const row = chosenId === null ? shownRows()[0] : (neighbour(side) ?? firstOfMore(side));
  if (!row) return;
  const chosen = choose(idOf(row));
  withoutChoosing(() => row.querySelector('summary')?.focus({ preventScroll: true }));
  row.scrollIntoView({ block: 'center' });
  return chosen;
}

function neighbour(side) {
  const shown = new Map(shownRows().map((row) => [idOf(row), row]));
  return shown.get(neighbours[side].find((id) => shown.has(id)));
}

/** The first row that has come into the list since, with "Show more" pressed if need be. */
function firstOfMore(side) {
  if (side === 'before') return undefined;
  const passed = new Set([chosenId, ...neighbours.before]);
  const unseen = () => shownRows().find((row) => !passed.has(idOf(row)));
  if (!unseen()) document.querySelector('.list:not([hidden]) .more:not([hidden])')?.click();
  return unseen();
}

/** Focus that a script moves chooses nothing. It would do so late, between keys that are waiting. */
function withoutChoosing(moveFocus) {
  isOwnFocus = true;
  moveFocus();
  isOwnFocus = false;
}

function onPointing({ target }) {
  const id = target.closest('[data-finding]')?.dataset.finding;
  if (id && !isOwnFocus) inOrder(() => id !== chosenId && choose(id));
}

/** Figures take longer than a save, so the keys go on working while they are fetched. */
const fetchFigures = afterPause(async () => {
  const turn = latestEdit;
  try {
    const page = await ask('./');
    if (turn === latestEdit) replacePage(new DOMParser().parseFromString(page, 'text/html'));
  } catch ({ message }) {
    document.querySelector('main').ariaBusy = null;
    complain(new Error(`The figures shown are out of date. ${message}`));
  }
});

function replacePage(fresh) {
  const field = document.activeElement.closest('main [name]')?.name;
  withoutChoosing(() =>
    document.dispatchEvent(new CustomEvent('reviewgap:replace', { detail: fresh })),
  );
  // Otherwise the rest of a word that is being typed into the search would be taken for commands.
  if (field) document.querySelector(`.list:not([hidden]) [name="${field}"]`)?.focus();
}

/** A key must not correct a row that a filter or another list has put out of sight. */
function forgetHiddenChoice() {
  inOrder(() => !shownRows().map(idOf).includes(chosenId) && choose(null));
}

startToolbar(async ({ body }) => {
  latestEdit += 1;
  document.querySelector('main').ariaBusy = 'true';
  fetchFigures();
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
