/** Ranks by meaning, and joins rankings. Passages are known by their number. */

/** The constant of reciprocal rank fusion (Cormack, Clarke and Büttcher, 2009). */
const DAMPING = 60;
export const RANKED = 40;

/** Joins rankings whose scores cannot be compared. A tie goes to the passage that comes first in the index. */
export function fuse(...rankings: readonly (readonly number[])[]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of rankings) {
    for (const [rank, passage] of ranking.entries()) {
      scores.set(passage, (scores.get(passage) ?? 0) + 1 / (DAMPING + rank + 1));
    }
  }
  return [...scores].sort(([a, m], [b, n]) => n - m || a - b).map(([passage]) => passage);
}

/** Ollama's vectors have length 1, so their product is their cosine. */
export function nearest(query: Float32Array, vectors: ReadonlyMap<number, Float32Array>): number[] {
  return [...vectors].map(([passage, vector]) => ({
    passage,
    cosine: vector.reduce((sum, value, at) => sum + value * query[at]!, 0),
  }))
    .sort((a, b) => b.cosine - a.cosine || a.passage - b.passage).slice(0, RANKED).map(({ passage }) => passage);
}
