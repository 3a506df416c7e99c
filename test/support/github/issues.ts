/** Routes for `startGitHub` that keep a repository's issues in `issues`. The list is newest first. */
export function issueRoutes(issues) {
  const withUrl = (issue) => ({
    ...issue,
    html_url: `https://github.com/acme/shop/issues/${issue.number}`,
  });
  const tooLong = { status: 422, body: { message: 'body is too long' } };
  return {
    'GET /repos/:owner/:repo/issues': () => ({ body: issues.toReversed().map(withUrl) }),
    'POST /repos/:owner/:repo/issues': ({ body, github }) => {
      if (body.body.length > 65_536) return tooLong;
      const user = { login: github.viewer };
      issues.push({ number: issues.length + 1, state: 'open', user, ...body });
      return { status: 201, body: withUrl(issues.at(-1)) };
    },
    'PATCH /repos/:owner/:repo/issues/:number': ({ params, body }) => ({
      body: withUrl(Object.assign(issues[params.number - 1], body)),
    }),
  };
}
