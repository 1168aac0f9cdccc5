import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { TIDEPOOL } from "./command-line.ts";
import { pdfOf } from "./pdf.ts";

/** The example package's files, for a repository. */
export function tidepoolFiles(): Record<string, Uint8Array> {
  const files = readdirSync(TIDEPOOL, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ parentPath, name }) => {
    const path = join(parentPath, name);
    return [relative(TIDEPOOL, path), Deno.readFileSync(path)];
  }));
}

/** Two pages, the second of which ends with `closing`. */
export function paperEndingWith(...closing: string[]): Promise<Uint8Array> {
  return pdfOf({
    title: "Snails in the tide pools of a cold coast",
    authors: "Anonymous",
    pages: [[
      "# Abstract",
      "We count the snails in the tide pools of a cold coast, and find that there are more of them in the deeper pools.",
      "# 1 Introduction",
      "The pools of a rocky shore differ in depth, and it is not known how this bears on the animals that live in them. " +
      "We visited each pool at low tide, and counted all the snails that we could see from its edge.",
    ], [
      "# 2 Threats to validity",
      "All our pools lie on one coast, so our findings may not generalize to warmer shores.",
      "# 3 Data availability",
      ...closing,
    ]],
  });
}
