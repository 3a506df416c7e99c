// Only a served page has this. To show fresh figures without a reload, its own script dispatches
// `reviewgap:replace` with the new page as a parsed document, and hears `reviewgap:ready` after.
function keyOf(element) {
  const row = element?.closest('[data-finding]');
  return row ? row.dataset.finding : element?.closest('details')?.firstElementChild.textContent;
}

document.addEventListener('reviewgap:replace', ({ detail: fresh }) => {
  const opened = new Set([...document.querySelectorAll('main details[open]')].map(keyOf));
  const focused = keyOf(document.activeElement);
  const evidenceTop = () => document.getElementById('evidence')?.getBoundingClientRect().top ?? 0;
  const top = evidenceTop();

  document.querySelector('main').replaceWith(document.adoptNode(fresh.querySelector('main')));
  document.dispatchEvent(new Event('reviewgap:replaced'));
  for (const fold of document.querySelectorAll('main details')) {
    fold.open = opened.has(keyOf(fold));
    if (keyOf(fold) === focused) fold.firstElementChild.focus({ preventScroll: true });
  }
  // The sections above the rows may have grown or shrunk.
  if (top < window.innerHeight) window.scrollBy(0, evidenceTop() - top);
  document.dispatchEvent(new Event('reviewgap:ready'));
});
