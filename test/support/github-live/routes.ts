import { NOT_FOUND, withPull, withRepo } from '../github/rest.js';
import { at, comment, replyTo, review } from '../pull-files.js';
import { APP_IDS, checkId } from './resolvers.js';

const LARGEST_INLINE_FILE = 1024 * 1024;
const REFUSED = { status: 422, body: { message: 'Validation Failed' } };

export const ROUTES = {
  'GET /repos/:owner/:repo/collaborators/:login/permission': ({ github, params: { login } }) => {
    const usual = login.startsWith('outsider') ? 'read' : 'write';
    return { body: { permission: github.permissions[login] ?? usual } };
  },
  'GET /repos/:owner/:repo/branches/:name': withRepo((_call, { pulls: [{ merge }] }) => {
    const contexts = merge?.protectedChecks ?? [];
    const enforcement_level = contexts.length > 0 ? 'non_admins' : 'off';
    const checks = contexts.map((context) => ({
      context,
      app_id: APP_IDS[merge.boundTo?.[context]] ?? -1,
    }));
    return {
      body: { protection: { required_status_checks: { enforcement_level, contexts, checks } } },
    };
  }),
  'GET /repos/:owner/:repo/actions/runs/:id/jobs': withRepo(({ params }, { pulls: [file] }) => {
    const isLatest = ({ suite, wasRerun }) => suite === Number(params.id) && !wasRerun;
    const jobs = file.checks.flatMap((check, index) =>
      isLatest(check) ? { id: checkId(index) } : [],
    );
    return { body: { total_count: jobs.length, jobs } };
  }),
  'GET /repos/:owner/:repo/contents/(.+)': withRepo(contents),
  'GET /repos/:owner/:repo/compare/:range': withRepo((_call, { pulls: [{ renames = {} }] }) => ({
    body: {
      files: Object.entries(renames).map(([previous_filename, filename]) => ({
        status: 'renamed',
        previous_filename,
        filename,
      })),
    },
  })),
  'POST /repos/:owner/:repo/pulls/:number/comments/:id/replies': withPull(replyInThread),
  'POST /repos/:owner/:repo/issues/:number/comments': withPull(({ github, body }, file) => {
    const made = comment(github.viewer, body.body, { created_at: nextMoment(file) });
    return posted(file, 'issue_comments', 'issuecomment-', made);
  }),
  'DELETE /repos/:owner/:repo/pulls/comments/:id': deletion('review_comments'),
  'DELETE /repos/:owner/:repo/issues/comments/:id': deletion('issue_comments'),
};

let minutes = 1000;

/** A time after all earlier ones. As any activity does, it moves the PR's `updated_at`. */
export function nextMoment(file) {
  file.pull.updated_at = at(++minutes);
  return file.pull.updated_at;
}

function contents({ path, query, headers }, repo) {
  const name = decodeURIComponent(path.split('/contents/')[1]);
  const text = repo.pulls.find(({ pull }) => pull.head.sha === query.ref)?.contents?.[name];
  if (text === undefined) return NOT_FOUND;
  if (headers.accept.includes('raw')) return { body: text };
  if (text.length > LARGEST_INLINE_FILE) {
    return { body: { type: 'file', encoding: 'none', content: '' } };
  }
  const content = Buffer.from(text).toString('base64');
  return { body: { type: 'file', encoding: 'base64', content } };
}

/** As on GitHub: only to a root, never beside a draft, and wrapped in an empty review of the head. */
function replyInThread({ github, params, body }, file) {
  const root = file.review_comments.find(({ id }) => id === Number(params.id));
  if (!root) return NOT_FOUND;
  const isDraft = ({ state, user }) => state === 'PENDING' && user.login === github.viewer;
  if (root.in_reply_to_id || file.reviews.some(isDraft)) return REFUSED;
  const now = nextMoment(file);
  const wrapper = review(github.viewer, '', { commit_id: file.pull.head.sha, submitted_at: now });
  file.reviews.push(wrapper);
  const more = { created_at: now, pull_request_review_id: wrapper.id };
  return posted(
    file,
    'review_comments',
    'discussion_r',
    replyTo(root, github.viewer, body.body, more),
  );
}

function posted(file, list, anchor, post) {
  file[list].push({ ...post, posted: true });
  return { status: 201, body: { ...post, html_url: `${file.pull.html_url}#${anchor}${post.id}` } };
}

function deletion(list) {
  return withRepo(({ params }, repo) => {
    const isWanted = ({ id }) => id === Number(params.id);
    const file = repo.pulls.find((candidate) => candidate[list].some(isWanted));
    if (!file) return NOT_FOUND;
    file[list] = file[list].filter((post) => !isWanted(post));
    return { status: 204 };
  });
}
