// Groups the boxes that touch or stand near one another.
import { type Box, extend, heightOf, overlapX, overlapY, widthOf } from '../../../model/geometry.js';

// In points.
export const SMALLEST_SIDE = 24;
export const TILE_GAP = 2;
export const PART_GAP = 12;
const MOST_CLUSTERS = 200;
/** On a page with more rules, they are not clustered. */
export const MOST_RULES = 5000;

export interface Cluster extends Box {
  parts: Box[];
}

function merged(larger: Cluster, smaller: Cluster): Cluster {
  extend(larger, smaller);
  for (const part of smaller.parts) larger.parts.push(part);
  return larger;
}

/** Boxes that come within `gap` of one another, directly or through others. Smaller clusters are left out. */
export function clustersOf(boxes: readonly Box[], gap: number, smallestSide = SMALLEST_SIDE): Cluster[] {
  const clusters: Cluster[] = [];
  for (const box of boxes) {
    let cluster: Cluster = { x0: box.x0, y0: box.y0, x1: box.x1, y1: box.y1, parts: [box] };
    for (let k = clusters.length - 1; k >= 0; k--) {
      const other = clusters[k];
      if (overlapY(cluster, other) < -gap || overlapX(cluster, other) < -gap) continue;
      for (let later = k + 1; later < clusters.length; later++) clusters[later - 1] = clusters[later];
      clusters.pop();
      cluster = cluster.parts.length > other.parts.length ? merged(cluster, other) : merged(other, cluster);
      k = clusters.length;
    }
    if (clusters.length < MOST_CLUSTERS) clusters.push(cluster);
  }
  return clusters.filter((cluster) => Math.min(widthOf(cluster), heightOf(cluster)) >= smallestSide);
}
