// Builders of invented pull requests in the true shape: REST objects, as in an import file.

let lastId = 1000;
const nextId = () => ++lastId;

/** A 40-digit commit id from one hex digit. */
export const sha = (digit) => String(digit).repeat(40);

/** Minutes after the invented PRs were opened. */
export const at = (minutes) =>
  new Date(Date.UTC(2026, 2, 2, 9, minutes)).toISOString().replace('.000Z', 'Z');

/** A REST account. A login that ends in `[bot]`, or `Copilot`, is an app. */
export function account(login) {
  if (typeof login !== 'string') return login;
  return { login, id: 1, type: login.endsWith('[bot]') || login === 'Copilot' ? 'Bot' : 'User' };
}

function post(prefix, login, body, id = nextId()) {
  return { id, node_id: `${prefix}_${id}`, user: account(login), body };
}

export function review(login, body, more = {}) {
  const defaults = { state: 'COMMENTED', commit_id: sha(1), submitted_at: at(10) };
  return { ...post('PRR', login, body, more.id), ...defaults, ...more };
}

export function inline(login, body, more = {}) {
  const { line = 10, commit_id = sha(1), created_at = at(10) } = more;
  return {
    ...post('PRRC', login, body, more.id),
    pull_request_review_id: null,
    path: 'src/pager.ts',
    line,
    original_line: line,
    side: 'RIGHT',
    commit_id,
    original_commit_id: commit_id,
    diff_hunk: '@@ -9,1 +9,2 @@\n const page = first();\n+while (page.next) load(page);',
    created_at,
    updated_at: created_at,
    ...more,
  };
}

export function replyTo(root, login, body, more = {}) {
  const { path, line, original_line, commit_id, diff_hunk } = root;
  const place = { path, line, original_line, commit_id, diff_hunk };
  return inline(login, body, { ...place, in_reply_to_id: root.id, created_at: at(30), ...more });
}

export function comment(login, body, more = {}) {
  const { created_at = at(20) } = more;
  return { ...post('IC', login, body, more.id), created_at, updated_at: created_at, ...more };
}

export function commit(id, message = 'Change the pager') {
  return { sha: id, commit: { message, committer: { date: at(0) } } };
}

/** A merged PR by `pr-author`. `pull` overrides fields of the PR; the rest, the file's lists. */
export function pullFile({ repo = 'acme/shop', number = 1, pull = {}, ...lists } = {}) {
  const id = nextId();
  return {
    repo,
    pull: {
      id,
      node_id: `PR_${id}`,
      number,
      html_url: `https://github.com/${repo}/pull/${number}`,
      title: 'Page through orders',
      body: 'Loads every page of orders.',
      user: account('pr-author'),
      state: 'closed',
      draft: false,
      head: { sha: sha(1), ref: 'paging' },
      base: { sha: sha(0), ref: 'main' },
      labels: [],
      created_at: at(0),
      updated_at: at(600),
      closed_at: at(600),
      merged_at: at(600),
      ...pull,
    },
    reviews: [],
    review_comments: [],
    issue_comments: [],
    ...lists,
  };
}

/** The files by name, ready for `scratchDir`. */
export function byFileName(files) {
  return Object.fromEntries(
    files.map((file) => [`${file.repo.replace('/', '__')}__${file.pull.number}.json`, file]),
  );
}
