import { groupBy } from '../../util/collections.js';
import { meanCount, type Rate, typicalClusterSize } from '../../util/statistics/intervals.js';
import { type AuditDigest, type FindingDigest, gapsOf } from '../digest.js';

/** One number for each PR, and their mean. */
export interface Counts {
  each: number[];
  rate: Rate;
}

type GapPredicate = (gap: FindingDigest) => boolean;

/** Gives the gaps of a topic, or with null the uncategorised ones. */
export function topicCounter(
  digests: AuditDigest[],
  counts?: GapPredicate,
): (topic: string | null) => Counts {
  const clusters = clustersIn(digests, counts);
  const typicalSize = typicalClusterSize(clusters.map(({ size }) => size));
  const byTopic = groupBy(clusters, ({ topic }) => topic);
  return (topic) => {
    const each = digests.map(() => 0);
    for (const { index, size } of byTopic.get(topic) ?? []) each[index] = size;
    return { each, rate: meanCount(each, typicalSize) };
  };
}

/** One topic has too few gaps to show how many tend to come on one PR, so all topics are pooled. */
export function typicalTopicSize(digests: AuditDigest[]): number | undefined {
  return typicalClusterSize(clustersIn(digests).map(({ size }) => size));
}

/** The gaps that share a topic and a PR. */
function clustersIn(digests: AuditDigest[], counts: GapPredicate = () => true) {
  return digests.flatMap((digest, index) => {
    const byTopic = groupBy(gapsOf(digest).filter(counts), ({ topic }) => topic);
    return [...byTopic].map(([topic, { length }]) => ({ topic, index, size: length }));
  });
}
