import { groupBy } from '../../util/collections.js';
import { meanCount, type Rate, typicalClusterSize } from '../../util/statistics/intervals.js';
import { type AuditDigest, type FindingDigest, gapsOf } from '../digest.js';

/** One number for each PR, and their mean. */
export interface Counts {
  each: number[];
  rate: Rate;
}

/** Gives the gaps of a topic, or with null the uncategorised ones. */
export function topicCounter(
  digests: AuditDigest[],
  counts: (gap: FindingDigest) => boolean = () => true,
): (topic: string | null) => Counts {
  const clusters = digests.flatMap((digest, index) =>
    [...groupBy(gapsOf(digest).filter(counts), ({ topic }) => topic)].map(
      ([topic, { length }]) => ({
        topic,
        index,
        size: length,
      }),
    ),
  );
  // One topic has too few gaps to show how many tend to come on one PR, so all topics are pooled.
  const typicalSize = typicalClusterSize(clusters.map(({ size }) => size));
  const byTopic = groupBy(clusters, ({ topic }) => topic);
  return (topic) => {
    const each = digests.map(() => 0);
    for (const { index, size } of byTopic.get(topic) ?? []) each[index] = size;
    return { each, rate: meanCount(each, typicalSize) };
  };
}
