import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { load } from "js-yaml";
import { finished, PROJECT, TIDEPOOL, workplace } from "./support/command-line.ts";

const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;
const onPosix = (name, test) => Deno.test({ name, ignore: Deno.build.os === "windows" }, test);

async function succeeds(child) {
  const { code, stdout, stderr } = await finished(child);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

onPosix("the packed files alone check a package, write a page, and serve another Deno project", async () => {
  using user = workplace({ "other/deno.json": "{}" });
  const archive = (await succeeds(user.start("npm", ["pack", "--silent", PROJECT]))).trim();
  assert.doesNotMatch(await succeeds(user.start("tar", ["xvzf", archive])), /benchmarks\/.*\.tsv/);
  const page = await succeeds(
    user.start("node", ["package/bin/reprojury.cjs", "check", TIDEPOOL, "--rules-only", "--format", "html"], {
      env: { PATH },
    }),
  );
  assert.match(page, /^<!doctype html>.*imports seaborn/s);

  const documented = [
    Deno.readTextFileSync(join(PROJECT, "mod.ts")).replace(/^ \* ?/gm, ""),
    Deno.readTextFileSync(join(PROJECT, "docs/checking.md")),
  ];
  for (const text of documented) {
    const example = /```ts\n(.*?)```/s.exec(text)[1].replace(/"[^"]*mod\.ts"/, '"../package/mod.ts"').replace(
      /(?<=check\()"[^"]*"/,
      JSON.stringify(TIDEPOOL),
    );
    user.write("other/main.ts", example);
    assert.match(
      await succeeds(user.start(Deno.execPath(), ["run", "-qA", "--check", "main.ts"], { cwd: user.path("other") })),
      /portable-paths/,
    );
  }
});

onPosix("deno install gives a command that works elsewhere", async () => {
  using user = workplace();
  const flags = [
    "--global",
    "--allow-all",
    "--quiet",
    "--name",
    "reprojury",
    "--root",
    user.root,
    "--config",
    join(PROJECT, "deno.json"),
  ];
  await succeeds(user.start(Deno.execPath(), ["install", ...flags, join(PROJECT, "cli/main.ts")]));
  assert.match(
    await succeeds(user.start(user.path("bin/reprojury"), ["check", TIDEPOOL, "--rules-only"], { env: { PATH } })),
    /2 blockers/,
  );
});

