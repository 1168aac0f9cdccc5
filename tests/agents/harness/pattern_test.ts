import assert from "node:assert/strict";
import * as fc from "fast-check";
import { compilePattern } from "../../../agents/harness/pattern.ts";
import { python } from "../../support/harness.ts";

Deno.test("patterns mean what they mean in Python", () => {
  for (
    const [pattern, matching, other] of [
      ["done$", "done\n", "done\n\n"],
      ["\\Aa\\Z", "a", "a\n"],
      ["(?m)^b$", "a\nb\nc", "a\u2028b"],
      ["a.b", "a\rb", "a\nb"],
      ["(?s)a.b", "a\nb", "ab"],
      ["^\\w+\\d$", "café٣", "caf-3"],
      ["(?a)^\\w+$", "cafe", "café"],
      ["\\bé", " é", "aé"],
      ["(?P<q>['\"]).*(?P=q)", "'a'", "'a\""],
      ["(?i)ok(?-i:X)", "OKX", "OKx"],
      ["(?x) a \\  b  # comment", "a b", "ab"],
      ["^a{,2}$", "aa", "aaa"],
      ['{"a": [^]]]}', '{"a": 1]}', '{"a": ]]}'],
      ["^[\\w.-]+\\:\\_$", "a-b.c:_", "a b:_"],
      ["a++b|(?>c*)c", "aab", "ccc"],
      ["^\\x41\\u00e9\\U0001F600\\101$", "Aé😀A", "A"],
    ]
  ) assert.deepEqual([matching, other].map((text) => compilePattern(pattern).test(text)), [true, false], pattern);
});

Deno.test("what cannot be honoured is refused by name", () => {
  for (
    const [pattern, message] of [
      ["(a)?(?(1)b|c)", /conditional groups/],
      ["\\N{DIGIT ONE}", /named characters/],
      ["(?L)a", /locale flag/],
      ["(?ai)a", /ASCII flag/],
      ["(a)?\\1", /may not have matched/],
      ["(?<=a++)", /inside a lookbehind/],
      ["(?<name>a)", /a named one is \(\?P<name>/],
      ["\\p{L}", /\\p is not/],
      ["a(?i)b", /at its start/],
      ["(a", /never closed/],
      ["a**", /nothing to repeat/],
      ["(".repeat(4000), /nest more than/],
    ]
  ) assert.throws(() => compilePattern(pattern), { name: "SyntaxError", message }, pattern);
});

Deno.test("random patterns match as Python's do, and are refused only by name or where Python refuses", async () => {
  const pieces = [
    ..."aAbé1_ -.^$|*+?()[]{},\n#",
    ..."\\d \\w \\W \\s \\S \\b \\A \\Z \\1 \\n \\. {2} {,1} (a) (a|b) (?: (?= (?! (?<=a) (?<!b) (?i: (?s: [^a] [a-b] [\\W1] [^\\W] a b"
      .split(" "),
  ];
  const pattern = fc.tuple(
    fc.constantFrom("", "", "(?i)", "(?m)", "(?s)", "(?x)", "(?a)"),
    fc.array(fc.constantFrom(...pieces), { maxLength: 6 }),
  )
    .map(([flags, parts]) => flags + parts.join(""));
  const texts = await fc.sample(fc.string({ unit: fc.constantFrom(..."aaAbéÉ1_ -.\n{😀"), maxLength: 4 }), {
    seed: 2,
    numRuns: 60,
  });
  const patterns = await fc.sample(pattern, { seed: 1, numRuns: 1500 });
  const expected = await python(
    `import json, re, sys
patterns, texts = json.loads(sys.stdin.buffer.read())
def search(pattern):
    try: return "".join(str(int(bool(re.search(pattern, text)))) for text in texts)
    except re.error: return None
print(json.dumps([search(pattern) for pattern in patterns]))`,
    [patterns, texts],
  );
  let compared = 0;
  patterns.forEach((source, index) => {
    let compiled;
    try {
      compiled = compilePattern(source);
    } catch (error) {
      return assert.ok(expected[index] === null || /not supported/.test(error.message), `${source}: ${error.message}`);
    }
    // Python has possessive quantifiers only from 3.11.
    if (expected[index] === null) return assert.match(source, /[*+?}]\+/);
    assert.equal(texts.map((text) => Number(compiled.test(text))).join(""), expected[index], JSON.stringify(source));
    compared++;
  });
  assert.ok(compared > 600, `${compared}`);
});
