// Filters the lists of rows. The address is the only state: `#prs?topic=tests&q=lock` shows the
// PRs with that topic and word, and `#bots?list=prs&topic=tests` does so while at another section.
const FIRST_ROWS = 20;
const MORE_ROWS = 100;
const PRINTED_ROWS = 200;

/** How a row's value fits a wanted one, where being equal is not the test. */
const FITS = {
  since: (own, wanted) => own >= wanted,
  before: (own, wanted) => own < wanted,
  reviewed_since: (own, wanted) => own >= wanted,
  reviewed_before: (own, wanted) => own < wanted,
  path: (own, wanted) =>
    own === wanted ||
    (wanted === '/' ? !own.includes('/') : wanted.endsWith('/') && own.startsWith(wanted)),
};

let lists = [];
let names = {};
let limit = FIRST_ROWS;

// Reading the page

function readList(element) {
  const { values, dependsOn, nouns } = JSON.parse(element.dataset.list);
  const rows = [...element.querySelectorAll('.rows > li')].map((row) => {
    const own = new Map([['id', [row.dataset.finding]]]);
    for (const [key, value] of row.dataset.is.split(' ').map((index) => values[index])) {
      own.set(key, [...(own.get(key) ?? []), value]);
    }
    const searched = [...row.querySelectorAll('summary, .words, .where')];
    return {
      element: row,
      own,
      text: searchable(searched.map(({ textContent }) => textContent).join(' ')),
      address: `${own.get('pr')} ${row.querySelector('.where a')?.href}`.toLowerCase(),
    };
  });
  return { id: element.id, element, rows, dependsOn, nouns };
}

