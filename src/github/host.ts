import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';

export interface Host {
  /** As in a browser, such as `github.com`, without a port. */
  name: string;
  apiUrl: string;
  graphqlUrl: string;
  /** The variables whose token it may be given. A host that was only met in a link or a file has none. */
  tokenVariables: string[];
}

const CLOUD_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN'];
const SERVER_VARIABLES = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
export const TOKEN_VARIABLES = [...SERVER_VARIABLES, ...CLOUD_VARIABLES];

const GITHUB = 'github.com';
// Git remotes also reach github.com through SSH aliases, such as `github.com-work` or plain `work`.
const GITHUB_ALIAS = /^(?:ssh\.)?github\.com(?:[-_][^.]*)?(?::\d+)?$|^(?!localhost)[^.:]+$/;

/** `--api-url` or `GITHUB_API_URL`, else `hint` (a host or an API's URL), else `GH_HOST`. */
export function resolveHost(
  { apiUrl, env }: Pick<Context, 'apiUrl' | 'env'>,
  hint?: string | null,
): Host {
  if (apiUrl !== undefined) {
    const host = hostAt(apiUrl);
    return { ...host, tokenVariables: isCloud(host.name) ? CLOUD_VARIABLES : TOKEN_VARIABLES };
  }
  const usual = hostAt(apiUrlOf(env.GH_HOST || GITHUB));
  const host = hint ? hostAt(apiUrlOf(GITHUB_ALIAS.test(hint) ? GITHUB : hint)) : usual;
  if (host.name !== GITHUB && host.apiUrl !== usual.apiUrl) return { ...host, tokenVariables: [] };
  return { ...host, tokenVariables: isCloud(host.name) ? CLOUD_VARIABLES : SERVER_VARIABLES };
}

/** github.com and the tenants of ghe.com, as opposed to Enterprise Server. */
function isCloud(name: string): boolean {
  return name === GITHUB || name.endsWith('.ghe.com');
}

export function hostAt(apiUrl: string): Omit<Host, 'tokenVariables'> {
  const url = URL.canParse(apiUrl.trim()) ? new URL(apiUrl.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    // The text is not repeated, because it may hold a password.
    throw new UsageError("The address of GitHub's API is not a plain http(s) URL.", {
      hint: 'Write --api-url or GITHUB_API_URL like https://github.example.com/api/v3.',
    });
  }
  const cloudName = url.hostname.replace(/^(api|www)\./, '');
  if (isCloud(cloudName)) {
    const root = `https://api.${cloudName}`;
    return { name: cloudName, apiUrl: root, graphqlUrl: `${root}/graphql` };
  }
  const root = `${url.origin}${url.pathname.replace(/\/+$/, '')}`;
  return {
    name: url.hostname === 'localhost' ? '127.0.0.1' : url.hostname,
    apiUrl: root,
    graphqlUrl: `${root.replace(/\/api\/v3$/, '/api')}/graphql`,
  };
}

function apiUrlOf(host: string): string {
  return host.includes('://') ? host : `https://${host}/api/v3`;
}
