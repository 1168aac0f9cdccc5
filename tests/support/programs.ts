import assert from "node:assert/strict";
import { evaluate } from "./machine.ts";

/** Each row is a name, a program or its files, what it does to files, and the words after the command. */
export function testEvents(file: string, rows: [string, string | Record<string, string>, string[], string?][]) {
  for (const [name, code, expected, args] of rows) {
    Deno.test(name, async () => {
      const { events, defects } = await evaluate(typeof code === "string" ? { [file]: code } : code, args);
      assert.deepEqual([...events, ...defects], expected);
    });
  }
}

/** Each row is a name, a program or its files, its defects, and words that the first one's message or fix has. */
export function testDefects(file: string, rows: [string, string | Record<string, string>, string[], RegExp?][]) {
  for (const [name, code, expected, words] of rows) {
    Deno.test(name, async () => {
      const { defects, machine } = await evaluate(typeof code === "string" ? { [file]: code } : code);
      assert.deepEqual(defects, expected);
      if (words) assert.match(`${machine.defects[0].message} ${machine.defects[0].fix}`, words);
    });
  }
}
