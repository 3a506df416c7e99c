import { element, excerpt, fill, placeOf } from './elements.js';

let timesAsked = 0;

export function dialogsOpened() {
  return timesAsked;
}

/**
 * Asks for one of `choices`, each `{ value, label, detail }`. Typing narrows them, the arrow keys
 * move and Enter picks. It gives undefined if the person backs out.
 */
export function choose(title, choices) {
  const list = element('div', {
    id: 'open-choices',
    role: 'listbox',
    'aria-label': title,
    tabindex: 0,
  });
  const search = element('input', {
    type: 'text',
    role: 'combobox',
    'aria-label': 'Type to narrow the list',
    'aria-controls': list.id,
    'aria-expanded': 'true',
    placeholder: 'Type to narrow, then Enter',
    autocomplete: 'off',
    input: narrow,
  });
  const cancel = element('button', { type: 'button', click: () => finish() }, 'Cancel');
  const dialog = element(
    'dialog',
    { class: 'open-dialog', 'aria-label': title, keydown: onKey, cancel: () => finish() },
    element('h2', {}, title),
    element('div', { class: 'open-row' }, search, cancel),
    list,
  );
  const { promise, resolve } = Promise.withResolvers();
  let shown = choices;
  let active = 0;

  function finish(choice) {
    dialog.close();
    dialog.remove();
    resolve(choice);
  }

  /** A word in the name counts for more than one in the description. */
  function narrow() {
    const has = (text = '') => text.toLowerCase().includes(search.value.trim().toLowerCase());
    const byLabel = choices.filter(({ label }) => has(label));
    shown = [...byLabel, ...choices.filter(({ label, detail }) => !has(label) && has(detail))];
    activate(0);
  }

  function activate(index) {
    active = Math.max(0, Math.min(shown.length - 1, index));
    const option = (choice, at) =>
      element(
        'div',
        {
          id: `open-choice-${at}`,
          role: 'option',
          'aria-selected': String(at === active),
          click: () => finish(choice),
        },
        element('b', {}, choice.label),
        choice.detail ? element('p', {}, choice.detail) : null,
      );
    fill(list, shown.map(option));
    search.setAttribute('aria-activedescendant', list.children[active]?.id ?? '');
    list.children[active]?.scrollIntoView({ block: 'nearest' });
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const picks = event.key === 'Enter' && event.target !== cancel;
    if (step || picks) event.preventDefault();
    if (step) activate(active + step);
    else if (picks && shown[active]) finish(shown[active]);
  }

  document.body.append(dialog);
  timesAsked += 1;
  dialog.showModal();
  activate(0);
  return promise;
}

/** The ids of the bots' findings that match. A bot that is left out would be blamed for a miss. */
export async function chooseMatches(findings) {
  if (findings.length === 1) return [findings[0].id];
  const choiceOf = (finding) => ({
    value: finding,
    label: `${finding.agent} on ${placeOf(finding)}`,
    detail: excerpt(finding.text, 400),
  });
  const ids = [];
  for (let left = findings; left.length > 0; ) {
    const choices = left.map(choiceOf);
    const chosen = await (ids.length === 0
      ? choose('Which bot’s finding raises the same problem?', choices)
      : choose('Did another bot raise it too?', [{ value: null, label: 'No' }, ...choices]));
    if (!chosen) return undefined;
    if (!chosen.value) break;
    ids.push(chosen.value.id);
    left = left.filter(({ agent }) => agent !== chosen.value.agent);
  }
  return ids;
}

export function chooseTopic(topics) {
  const choices = topics.map(({ id, title, description }) => ({
    value: id,
    label: title,
    detail: description,
  }));
  return choose('Which topic is it?', choices);
}
