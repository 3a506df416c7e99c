// The bar at the foot of each page: its buttons and their keys, saving, and undoing.

import { dialogsOpened } from './choose.js';
import { element, fill } from './elements.js';

const PAUSE_MS = 400;
const PAGES = { './': 'Report', doubtful: 'Doubtful judgements', verify: 'Verify' };

const subject = element('p', { class: 'open-subject' });
const buttons = element('div', { class: 'open-row' });
const status = element('p', { id: 'open-status', 'aria-live': 'polite' });
const problems = element('div', { id: 'open-problems', role: 'alert' });

// An edit is `{ path, body, label, about }`, and a later one that is
// `about` the same thing takes the place of one that could not be saved.
const unsaved = remembered('unsaved');
// Only the server that saved an edit can undo it, and the secret in the path names that server.
const saved = remembered(`saved ${new URL('.', location.href).pathname}`);
let actions = [];
let afterChange = () => {};
let problem = '';
let work = Promise.resolve();

/** `onChange(edit, { undone })` runs after each save and each undo. */
export function startToolbar(onChange) {
  afterChange = onChange;
  const links = Object.entries(PAGES).map(([href, name]) => {
    const isHere = new URL(href, location.href).pathname === location.pathname;
    return element('a', { href, 'aria-current': isHere && 'page' }, name);
  });
  const bar = element(
    'aside',
    { id: 'open-toolbar', 'aria-label': 'Corrections' },
    problems,
    element(
      'div',
      { class: 'open-top' },
      subject,
      element('nav', { 'aria-label': 'Pages' }, links),
    ),
    buttons,
    status,
  );
  document.body.append(bar);
  new ResizeObserver(() => {
    document.documentElement.style.setProperty('--toolbar', `${bar.offsetHeight}px`);
  }).observe(bar);
  document.addEventListener('keydown', onKey);
  showProblems();
}

/** Says what the keys act on, and shows a button for each `{ key, label, run, pressed, disabled }`. */
export function offer(text, offered) {
  fill(subject, text);
  const undoing = { key: 'z', label: 'Undo', run: undo, disabled: saved.all().length === 0 };
  actions = offered.some(({ key }) => key === undoing.key) ? offered : [...offered, undoing];
  const focused = buttons.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(buttons, actions.map(buttonFor));
  if (focused) buttons.querySelector(`[data-key="${focused}"]`)?.focus();
}

export function say(text) {
  fill(status, text);
}

/** Runs tasks one at a time, so that quick keys act in order and each on what the last one left. */
export function inOrder(task) {
  work = work.then(task).catch(complain);
  return work;
}

/** Calls `task` once the edits pause, since the server saves more slowly while it works out figures. */
export function afterPause(task) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(task, PAUSE_MS);
  };
}

export function complain(error) {
  problem = error.message;
  showProblems();
}

/** The server's answer, or an error that says why there is none. A `body` makes it a write. */
export async function ask(path, body) {
  const response = await fetch(path, body && { method: 'POST', body: JSON.stringify(body) }).catch(
    () => {
      throw new Error(
        `The server does not answer. If it has stopped, run it with --port ${location.port} --no-browser, and paste its address into this tab.`,
      );
    },
  );
  const isJson = response.headers.get('content-type')?.includes('json');
  const answer = await (isJson ? response.json() : response.text());
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error ?? answer), { code: answer.code });
}

/** An edit that cannot be saved stays on show until it is saved or thrown away. */
export async function save(edit) {
  const isOther = ({ about }) => about !== edit.about;
  const answer = await ask(edit.path, edit.body).catch((error) => ({ error }));
  const failed = answer.error ? [{ ...edit, why: answer.error.message }] : [];
  unsaved.set([...unsaved.all().filter(isOther), ...failed]);
  showProblems();
  if (answer.error) return say('');
  saved.set([...saved.all(), { ...edit, id: answer.edit }]);
  say(`Saved: ${edit.label}`);
  await afterChange(edit, { undone: false });
}

async function undo() {
  const edit = saved.all().at(-1);
  const { error } = await ask('api/undo', { edit: edit.id }).catch((thrown) => ({ error: thrown }));
  // What someone has changed since can never be undone, and must not bar the edits before it.
  if (!error || error.code === 'changed-since') saved.set(saved.all().slice(0, -1));
  if (error) throw new Error(`Not undone: ${edit.label} ${error.message}`);
  say(`Undone: ${edit.label}`);
  await afterChange(edit, { undone: true });
}

function press(key) {
  const dialogs = dialogsOpened();
  return inOrder(() => {
    const action = actions.find((each) => each.key === key);
    // Letters typed for a list that had yet to open, such as the "n" of "naming", are no commands.
    if (!action || action.disabled || dialogs !== dialogsOpened()) return;
    problem = '';
    showProblems();
    return action.run();
  });
}

function onKey(event) {
  const isTyping = event.target.closest('input:not([type=checkbox]), textarea, select, dialog');
  const isClick = event.key === 'Enter' && event.target.closest('a, button, summary');
  if (isTyping || isClick || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // A key that is held down may move through the list, but must not mark all of it.
  if (event.repeat && key !== 'j' && key !== 'k') return;
  if (actions.some((action) => action.key === key)) event.preventDefault();
  press(key);
}

function buttonFor({ key, label, pressed, disabled }) {
  return element(
    'button',
    {
      type: 'button',
      'data-key': key,
      'aria-keyshortcuts': key,
      'aria-pressed': pressed === undefined ? null : String(pressed),
      disabled: disabled ? '' : null,
      click: () => press(key),
    },
    element('kbd', { 'aria-hidden': 'true' }, key),
    label,
  );
}

function showProblems() {
  const discard = (index) => {
    unsaved.set(unsaved.all().toSpliced(index, 1));
    showProblems();
  };
  const failure = (edit, index) =>
    element(
      'div',
      { class: 'open-row' },
      element('p', {}, element('b', {}, 'Not saved: '), `${edit.label} ${edit.why}`),
      element('button', { type: 'button', click: () => inOrder(() => save(edit)) }, 'Try again'),
      element('button', { type: 'button', click: () => discard(index) }, 'Discard'),
    );
  fill(problems, problem ? element('p', {}, problem) : null, unsaved.all().map(failure));
}

/** A value that this tab keeps through a reload, and through a new start on the same port. */
export function remembered(key, initial = []) {
  return {
    all: () => JSON.parse(sessionStorage.getItem(key)) ?? initial,
    set: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
  };
}
