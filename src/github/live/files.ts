import { z } from 'zod';
import type { GitHub } from '../client.js';
import { readAnswer } from '../read-answer.js';
import type { LivePull } from './live-pull.js';
import { repoPath, unlessMissing } from './requests.js';

export interface FileAtHead {
  /** Its name now. */
  path: string;
  text: string;
}

/** The file that was at `path` in `commit`, as it is at the head. Null if it is gone. */
export type FileFinder = (path: string, commit: string | null) => Promise<FileAtHead | null>;

const changes = z.array(
  z.object({
    filename: z.string(),
    status: z.string().optional(),
    previous_filename: z.string().nullish(),
  }),
);
const contents = z.union([
  z.array(z.unknown()),
  z.object({ type: z.string(), encoding: z.string().optional(), content: z.string().optional() }),
]);

export function fileFinder({ octokit }: GitHub, pull: LivePull): FileFinder {
  const { repo, number, head_sha } = pull;

  const textAt = once(async (path) => {
    const route = `GET ${repoPath(repo, 'contents', ...path.split('/'))}`;
    const found = await unlessMissing(octokit.request(route, { ref: head_sha }));
    const file = found && readAnswer(contents, found.data);
    if (!file || Array.isArray(file) || file.type !== 'file') return null;
    if (file.encoding === 'base64') return Buffer.from(file.content ?? '', 'base64').toString();
    // GitHub leaves out the content of a file over 1 MB.
    const raw = await octokit.request(route, { ref: head_sha, mediaType: { format: 'raw' } });
    return typeof raw.data === 'string' ? raw.data : Buffer.from(raw.data).toString();
  });

  // The PR's own list compares with the base, so it misses the rename of a file that the PR added.
  const changesSince = once(async (commit) => {
    if (commit === 'base') {
      const route = `GET ${repoPath(repo, 'pulls', number, 'files')}`;
      return readAnswer(changes, await octokit.paginate(route, { per_page: 100 }));
    }
    const route = `GET ${repoPath(repo, 'compare', `${commit}...${head_sha}`)}`;
    const found = await unlessMissing(octokit.request(route, { per_page: 1 }));
    return readAnswer(changes, found?.data.files ?? []);
  });

  async function renamed(path: string, since: string | null): Promise<FileAtHead | null> {
    if (since === null || since === head_sha) return null;
    const rename = (await changesSince(since)).find(
      ({ previous_filename, status }) => previous_filename === path && status !== 'copied',
    );
    return rename ? fileAt(rename.filename) : null;
  }

  async function fileAt(path: string): Promise<FileAtHead | null> {
    const text = await textAt(path);
    return text === null ? null : { path, text };
  }

  return async (path, commit) =>
    (await fileAt(path)) ?? (await renamed(path, 'base')) ?? (await renamed(path, commit));
}

function once<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const loaded = new Map<string, Promise<T>>();
  return (key) => {
    const value = loaded.get(key) ?? load(key);
    loaded.set(key, value);
    return value;
  };
}
