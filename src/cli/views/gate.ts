import { shortId } from '../../loop/commit-id.js';
import type { GateResult } from '../../loop/gate/inspect.js';
import { excerpt } from '../../util/text.js';

export function gateView({ pr, head_sha, state, blockers }: GateResult): string[] {
  const at = head_sha ? ` at ${shortId(head_sha)}` : '';
  const width = Math.max(0, ...blockers.map(({ code }) => code.length));
  return [
    `${pr ?? 'The pull request'}${at}: ${state}`,
    ...blockers.flatMap(({ code, message, url }) => [
      `  ${code.padEnd(width)}  ${excerpt(message, 500)}`,
      // The pull request's own address would only repeat the first line.
      ...(url && !/\/pull\/\d+$/.test(url) ? [`  ${''.padEnd(width)}  ${excerpt(url, 500)}`] : []),
    ]),
  ];
}
