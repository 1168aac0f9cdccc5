import assert from "node:assert/strict";
import { splitStata } from "../../../../criteria/facts/programs/stata/statements.ts";
import { evaluate } from "../../../support/machine.ts";
import { testDefects, testEvents } from "../../../support/programs.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

testEvents("a.do", [
  ["Stata's globals reach the files that it runs", {
    "a.do": 'global input "data/survey.dta"\nlocal x "a"\ndo b',
    "b.do": 'use "$input", clear\nuse `x\'.dta',
  }, ["read b", "read data/survey.dta", "read *.dta"]],
  ["A shipped add-on that only loads its file reads it", {
    "a.do": "run lib/bands.ado\nbands using draws.dta",
    "lib/bands.ado": 'program bands\n syntax using/\n qui use "`using\'", clear\nend',
    "lib/bands.sthlp": "help",
  }, ["read lib/bands.ado", "read draws.dta (perhaps)"]],
  ["Stata's include shares locals", { "a.do": 'include b.do\nuse "`d\'/a.dta"', "b.do": 'local d "data"' }, [
    "read b.do",
    "read data/a.dta",
  ]],
  ["Stata fills macros within macros", 'local n 2\nglobal d2 "in"\nuse "${d`n\'}/a`=`n\'+1\'.dta"', ["read in/a3.dta"]],
  [
    "Stata's loops",
    "local all a b\nforeach f of local all {\n forvalues y = 1(2)3 {\n  append using `f'`y'.dta\n }\n}",
    ["read a1.dta", "read a3.dta", "read b1.dta", "read b3.dta"],
  ],
  ["Stata's arguments", {
    "a.do": "do b.do x\nprogram define load\n syntax, from(string)\n use `from'\nend\nload, from(y.dta)",
    "b.do": "args name\nsave `name', replace",
  }, ["read b.do", "write x.dta", "read y.dta"]],
  [
    "Stata's comments and delimiters",
    '* use a.dta\n/* use b.dta /* nested */\nuse c.dta */\nuse /// why\n d.dta // use e.dta\n#delimit ;\nmerge 1:1 id\n using f.dta;\n#delimit cr\ncopy "http://example.org/g" g.csv',
    ["read d.dta", "read f.dta", "download g.csv"],
  ],
  [
    "Stata's writers",
    'gr export "f.pdf", replace\nesttab m using t.tex\nexport delimited using o, replace\nscatter y x, saving(g.gph, replace)\nlog using l, text',
    ["write f.pdf", "write t.tex", "write o.csv", "write g.gph", "write l.log"],
  ],
  [
    "Stata's temporary files are nobody's",
    "tempfile t\nsave `t'\nuse `t'\nforeach v of varlist a-z {\n tempfile f_`v'\n use `f_`v''\n}",
    [],
  ],
  [
    "Stata's switches and guards",
    "local raw 0\nif `raw' == 1 {\n use raw.dta\n}\nelse use clean.dta\ncapture use maybe.dta",
    ["read clean.dta", "read maybe.dta (guarded)", "read raw.dta (unreached)"],
  ],
  ["Stata's working folder", 'cd data\nglobal here "`c(pwd)\'"\ncd ..\nuse "$here/a.dta"', ["read data/a.dta"]],
  [
    "Stata's root that is left to fill in",
    'global root ""\nlocal p "INSERT PATH HERE"\nuse "$root/a.dta"\nuse "`p\'/b.dta"',
    ["read */a.dta", "read */b.dta"],
  ],
  ["Stata borrows a global that the set-up file makes", {
    "a.do": 'use "$raw/a.dta"',
    "setup.do": 'global d "data"\nglobal raw "$d/raw"',
  }, ["read data/raw/a.dta"]],
  ["Stata runs an ado-file", { "a.do": "loadit a.dta", "loadit.ado": "program loadit\n use `1'\nend" }, ["read a.dta"]],
  ["Mata is not Stata", "mata:\nif (x) {\nuse(y)\n}\nend\nuse a.dta", ["read a.dta"]],
]);

testDefects("a.do", [
  [
    "Stata's global is never set",
    'scatter mpg price\ngraph export "$figures/a.pdf"',
    ["unset-global a.do:2"],
    /global figures/,
  ],
  ["An unset global is placed where it is written", 'global out "$root/out"\nsave "$out/a", replace', [
    "unset-global a.do:1",
  ]],
  ["The README says to set it", { "a.do": 'use "$root/a"', "README.md": "Set the global `root` first." }, []],
  ["A README that only has the word says nothing", { "a.do": 'use "$data/a"', "README.md": "The data are public." }, [
    "unset-global a.do:1",
  ]],
  ["A do-file does not see its caller's locals", { "a.do": 'local root "."\ndo b', "b.do": 'use "`root\'/a.dta"' }, [
    "unset-local b.do:1",
  ], /include/],
  ["A commented line is there to fill in", '* global root "your folder"\nuse "$root/a"', []],
  ["The code tests for it", 'assert "$root" != ""\nuse "$root/a"', []],
  ["LaTeX is no global", 'esttab using t.tex, title("$R^2$")', []],
  ["It is set for the authors alone", 'if c(username) == "ada" {\n global root "/Users/ada"\n}\nuse "$root/a"', [
    "set-for-authors-only a.do:2?",
  ]],
  [
    "It is set for others too",
    'if c(username) == "ada" global root "/Users/ada"\nelse global root "."\nuse "$root/a"',
    [],
  ],
  ["Stata's brace is never closed", "foreach x in a b {\n use `x'\n", ["syntax-error a.do:1"]],
  ["Notes after exit are not read", "exit\n}", []],
  ["Stata will not replace a shipped file", { "a.do": "save out\nsave out, replace", "out.dta": "" }, [
    "output-exists a.do:1",
  ]],
  ["A command that nothing installs", "regress y x\ntidefit y x", ["unknown-command a.do:2?"]],
  ["A command that is installed", "ssc install tides\ntidefit y x", []],
]);

Deno.test("Stata's macros cannot grow without end", async () => {
  const { events } = await evaluate({
    "a.do": `local a x\n${"local a `a'`a'`a'\n".repeat(60)}global g "\\$g"\nuse a.dta\ndi "$g"`,
  });
  assert.deepEqual(events, ["read a.dta"]);
});

testProperty("whatever the text, Stata's statements lie on its lines, and it is walked", [
  soupOf(
    ..."use if else foreach program end { } ` ' \" $ ${ /* */ // /// * ; , ( ) = local #delimit a".split(" "),
    " ",
    "\n",
  ),
], async (code) => {
  for (const { line } of splitStata(code).statements) assert.ok(line >= 1 && line <= code.split("\n").length);
  await evaluate({ "a.do": code });
});
