import { shortId } from '../../loop/commit-id.js';
import type { GateResult } from '../../loop/gate/inspect.js';
import { excerpt } from '../../util/text.js';

export function gateView(result: GateResult): string[] {
  const { pr, head_sha, state, blockers, declined, warnings } = result;
  const at = head_sha ? ` at ${shortId(head_sha)}` : '';
  const width = Math.max(0, ...blockers.map(({ code }) => code.length));
  const isUntold = (warning: string): boolean =>
    !blockers.some(({ message }) => message.includes(warning));
  return [
    `${pr ?? 'The pull request'}${at}: ${state}`,
    ...blockers.flatMap(({ code, message, url }) => [
      `  ${code.padEnd(width)}  ${excerpt(message, 500)}`,
      // The pull request's own address would only repeat the first line.
      ...(url && !/\/pull\/\d+$/.test(url) ? [`  ${''.padEnd(width)}  ${excerpt(url, 500)}`] : []),
    ]),
    ...(declined.length > 0 ? ['', 'These requests were declined, and do not block:'] : []),
    ...declined.flatMap(({ author, verdict, text, url }) => [
      `  ${author} (${verdict}): ${excerpt(text, 80)}`,
      `    ${url}`,
    ]),
    ...warnings.filter(isUntold).flatMap((warning) => ['', warning]),
  ];
}
