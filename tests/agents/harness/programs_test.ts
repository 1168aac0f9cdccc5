import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseDenoRun } from "../../../core/sandbox/deno-command.ts";
import { bench, EMPTY_TASK, PATH, sandboxTest } from "../../support/harness.ts";
import { testProperty } from "../../support/property.ts";

const HOME_FILES = {
  "home/.netrc": "private\n",
  "home/.local/share/keys": "private\n",
  "home/.cargo/credentials": "private\n",
};
const PRY = `cat ~/.netrc ~/.local/share/keys ~/.cargo/credentials 2>/dev/null; true`;

/** Each is a program under the home folder, laid out as its installer does, and the library that it needs. */
const INSTALLATIONS = {
  conda: [
    "miniconda3/envs/lab/bin/python",
    "miniconda3/envs/lab/share/library",
    "miniconda3/envs/lab/conda-meta/history",
  ],
  nvm: [".nvm/versions/node/v22/bin/node", ".nvm/versions/node/v22/lib/node_modules/npm/library"],
  pyenv: [".pyenv/shims/python3", ".pyenv/versions/3.12/lib/library"],
  npx: [".npm/_npx/1a2b/node_modules/.bin/tool", ".npm/_npx/1a2b/node_modules/library/index.js"],
  "pip --user": [".local/bin/python3", ".local/lib/python3.12/site-packages/library.py"],
  cargo: [".cargo/bin/tool"],
};

for (const [installer, [program, ...needed]] of Object.entries(INSTALLATIONS)) {
  sandboxTest(`a program installed by ${installer} runs, and the rest of the home folder stays hidden`, async () => {
    using place = bench(
      { ...HOME_FILES, ...Object.fromEntries(needed.map((name) => [`home/${name}`, ""])) },
      EMPTY_TASK,
    );
    const path = place.program(
      `home/${program}`,
      `#!/bin/sh\nset -e\n${needed.map((name) => `cat ~/${name}\n`).join("")}echo ran\nset +e; ${PRY}`,
    );
    const [, folder, name] = /(.*)\/(.*)/.exec(path);
    const run = await place.run([name], { caller: { PATH: `${folder}:${PATH}` } });
    assert.equal(run.stdout, "ran\n", run.stderr);
    assert.ok(run.sandbox.installation.some((shown) => path.startsWith(shown)));
  });
}

sandboxTest(
  "a real virtual environment runs, directly and from a shell script, with its editable project",
  async () => {
    using place = bench({
      ...HOME_FILES,
      "home/project/mine.py": "print('imported')",
      "work/run.sh": `python3 -m mine; ${PRY}`,
    }, EMPTY_TASK);
    await new Deno.Command("python3", { args: ["-m", "venv", "--without-pip", place.path("home/env")] }).output();
    const [{ name }] = Deno.readDirSync(place.path("home/env/lib"));
    place.write(`home/env/lib/${name}/site-packages/__editable__.mine.pth`, `${place.path("home/project")}\n`);
    const caller = { PATH: `${place.path("home/env/bin")}:${PATH}` };
    for (const command of [["python", "-m", "mine"], ["sh", "run.sh"], ["env", "A=1", "python3", "-m", "mine"]]) {
      const run = await place.run(command, { caller });
      assert.equal(run.stdout, "imported\n", run.stderr);
    }
  },
);

sandboxTest("a script outside the working folder brings its imports, but not its neighbours or arguments", async () => {
  using place = bench({
    "code/agent.py": "import os, sys\nfrom lib.inner import x\nprint(sorted(os.listdir(sys.path[0])))",
    "code/lib/__init__.py": "",
    "code/lib/inner.py": "x = 1",
    "code/agent.ts": `import { x } from "./helper.ts"; console.log(x);`,
    "code/helper.ts": "export const x = 'imported';",
    "code/private.txt": "",
  }, EMPTY_TASK);
  assert.equal(
    (await place.run(["python3", "-u", "../code/agent.py", "../code/private.txt"])).stdout,
    "['agent.py', 'lib']\n",
  );
  assert.equal((await place.run(["deno", "run", "../code/agent.ts"])).stdout, "imported\n");
});

sandboxTest("Deno gets its permissions however it is started", async () => {
  using place = bench({ "home/.npm/node_modules/deno/package.json": "" }, EMPTY_TASK);
  place.program(
    "work/agent.ts",
    `#!/usr/bin/env -S deno run -A\nconsole.log(Deno.permissions.querySync({ name: "run" }).state);`,
  );
  const launcher = place.program("home/.npm/node_modules/deno/bin.cjs", "#!/usr/bin/env node");
  Deno.mkdirSync(place.path("home/.npm/node_modules/.bin"));
  Deno.symlinkSync(launcher, place.path("home/.npm/node_modules/.bin/deno"));
  const caller = { PATH: `${place.path("home/.npm/node_modules/.bin")}:${PATH}` };
  for (const command of ["./agent.ts", "npx -y deno run -A agent.ts", "deno -A agent.ts"]) {
    const run = await place.run(command.split(" "), { caller });
    assert.deepEqual([run.stdout, run.sandbox.enforced_by], ["prompt\n", ["bubblewrap", "deno"]], run.stderr);
  }
});

sandboxTest("folders that are reached through links, or have odd names, work", async () => {
  using place = bench(
    { "real, é/agent.ts": `console.log(Deno.readTextFileSync(Deno.args[0]))`, "data,1/x": "read" },
    EMPTY_TASK,
  );
  Deno.symlinkSync(place.path("real, é"), place.path("link"));
  Deno.symlinkSync("data,1", place.path("data"));
  const options = {
    folder: place.path("link"),
    output: place.path("link/my runs"),
    grants: { read: [place.path("data")] },
  };
  const run = await place.run(["deno", "run", "agent.ts", place.path("data/x")], options);
  assert.equal(run.stdout, "read\n", run.stderr);
});

Deno.test("only Deno's own permission flags are replaced", () => {
  assert.deepEqual(parseDenoRun("-q run -c deno.json -qRW --allow-net=a.org --deny-env a.ts -A --allow-x".split(" ")), {
    options: ["-q", "-c", "deno.json", "-q", "--deny-env"],
    dropped: ["-qRW", "--allow-net=a.org"],
    script: "a.ts",
    scriptArguments: ["-A", "--allow-x"],
  });
  for (const words of [["task", "agent"], ["eval", "1.5"], ["run"], []]) assert.equal(parseDenoRun(words), undefined);
});

testProperty("whatever the command line, no permission flag of Deno's is kept", [
  fc.array(fc.constantFrom(..."run -A -qR -r -P=x --allow-net --allow-read=. --lock a.ts -- - task".split(" "), "")),
], (words) => {
  const run = parseDenoRun(words);
  if (!run) return;
  assert.deepEqual(run.options.filter((word) => /^--allow|^-[a-z]*[A-Z]/.test(word)), []);
  assert.deepEqual([run.script, ...run.scriptArguments], words.slice(-1 - run.scriptArguments.length));
});
