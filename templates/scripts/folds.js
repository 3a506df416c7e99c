// Tucks away the ends of long tables, and opens the sections' folds for print.
const ROWS_AT_FIRST = 8;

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

function shortenTables() {
  for (const table of document.querySelectorAll('section > .figures')) shorten(table);
}

let openedForPrint = [];

shortenTables();
document.addEventListener('reviewgap:replaced', shortenTables);
window.addEventListener('beforeprint', () => {
  openedForPrint = [...document.querySelectorAll('.fold:not([open])')];
  for (const fold of openedForPrint) fold.open = true;
});
window.addEventListener('afterprint', () => {
  for (const fold of openedForPrint) fold.open = false;
});
