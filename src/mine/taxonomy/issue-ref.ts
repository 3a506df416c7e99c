import { isRepoName } from '../../workspace/repo-name.js';

const SHORT_FORM = /^([^\s#]*)#?(?<=^|#)([1-9]\d{0,8})$/;
const WEB_FORM =
  /^(?:https?:\/\/)?[^/\s]+\/([^/\s]+\/[^/\s]+)\/issues\/([1-9]\d{0,8})(?:[/?#]\S*)?$/i;

/** `owner/repo#N` from that form or an issue's URL; with `defaultRepo`, also from `#N` or `N`. */
export function normalIssueRef(text: string, defaultRepo = ''): string | undefined {
  const [, named, number] = WEB_FORM.exec(text.trim()) ?? SHORT_FORM.exec(text.trim()) ?? [];
  const repo = named || defaultRepo;
  return number && isRepoName(repo) ? `${repo}#${number}` : undefined;
}

export function splitIssueRef(ref: string): { repo: string; number: number } {
  const [repo = '', number] = ref.split('#');
  return { repo, number: Number(number) };
}
