import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LEXICONS, scanCode, scanLexemes } from "../../../criteria/facts/code/scanner.ts";
import { commandsOnLine, shellWords } from "../../../criteria/facts/code/shell-words.ts";
import { lineFinder } from "../../../criteria/facts/code/source.ts";
import { splitStata } from "../../../criteria/facts/programs/stata/statements.ts";
import { splitOutside, stringValue } from "../../../criteria/facts/code/values.ts";
import { gatherFacts } from "../../../criteria/facts/facts.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const soup = soupOf(
  "use ",
  "x",
  '"',
  "'",
  "/*",
  "*/",
  "//",
  "///",
  "\n",
  "* ",
  "%",
  "%{",
  "(",
  ")",
  ";",
  "#delimit ;",
  "\\",
);
const word = fc.stringMatching(/^[a-z][a-z\d._=/-]{0,8}$/);

testProperty(
  "quoted shell words come back as they were",
  [fc.array(fc.array(word, { minLength: 1, maxLength: 3 }))],
  (all) => {
    const words = all.map((parts) => parts.join(" "));
    assert.deepEqual(shellWords(words.map((each, index) => index % 2 ? `"${each}"` : `'${each}'`).join("  ")), words);
  },
);

testProperty(
  "a line splits into its commands, without its prompt or comment",
  [fc.array(fc.array(word, { minLength: 1, maxLength: 4 }), { minLength: 1 }), fc.constantFrom(" && ", "; ", " | ")],
  (commands, joint) => {
    assert.deepEqual(commandsOnLine(`$ ${commands.map((words) => words.join(" ")).join(joint)} # why`), commands);
  },
);

testProperty(
  "arguments split only outside brackets and strings",
  [fc.array(fc.constantFrom("a", "f(b, c)", '"d, (e"', "[1, {2, 3}]", "k = 'x,y'"), { minLength: 1 })],
  (parts) => assert.deepEqual(splitOutside(parts.join(", "), ","), parts),
);

testProperty("each offset is found on its line", [soup, fc.nat()], (text, pick) => {
  const offset = pick % (text.length + 1);
  assert.equal(lineFinder(text)(offset), text.slice(0, offset).split("\n").length);
});

testProperty("blanking comments moves nothing", [soup, fc.constantFrom(...Object.keys(LEXICONS))], (code, language) => {
  const { active } = scanLexemes(code, LEXICONS[language]);
  assert.equal(active.length, code.length);
  assert.ok([...active].every((character, at) => character === code[at] || (character === " " && code[at] !== "\n")));
});

testProperty("whatever the text, Stata's and MATLAB's syntax lies on its lines", [soup], (code) => {
  const found = [stataSyntax(code), scanCode(code, "MATLAB")].flatMap(Object.values).flat();
  for (const { line } of found) assert.ok(line >= 1 && line <= code.split("\n").length);
});

const stataSyntax = (code) => splitStata(code).syntax;

Deno.test("Stata commands run over continuations and delimiters, and never come from comments", () => {
  const code = '* use a\nqui use ///\n  "my data.dta", clear // b\n/* use c */\n#delimit ;\nreg y\n x; save d;';
  assert.deepEqual(stataSyntax(code).commands.map(({ line, words }) => [line, ...words]), [
    [2, "use", "my data.dta", ",", "clear"],
    [6, "reg", "y", "x"],
    [7, "save", "d"],
  ]);
});

const READS_OF_ONE_FILE = {
  "a.py": 'import os, pandas as pd\nroot = "data"\npd.read_csv(os.path.join(root, f"pool_{n}.csv"))',
  "a.R": 'root <- "data"\nread.csv(file.path(root, paste0("pool_", n, ".csv")))',
  "a.jl": 'root = "data"\nCSV.File(joinpath(root, "pool_$(n).csv"))',
  "a.m": "root = 'data';\nreadtable(fullfile(root, ['pool_' n '.csv']));",
  "a.do": 'global root "data"\nimport delimited "$root/pool_`n\'.csv"',
};
for (const [name, code] of Object.entries(READS_OF_ONE_FILE)) {
  Deno.test(`the path that ${name} builds is followed through its variables`, async () => {
    const { accesses } = await gatherFacts(await memoryPackage({ [name]: code }));
    assert.deepEqual(accesses.map(({ kind, path }) => [kind, path]), [["read", "data/pool_*.csv"]]);
  });
}

testProperty(
  "whatever an expression builds, its value is a short path",
  [
    soupOf("a", "+", "/", '"', "'", "(", ")", ",", "${a", "{a}", "$a", "paste(", "\\", "*"),
    fc.constantFrom("R", "shell"),
  ],
  (text, language) => {
    const source = { language, assignments: [1, 2, 3].map((line) => ({ name: "a", text, line })) };
    assert.match(stringValue(source, text, 4), /^(?![^]*\*\*)[^\\]{0,400}$/);
  },
);

Deno.test("a quote inside the other kind of quotes is part of its word", () => {
  assert.deepEqual(shellWords(`say "it's" --name='a "b"' 'open`), ["say", "it's", '--name=a "b"', "open"]);
});