onPosix("the action's step gates on a profile, and leaves a summary and SARIF", async () => {
  using user = workplace();
  const { inputs, runs: { steps: [step] } } = load(Deno.readTextFileSync(join(PROJECT, "action.yml")));
  const run = (given) => {
    const fromInputs = Object.entries(step.env).map(([name, text]) => [name, /inputs\.(\S+)/.exec(text)[1]]).map((
      [name, input],
    ) => [name, given[input] ?? inputs[input].default ?? ""]);
    const runner = {
      GITHUB_ACTION_PATH: PROJECT,
      RUNNER_TEMP: user.root,
      GITHUB_STEP_SUMMARY: user.path("summary"),
      GITHUB_OUTPUT: user.path("outputs"),
    };
    return finished(
      user.start("bash", ["-e", "-c", step.run], { env: { PATH, ...runner, ...Object.fromEntries(fromInputs) } }),
    );
  };
  assert.equal((await run({ path: TIDEPOOL, profile: "acm-functional" })).code, 1);
  assert.match(Deno.readTextFileSync(user.path("summary")), /## Blockers/);
  const sarif = /^sarif=(.*)$/m.exec(Deno.readTextFileSync(user.path("outputs")))[1];
  assert.equal(JSON.parse(Deno.readTextFileSync(sarif)).version, "2.1.0");
  assert.equal((await run({ path: join(TIDEPOOL, "../moss-cover") })).code, 0);
});

Deno.test("the documented workflow may upload its alerts after a failure, and nothing follows a branch", () => {
  const page = Deno.readTextFileSync(join(PROJECT, "docs", "installing.md"));
  const [{ jobs: { reprojury: { permissions, steps: [, check, upload] } } }, [hook]] = [
    ...page.matchAll(/```yaml\n([^`]+(?:`[^`]+)*?)```/g),
  ].map(([, yaml]) => load(yaml));
  const { inputs, outputs } = load(Deno.readTextFileSync(join(PROJECT, "action.yml")));
  assert.deepEqual(Object.keys(check.with).filter((name) => !inputs[name]), []);
  assert.equal(upload.with.sarif_file, `\${{ steps.${check.id}.outputs.${Object.keys(outputs)[0]} }}`);
  assert.match(upload.if, /^always\(\)/);
  assert.equal(permissions["security-events"], "write");
  for (const pin of [check.uses, hook.rev]) assert.doesNotMatch(pin, /\b(?:main|master)$/);
});

onPosix("the pre-commit hook's command gates the folder that it runs in", async () => {
  using user = workplace();
  const [{ entry, args }] = load(Deno.readTextFileSync(join(PROJECT, ".pre-commit-hooks.yaml")));
  const hook = (cwd) =>
    finished(
      user.start("sh", ["-c", `${entry.replace("reprojury", '"$@"')} ${args.join(" ")}`, "sh", ...user.command], {
        cwd,
      }),
    );
  assert.deepEqual([(await hook(TIDEPOOL)).code, (await hook(join(TIDEPOOL, "../moss-cover"))).code], [1, 0]);
});

onPosix("bash completes commands, flags and their values", async () => {
  using user = workplace();
  user.write("completions", (await user.run("completions", "bash")).stdout);
  const offers = (...words) =>
    succeeds(
      user.start("bash", [
        "-c",
        'source completions; COMP_WORDS=(reprojury "$@"); COMP_CWORD=$#; _reprojury; echo -n "${COMPREPLY[*]}"',
        "bash",
        ...words,
      ]),
    );
  const typed = [["ch"], ["evidence", "ex"], ["evidence", "show", "last", "--ent"], ["check", ".", "--fail-on", ""], [
    "check",
    "",
  ]];
  assert.deepEqual(await Promise.all(typed.map((words) => offers(...words))), [
    "check",
    "export",
    "--entries --entry",
    "blocker required suggested",
    "",
  ]);
});

Deno.test("doctor says how to mend what it finds, and makes no store", async () => {
  using user = workplace();
  const { code, stdout, stderr } = await finished(user.spawn(["doctor"], { env: { PATH: user.root } }));
  assert.deepEqual([code, JSON.parse(stdout).optional, [...Deno.readDirSync(user.root)]], [0, {
    bubblewrap: false,
    store: true,
    git: false,
    jury: false,
    python_environments: false,
    conda_environments: false,
  }, []]);
  assert.match(stderr, /git: .*Install it.*\njury: .*reprojury models setup/);
  assert.match(stderr, /python_environments: .*install uv.*\nconda_environments: .*Install micromamba or pixi/);
});

Deno.test("a release's manifest holds this code's results, and shows an edit", async () => {
  using user = workplace();
  const bench = (...args) =>
    finished(user.start(Deno.execPath(), ["run", "-qA", join(PROJECT, "cli/bench.ts"), ...args]));
  await bench("fixes", TIDEPOOL);
  await bench("release", "manifest.json");
  const text = Deno.readTextFileSync(user.path("manifest.json"));
  const { source_fingerprint, runs: [{ results: [{ figures }] }] } = JSON.parse(text);
  assert.equal(`${source_fingerprint}\n`, (await user.run("fingerprint", PROJECT, "--source-tree")).stdout);
  assert.deepEqual(figures.filter(({ key }) => key === "mended" || key === "hidden").map(({ value }) => value), [3, 0]);
  assert.equal((await bench("release", "manifest.json", "--verify")).code, 0);
  user.write("manifest.json", text.replace('"value": 3', '"value": 9'));
  assert.match((await bench("release", "manifest.json", "--verify")).stdout, /was edited/);
});
