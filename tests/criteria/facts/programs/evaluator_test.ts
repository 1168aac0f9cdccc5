import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { fitsPattern } from "../../../../criteria/facts/paths.ts";
import { FUNCTIONS } from "../../../../criteria/facts/programs/python/python.ts";
import { evaluate } from "../../../support/machine.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

const CHANCE = "random.random() < 0.5";
const place = fc.constantFrom("a", "b", "o.p", "d['k']");
const text = fc.oneof(
  fc.constantFrom("'x'", "'y/z'", "'w.csv'", "l[-1]", "str(n)", "d.get('j', 'q')", "'-'.join(l)", "f'{a}_{n}'", "g(b)"),
  place,
  fc.tuple(place, place).map(([first, second]) => `os.path.join(${first}, ${second})`),
  place.map((name) => `(${name} if ${CHANCE} else 'e')`),
);
const test = fc.constantFrom(
  CHANCE,
  CHANCE,
  "a == 'x'",
  "n > 0",
  "len(l) > 1",
  "'j' in d",
  "b.endswith('.csv')",
  `n == 0 and ${CHANCE}`,
);
const indented = (lines) => lines.flat().map((line) => `  ${line}`);

/** Statements as lists of lines, nested `depth` deep. */
function statements(depth, jumps) {
  const plain = fc.oneof(
    fc.tuple(place, text).map(([name, value]) => [`${name} = ${value}`]),
    text.map((value) => [`open(${value})`]),
    text.map((value) => [`open(${value})`]),
    fc.constantFrom(["n += 1"], ["l.append(a)"], ["d['j'] = b"], ...jumps.map((jump) => [jump])),
  );
  if (depth === 0) return fc.array(plain, { minLength: 1, maxLength: 3 });
  const inner = statements(depth - 1, jumps);
  const loop = fc.constantFrom(
    "for a in ['m', 'n']:",
    "for _ in range(random.randint(1, 3)):",
    "for b in list(l)[:3]:",
  );
  return fc.array(
    fc.oneof(
      plain,
      fc.tuple(test, inner).map(([when, then]) => [`if ${when}:`, ...indented(then)]),
      fc.tuple(test, inner, inner).map((
        [when, then, other],
      ) => [`if ${when}:`, ...indented(then), "else:", ...indented(other)]),
      fc.tuple(loop, statements(depth - 1, [...new Set([...jumps, "break", "continue"])])).map((
        [head, body],
      ) => [head, ...indented(body)]),
    ),
    { minLength: 1, maxLength: 4 },
  );
}

const program = fc.tuple(statements(2, ["return"]), statements(2, [])).map(([called, main]) =>
  [
    "import os, random, types",
    "a, b, n, l, d, o = 'a', 'b', 0, ['l'], {'k': 'k'}, types.SimpleNamespace(p='p')",
    "def g(s): return s + '.g'",
    "def f(a):",
    "  global n, b",
    ...indented(called),
    "f('c')",
    ...main.flat(),
    "open(a + b + o.p + d['k'] + str(n))",
  ].join("\n")
);

/** Runs each program with many seeds, and gives the paths that each run opened. */
const RUNNER = `
import json, random, sys
def opened(code, seed):
    paths = []
    random.seed(seed)
    exec(code, {"open": paths.append})
    return paths
print(json.dumps([[opened(code, seed) for seed in range(20)] for code in json.load(sys.stdin)]))`;

Deno.test("what real Python opens is foreseen, and what is called sure always happens", {
  ignore: spawnSync("python3", ["--version"]).status !== 0,
}, async () => {
  const programs = await fc.sample(program, { seed: 51, numRuns: 80 });
  const real = spawnSync("python3", ["-c", RUNNER], {
    input: JSON.stringify(programs),
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const opened = JSON.parse(real.stdout);
  const wrong = [];
  for (const [index, code] of programs.entries()) {
    const reads = (await evaluate({ "main.py": code })).machine.reads.filter(({ unreached }) => !unreached);
    for (const paths of opened[index]) {
      const unforeseen = paths.find((path) => !reads.some((read) => fitsPattern(path, read.path)));
      const missed = reads.find((read) =>
        read.reach === "always" && !paths.some((path) => fitsPattern(path, read.path))
      );
      if (unforeseen || missed) wrong.push(`${code}\n# unforeseen: ${unforeseen}; not opened: ${missed?.path}`);
    }
  }
  assert.equal(wrong.sort((a, b) => a.length - b.length)[0], undefined);
});

testProperty(
  "no text trips the evaluator up",
  [soupOf(
    ..."a f ( ) [ ] { } , : . = * ** + % 1 's' f'{a}' \n \n\t @ if else for in def class lambda try except with as import from del not yield None match case"
      .split(" ").map((word) => /^\w+$/.test(word) ? `${word} ` : word),
  )],
  (code) => evaluate({ "main.py": code }),
  100,
);

Deno.test("no arguments trip a library function up", async () => {
  const values = [
    "None",
    "'a/b'",
    "''",
    "-1",
    "1.5",
    "[]",
    "[['a', 1], 2]",
    "{'a': {}}",
    "u.x",
    "f",
    "C",
    "C()",
    "p",
    "*u.x",
    "**u.x",
  ];
  const receivers = {
    str: "'a{}b'",
    list: "[1]",
    dict: "{'a': 1}",
    file: "open('a')",
    Path: "pathlib.Path('a')",
    parser: "p",
    ini: "configparser.ConfigParser()",
  };
  const names = [...FUNCTIONS.keys()].filter((name) => !name.startsWith("<"));
  const lists = await fc.sample(fc.array(fc.constantFrom(...values), { maxLength: 3 }), { seed: 51, numRuns: 12 });
  const modules = new Set(names.flatMap((name) => /^\w+(?=\.)/.exec(name) ?? []));
  const callees = names.map((name) => name.replace(/^#(\w+)/, (_, kind) => receivers[kind]).replace(/^\./, "u.x."));
  for (const list of lists) {
    const calls = callees.map((callee) =>
      `if u.x: open(${callee}(${list.toSorted((a, b) => a.lastIndexOf("*") - b.lastIndexOf("*")).join(", ")})(f))`
    );
    const head = `import u, ${[...modules].join(", ")}\ndef f(*a): pass\nclass C: pass\np = argparse.ArgumentParser()`;
    const { events } = await evaluate({ "main.py": `${head}\n${calls.join("\n")}\nopen('end')` }, "a --b");
    assert.ok(events.some((event) => /^read .*end/.test(event)), `${list} ${events.at(-1)}`);
  }
});
