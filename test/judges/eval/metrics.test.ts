import { describe, expect, it } from 'vitest';
import { metricsOf } from '../../../src/judges/eval/metrics.js';

function casesOf(table, groupOf = (index) => index) {
  return table
    .flatMap(([expected, predicted, count]) => Array(count).fill({ expect: expected, predicted }))
    .map((each, index) => ({ ...each, group: String(groupOf(index)) }));
}

describe('metrics', () => {
  it('are those of the confusion table', () => {
    const metrics = metricsOf(
      casesOf([
        [true, true, 6],
        [true, false, 4],
        [false, true, 2],
        [false, false, 8],
      ]),
    );
    expect(metrics.precision).toMatchObject({ count: 6, of: 8, value: 0.75 });
    expect(metrics.recall).toMatchObject({ count: 6, of: 10, value: 0.6 });
    expect(metrics.f1.value).toBeCloseTo(2 / 3);
    expect(metrics.balanced_accuracy.value).toBeCloseTo(0.7);
    expect(metrics.f1.low).toBeLessThan(0.5);
    expect(metrics.f1.high).toBeGreaterThan(0.8);
  });

  it('average F1 over classes, with zero for one that is never predicted', () => {
    const metrics = metricsOf(
      casesOf([
        ['security', 'correctness', 1],
        ['correctness', 'correctness', 9],
      ]),
    );
    expect(metrics.macro_f1.value).toBeCloseTo(18 / 19 / 2);
    expect(metrics.classes.security.precision.value).toBeNull();
    expect(metrics.f1).toBeUndefined();
  });

  it('keep a perfect score in doubt, and more so when the cases share groups', () => {
    const apart = metricsOf(casesOf([[true, true, 20]])).f1;
    const together = metricsOf(casesOf([[true, true, 20]], (index) => index % 2)).f1;
    expect([apart.value, apart.high]).toEqual([1, 1]);
    expect(apart.low).toBeLessThan(0.95);
    expect(together.low).toBeLessThan(apart.low);
  });

  it('are no data, not zero, where there is no "yes" on either side', () => {
    expect(metricsOf(casesOf([[false, false, 3]])).f1).toEqual({
      value: null,
      low: null,
      high: null,
    });
  });
});
