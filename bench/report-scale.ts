// Time and memory of mining and rendering, on invented audits that are busier than real ones.
//   npx tsx --expose-gc --max-old-space-size=512 bench/report-scale.ts

import { mine } from '../src/mine/mine.js';
import { digestAudit } from '../src/mine/pulls/digest-audit.js';
import { textsOf } from '../src/mine/pulls/pull-texts.js';
import { renderHtml, renderJson, renderMarkdown } from '../src/report/render.js';
import {
  audit,
  botFinding,
  EARLIER,
  gaps,
  inputOf,
  matched,
  ran,
  taxonomyOf,
  times,
  topic,
} from '../test/mine/invented.js';

const taxonomy = taxonomyOf(
  ...times(30, (index) => topic(`topic-${index}`, { fixedOn: index < 3 ? '2026-03-01' : null })),
);

function auditOf(index, month) {
  const text = `Remark ${index}: ${'this needs another look. '.repeat(30)}`;
  return audit({
    repo: `acme/repo-${index % 100}`,
    closed_at: `2026-${month}-${10 + (index % 18)}T09:00:00Z`,
    files: times(8, (file) => `part-${(index + file) % 13}/module-${index % 7}/file-${file}.ts`),
    by_agent: { alpha: ran(), beta: ran() },
    gaps: gaps(index % 4, {
      text,
      topic: `topic-${index % 30}`,
      area: 'correctness',
      by_agent: { alpha: 'missed', beta: 'missed' },
    }),
    matched: times(index % 2, () =>
      matched({ text, by_agent: { alpha: 'matched', beta: 'missed' } }),
    ),
    novel_findings: times(4, (at) =>
      botFinding('beta', { text, outcome: at ? 'unknown' : 'addressed' }),
    ),
  });
}

function measure(audits) {
  const start = performance.now();
  const earlier = times(audits / 2, (index) => digestAudit(auditOf(index, '02'), taxonomy));
  const texts = [];
  const digests = times(audits / 2, (index) => {
    const one = auditOf(index, '03');
    texts.push(textsOf(one));
    return digestAudit(one, taxonomy);
  });
  const counts = { closed: audits / 2, sampled: audits / 2, reused: 0 };
  const figures = mine(
    inputOf([], {
      taxonomy,
      digests,
      texts,
      counts,
      baseline: { period: EARLIER, counts, digests: earlier },
    }),
  );
  const sizes = [renderMarkdown, renderHtml, renderJson].map((render) => render(figures).length);
  const seconds = (performance.now() - start) / 1000;
  globalThis.gc?.();
  const held = Math.round(process.memoryUsage().heapUsed / 2 ** 20);
  console.log(
    `${earlier.length + digests.length} audits: ${seconds.toFixed(1)} s, ${held} MB of heap; Markdown, HTML and JSON of ${sizes.join(', ')} characters`,
  );
  return seconds;
}

measure(2000);
const [small, large] = [10_000, 100_000].map(measure);
console.log(
  `Ten times the audits took ${(large / small).toFixed(1)} times as long (target: 12 at most).`,
);
