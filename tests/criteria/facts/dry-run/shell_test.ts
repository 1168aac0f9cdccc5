import assert from "node:assert/strict";
import { soupOf, testProperty } from "../../../support/property.ts";
import { dryRun, eventsOf } from "./support.ts";

const CASES = {
  "variables, defaults and arguments": ['D=out\nN=${2:-b}\n: > "$D/$1-$N.txt"', ["write out/one-b.txt"]],
  "an unset variable is unknown": [": > $SCRATCH/a.txt", ["write */a.txt"]],
  "the script's own folder": ['cd "$(dirname "$0")/.."\n: > a.txt', ["enter ", "write a.txt"]],
  "a subshell keeps its folder to itself": ["(cd bin; : > a.txt)\n: > b.txt", [
    "enter bin",
    "write bin/a.txt",
    "write b.txt",
  ]],
  "pushd and popd": ["pushd bin\npopd\n: > a.txt", ["enter bin", "enter ", "write a.txt"]],
  "a short loop": ["for n in {1..2} x; do : > $n.txt; done", ["write 1.txt", "write 2.txt", "write x.txt"]],
  "a long loop": ["for n in {1..9}; do : > run$n.txt; done", ["write run*.txt"]],
  "an array": ['A=(a b)\nfor n in "${A[@]}"; do : > $n.txt; done', ["write a.txt", "write b.txt"]],
  "a function": ['save() { : > "${1%.csv}.txt"; }\nsave a.csv', ["write a.txt"]],
  "a condition that is decided": ['if [ "$1" = one ]; then : > a.txt; else : > b.txt; fi', ["write a.txt"]],
  "a case that is decided": ["case $1 in two) : > b.txt;; o*) : > a.txt;; *) : > c.txt;; esac", ["write a.txt"]],
  "a condition that is not": ['F=a\nif [ "$X" = 1 ]; then F=b; : > c.txt; fi\n: > $F.txt', [
    "write c.txt?",
    "write *.txt",
  ]],
  "a usage check": ["if [ $# -lt 1 ]; then exit 1; fi\n: > a.txt\nexit\n: > b.txt", ["write a.txt"]],
  "a failure that is caught": ["python a.py || true", ["read a.py?"]],
  "a failure that ends the script": ["python a.py || exit 1", ["read a.py"]],
  "wrappers": ["sudo nohup timeout 9 python -u a.py\nsbatch --mem 1G b.sh", ["read a.py", "read b.sh"]],
  "a session of tmux": ["tmux new -d -s 0 'python3 a.py --gpu=0'", ["read a.py?"]],
  "a package that is named like an interpreter": ["sudo apt install python3.10 python3.10-dev", []],
  "downloads": ["wget -P data https://example.org/a.csv\ngit clone https://example.org/tool.git", [
    "download data/a.csv",
    "download tool",
  ]],
};

for (const [name, [script, events]] of Object.entries(CASES)) {
  Deno.test(`shell: ${name}`, async () => {
    assert.deepEqual(await eventsOf("bash bin/all.sh one", { "bin/all.sh": script }), events);
  });
}

Deno.test("shell: a sourced file sets variables, and an exported one reaches a program", async () => {
  const files = {
    "all.sh": ". ./settings.sh\npython fit.py",
    "settings.sh": "export OUT=results",
    "fit.py": 'import os\nopen(os.environ["OUT"] + "/a.txt", "w")',
  };
  assert.deepEqual(await eventsOf("bash all.sh", files), ["read settings.sh", "read fit.py", "write results/a.txt"]);
});

Deno.test("shell: a loop over a folder's scripts runs each", async () => {
  const files = { "all.sh": "for f in steps/*.py; do python $f; done", "steps/a.py": "1", "steps/b.py": "2" };
  assert.deepEqual(await eventsOf("bash all.sh", files), ["read steps/a.py", "read steps/b.py"]);
});

Deno.test("shell: recursion and doubling text end, and leave a gap", async () => {
  const { runs } = await dryRun({ "a.sh": "X=a\nf() { X=$X$X; f; f; }\nf\nbash a.sh\n" });
  assert.ok(runs[0].gaps.length > 0);
});

testProperty(
  "whatever a script says, its events lie on its lines",
  [soupOf(
    ..."for if then fi do done case esac in cd source f() { } ( ) $( ${ $1 X= $X && || ; | > < \" ' ` a.sh * {1,2} \\"
      .split(" "),
    " ",
    " ",
    "\n",
  )],
  async (text) => {
    const { events, problems } = await dryRun({ "a.sh": text });
    for (const { line } of [...events, ...problems.map(({ place }) => place)]) {
      assert.ok(line >= 1 && line <= text.split("\n").length);
    }
  },
);
