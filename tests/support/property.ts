import * as fc from "fast-check";

/** A seeded, quick property test. */
export function testProperty(name, arbitraries, holds, runs = 200) {
  Deno.test(name, async () => {
    await fc.assert(fc.asyncProperty(...arbitraries, async (...values) => void await holds(...values)), {
      seed: 51,
      numRuns: runs,
    });
  });
}

/** Text made of `pieces` in any order, which reaches a parser's corners sooner than random characters do. */
export function soupOf(...pieces) {
  return fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((chosen) => chosen.join(""));
}
