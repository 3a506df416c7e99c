import { isRepoName, repoKey } from './repo-name.js';

export interface IssueRef {
  repo: string;
  number: number;
}

const SHORT_FORM = /^([^\s#]*)#?(?<=^|#)([1-9]\d{0,8})$/;
const WEB_FORM =
  /^(?:https?:\/\/)?[^/\s]+\/([^/\s]+\/[^/\s]+)\/issues\/([1-9]\d{0,8})(?:[/?#]\S*)?$/i;

/** `owner/repo#N` from that form or an issue's URL; with `defaultRepo`, also from `#N` or `N`. */
export function normalIssueRef(text: string, defaultRepo = ''): string | undefined {
  const [, named, number] = WEB_FORM.exec(text.trim()) ?? SHORT_FORM.exec(text.trim()) ?? [];
  const repo = named || defaultRepo;
  return number && isRepoName(repo) ? `${repo}#${number}` : undefined;
}

export function splitIssueRef(ref: string): IssueRef {
  const [repo = '', number] = ref.split('#');
  return { repo, number: Number(number) };
}

/** How issues are compared: `owner/repo#N` in lower case. */
export function issueKey({ repo, number }: IssueRef): string {
  return `${repoKey(repo)}#${number}`;
}