/** The page shows `code` and **bold** without their marks, which a pasted search may still have. */
function searchable(text) {
  return text.toLowerCase().replace(/`|\*\*/g, '');
}

// The address

function viewAt(hash) {
  const [, place, query] = /^#?([^?]*)\??(.*)$/s.exec(hash);
  const all = new URLSearchParams(query);
  const named = (id) => lists.find((list) => list.id === id);
  const isKnown = ([key, value]) => value && (key === 'q' || Object.hasOwn(names, plainKey(key)));
  return {
    place,
    list: named(place) ?? named(all.get('list')) ?? lists[0],
    filters: new URLSearchParams([...all].filter(isKnown)),
  };
}

function addressOf({ place, list, filters }) {
  const isImplied = place === list.id || (list === lists[0] && `${filters}` === '');
  const query = `${new URLSearchParams([...(isImplied ? [] : [['list', list.id]]), ...filters])}`;
  return query ? `#${place}?${query}` : `#${place}`;
}

function plainKey(key) {
  return key.replace(/^not\./, '');
}

/** `isTyping` marks an entry of the history that the next keystroke replaces. */
function go(view, { isTyping = false } = {}) {
  const address = addressOf(view);
  const replaces = address === location.hash || (isTyping && history.state?.isTyping);
  history[replaces ? 'replaceState' : 'pushState']({ isTyping }, '', address);
  limit = FIRST_ROWS;
  show();
}

function changeFilters(change, options) {
  const view = viewAt(location.hash);
  change(view.filters);
  go({ ...view, place: view.list.id }, options);
}

// Filtering

function matchingRows({ list, filters }) {
  const keys = [...new Set(filters.keys())].filter((key) => key !== 'q');
  const words = searchable(filters.get('q') ?? '')
    .split(/\s+/)
    .filter(Boolean);
  const tests = [...keys.map((key) => filterTest(list, filters, key)), ...words.map(wordTest)];
  return list.rows.filter((row) => tests.every((test) => test(row)));
}

function filterTest({ dependsOn }, filters, parameter) {
  const key = plainKey(parameter);
  const wanted = filters.getAll(parameter);
  // With `bot=codex`, a row's `status` is the one that it holds as `status@codex`.
  const chosen = dependsOn[key] ? filters.getAll(dependsOn[key]) : [];
  const sources = chosen.length > 0 ? chosen.map((value) => `${key}@${value}`) : [key];
  const fits = FITS[key] ?? ((own, value) => own === value);
  return ({ own }) => {
    const values = sources.flatMap((source) => own.get(source) ?? []);
    return values.some((one) => wanted.some((value) => fits(one, value))) === (key === parameter);
  };
}

/** Every address says "github", so only a word that looks like an address is looked for there. */
function wordTest(word) {
  const sought = word.replace(/(?<=\/pull\/\d+)\/(files|commits|changes)?$/, '');
  const isAddress = /[/#]/.test(sought);
  // "#12" is not "#123".
  const end = isAddress && /\d$/.test(sought) ? '(?!\\d)' : '';
  const pattern = new RegExp(sought.replace(/[^\w]/g, '\\$&') + end);
  return ({ text, address }) => pattern.test(text) || (isAddress && pattern.test(address));
}

// Showing a view

function show(most = limit) {
  const view = viewAt(location.hash);
  const { list, filters } = view;
  const matches = matchingRows(view);
  const shown = new Set(matches.slice(0, most));
  for (const { id, element } of lists) {
    element.hidden = id !== list.id;
    document.querySelector(`.tabs [href="#${id}"]`).ariaCurrent = element.hidden ? null : 'true';
  }
  for (const row of list.rows) row.element.hidden = !shown.has(row);
  for (const control of list.element.querySelector('form').elements) {
    control.value = filters.get(control.name) ?? '';
  }
  list.element.querySelector('.more').hidden = shown.size === matches.length;
  list.element.querySelector('[role=status]').textContent = status(
    list,
    shown.size,
    matches.length,
  );
  showFilters(view);
  return matches;
}

function status({ nouns: [one, many] }, shown, matching) {
  if (matching === 0) return `No ${one} matches.`;
  const [part, all] = [shown, matching].map((count) => count.toLocaleString('en-US'));
  return `Showing ${part} of ${all} ${matching === 1 ? one : many}.`;
}

function showFilters({ list, filters }) {
  const described = [...new Set(filters.keys())].map((key) => [key, describe(filters, key)]);
  const buttons = described.map(([key, text]) => {
    const button = document.createElement('button');
    button.textContent = text;
    button.ariaLabel = `Remove the filter ${text}`;
    button.dataset.removes = key;
    return button;
  });
  list.element.querySelector('.chosen').replaceChildren(...buttons);
  const inWords = described.map(([, text]) => text).join('; ');
  for (const notice of document.querySelectorAll('.filtered')) {
    notice.hidden = described.length === 0;
    notice.textContent = `This print is filtered. Its list of ${list.nouns[1]} has only these: ${inWords}. The figures are not filtered.`;
  }
}

function describe(filters, parameter) {
  if (parameter === 'q') return `Search: ${filters.get('q')}`;
  const key = plainKey(parameter);
  const { label, values } = names[key];
  const named = filters.getAll(parameter).map((value) => new Map(values).get(value) ?? value);
  return `${label}: ${key === parameter ? '' : 'not '}${named.join(' or ')}`;
}

/** Scrolls to the place in the address, and lets the keyboard go on from there. */
function reveal() {
  const { place, list, filters } = viewAt(location.hash);
  const target = document.getElementById(place === list.id ? 'evidence' : place);
  if (filters.has('id'))
    list.element.querySelector('li:not([hidden]) details')?.setAttribute('open', '');
  if (!target) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

// What the reader does

function followLink(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const next = viewAt(link.hash);
  // A link to another section leaves the list as it is.
  go(next.place === next.list.id ? next : { ...viewAt(location.hash), place: next.place });
  if (!link.closest('.tabs')) reveal();
}

function pressButton({ target }) {
  const { removes } = target.dataset;
  if (removes) {
    const search = target.closest('.list').querySelector('input');
    changeFilters((filters) => filters.delete(removes));
    search.focus({ preventScroll: true });
  } else if (target.matches('.more')) {
    const firstNew = limit;
    limit += MORE_ROWS;
    // The button may vanish, so the keyboard goes on from the first new row.
    show()[firstNew].element.querySelector('a, summary')?.focus();
  }
}

function editFilter({ target: { name, value, form } }) {
  if (!form?.matches('.list > form')) return;
  const change = (filters) => (value ? filters.set(name, value) : filters.delete(name));
  changeFilters(change, { isTyping: name === 'q' });
}

/** The browser itself restores the scroll of an entry that has been seen before. */
function arrive() {
  limit = FIRST_ROWS;
  show();
  if (history.state) return;
  history.replaceState({ isTyping: false }, '');
  reveal();
}

function start() {
  const section = document.getElementById('evidence');
  names = JSON.parse(section.dataset.filters);
  lists = [...section.querySelectorAll('.list')].map(readList);
  for (const form of section.querySelectorAll('form')) form.hidden = false;
  section.classList.add('ready');
  section.addEventListener('click', pressButton);
  section.addEventListener('input', editFilter);
  section.addEventListener('submit', (event) => event.preventDefault());
}

if (document.getElementById('evidence')) {
  start();
  arrive();
  document.addEventListener('click', followLink);
  document.addEventListener('reviewgap:replaced', () => {
    start();
    show();
  });
  window.addEventListener('popstate', arrive);
  // Going back to the page may restore the form to another state than the address has.
  window.addEventListener('pageshow', () => show());
  window.addEventListener('beforeprint', () => show(Math.max(limit, PRINTED_ROWS)));
  window.addEventListener('afterprint', () => show());
}
