// The page is whole without this script, which adds the filters and tucks long tables away.
const PAGE_SIZE = 20;
const PRINTED = 200;
const ROWS_AT_FIRST = 8;

function enableFilters(section) {
  const form = section.querySelector('form');
  const more = section.querySelector('button');
  const rows = [...section.querySelectorAll('tbody tr')].map((element) => ({
    element,
    text: `${element.dataset.pr} ${element.textContent}`.toLowerCase(),
    keys: element.dataset.keys.split(' '),
  }));
  let limit = PAGE_SIZE;

  function update(most = limit) {
    const words = form.querySelector('input').value.toLowerCase().split(/\s+/);
    const chosen = [...form.querySelectorAll('select')].map(({ value }) => value).filter(Boolean);
    const matches = rows.filter(
      ({ text, keys }) =>
        words.every((word) => text.includes(word)) && chosen.every((key) => keys.includes(key)),
    );
    const shown = new Set(matches.slice(0, most));
    for (const row of rows) row.element.hidden = !shown.has(row);
    more.hidden = shown.size === matches.length;
    section.querySelector('[role=status]').textContent = describe(shown.size, matches.length);
    return matches;
  }

  form.hidden = false;
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', () => {
    limit = PAGE_SIZE;
    update();
  });
  more.addEventListener('click', () => {
    const firstNew = limit;
    limit += 5 * PAGE_SIZE;
    // The button may vanish, so the keyboard goes on from the first new row.
    update()[firstNew].element.querySelector('a')?.focus();
  });
  // Going back to the page restores the filters without an input event.
  window.addEventListener('pageshow', () => update());
  window.addEventListener('beforeprint', () => update(Math.max(limit, PRINTED)));
  window.addEventListener('afterprint', () => update());
  update();
}

function describe(shown, matching) {
  if (matching === 0) return 'No finding matches.';
  const [part, all] = [shown, matching].map((count) => count.toLocaleString('en-US'));
  return `Showing ${part} of ${all} ${matching === 1 ? 'finding' : 'findings'}.`;
}

function shorten(table) {
  const { rows } = table.tBodies[0];
  if (rows.length <= ROWS_AT_FIRST + 3) return;
  const button = document.createElement('button');
  const toggle = () => {
    const isShort = table.classList.toggle('short');
    button.textContent = isShort
      ? `Show ${rows.length - ROWS_AT_FIRST} more rows`
      : 'Show fewer rows';
    button.setAttribute('aria-expanded', !isShort);
  };
  for (const row of [...rows].slice(ROWS_AT_FIRST)) row.classList.add('extra');
  button.addEventListener('click', toggle);
  table.after(button);
  toggle();
}

function openFoldsForPrint() {
  let opened = [];
  window.addEventListener('beforeprint', () => {
    opened = [...document.querySelectorAll('details:not([open])')];
    for (const fold of opened) fold.open = true;
  });
  window.addEventListener('afterprint', () => {
    for (const fold of opened) fold.open = false;
  });
}

const findings = document.getElementById('findings');
if (findings) enableFilters(findings);
for (const table of document.querySelectorAll('section > .figures')) shorten(table);
openFoldsForPrint();
