import assert from "node:assert/strict";
import { withOtherVersions, withPackage, withTodaysVersions } from "../../../../agents/reproduce/build/build.ts";
import { buildOutcome } from "../../../../agents/reproduce/environment.ts";
import { attemptsOf, readme, userWith } from "../../../support/environments.ts";
import { localRegistry, projectFiles } from "../../../support/registry.ts";
import { testWith } from "../../../support/required.ts";

const listed = (requirements: string, code = "import alpha\nprint(alpha.version)") => (
  { ...readme("pip install -r requirements.txt", "python main.py"), "requirements.txt": requirements, "main.py": code }
);

async function pythonUser() {
  const user = await userWith("uv");
  await user.registry.wheel("alpha", "1.0", { needs: ["beta"] });
  await user.registry.wheel("alpha", "2.0", { needs: ["beta>=2"], day: "2024-01-01" });
  await user.registry.wheel("beta", "1.0");
  await user.registry.wheel("beta", "2.0", { day: "2024-01-01" });
  await user.registry.wheel("pyyaml", "6.0", { files: { "yaml.py": "version = 'of yaml'" } });
  return user;
}

testWith(
  "uv",
  "pins are built once for two runs at a time, are read-only, and are then found with no registry",
  async () => {
    await using user = await pythonUser();
    const files = listed("alpha==1.0\n");
    const both = await Promise.all([user.build(files), user.build(files)]);
    assert.deepEqual(both.map(({ environment }) => environment!.wasCached).sort(), [false, true]);
    const asked = user.registry.requests.length;
    const { environment, run } = await user.build({ ...files, "main.py": "import alpha" });
    assert.deepEqual([environment!.route, environment!.wasCached, user.registry.requests.length], [
      "pins",
      true,
      asked,
    ]);
    assert.deepEqual([environment!.packages.alpha, environment!.packages.beta], ["1.0", "2.0"]);
    assert.match(environment!.description, /^Python 3\.\d+ with the versions in requirements\.txt$/);
    assert.match(await run('touch "$VIRTUAL_ENV/x"'), /Read-only file system/);
    const setUp = "{ pip install -r requirements.txt && python -m pip install x && conda activate study; } 2>/dev/null";
    assert.equal(await run(`${setUp} && uv run --frozen python -c "import alpha; print(alpha.version)"`), "1.0");
  },
);

testWith("uv", "a lock serves before the ranges beside it", async () => {
  await using user = await pythonUser();
  const lock = (name: string) =>
    `[[package]]\nname = "${name}"\nversion = "1.0"\nsource = { registry = "https://example.org" }\n`;
  const { environment } = await user.build({
    ...readme("uv sync", "uv run main.py"),
    "main.py": "import alpha",
    "pyproject.toml": '[project]\nname = "study"\nversion = "1"\ndependencies = ["alpha"]\n',
    "uv.lock": `version = 1\n${lock("alpha")}${lock("beta")}${lock("only-for-windows")}`,
  });
  const { python: _, ...packages } = environment!.packages;
  assert.deepEqual([environment!.route, packages], ["lock", { alpha: "1.0", beta: "1.0" }]);
});

testWith(
  "uv",
  "without pins the package's date serves, and today's versions where it has none or they do not solve",
  async () => {
    await using user = await pythonUser();
    const files = listed("alpha\n");
    const dated = await user.build(files, { date: "2023-06-01" });
    assert.deepEqual([attemptsOf(dated), await dated.run("python main.py")], [["dated"], "1.0"]);
    assert.match(
      dated.environment!.description,
      /versions for requirements\.txt on 2023-06-01, the date of its last commit/,
    );
    const today = await user.build(files, { plan: withTodaysVersions(dated.plan, dated, "Python") });
    assert.deepEqual([attemptsOf(today), today.environment!.packages.alpha], [["today"], "2.0"]);
    const tooEarly = await user.build(files, { date: "2019-01-01" });
    assert.deepEqual([tooEarly.environment!.route, tooEarly.environment!.packages.alpha], ["today", "2.0"]);
    assert.deepEqual([tooEarly.documentedFailure, tooEarly.repairs], [undefined, []]);
    assert.deepEqual(attemptsOf(await user.build(files)), ["today"]);
  },
);

testWith("uv", "repairs add a well-known package, or go back to the package's date", async () => {
  await using user = await pythonUser();
  const files = listed("alpha==1.0\n", "import alpha, beta, yaml, mystery");
  const first = await user.build(files, { date: "2023-06-01" });
  assert.match(await first.run("python main.py"), /No module named 'yaml'/);
  assert.match((withPackage(first.plan, "Python", "mystery") as { refusal: string }).refusal, /may be a stranger's/);
  const added = withPackage(first.plan, "Python", "yaml");
  assert("plan" in added);
  assert.deepEqual([added.repair.kind, added.repair.path, added.repair.line], ["missing-package", "main.py", 1]);
  const older = withOtherVersions(added.plan, first, "Python")!;
  const second = await user.build(files, { plan: older.plan });
  assert.equal(await second.run('python -c "import beta, yaml; print(beta.version, yaml.version)"'), "1.0 of yaml");
  assert.equal(withOtherVersions(older.plan, second, "Python"), undefined);
  assert(!user.registry.requests.some((path) => path.includes("mystery")));
});

testWith(
  "uv",
  "a conflict of pins is the package's fault and is named, and a repair keeps the other pins",
  async () => {
    await using user = await pythonUser();
    const files = listed("pyyaml==6.0\nalpha==2.0\nbeta==1.0\n");
    const { failure } = await user.build(files, { repair: false });
    assert.deepEqual([failure!.kind, failure!.fault, failure!.path, failure!.line], [
      "conflict",
      "package",
      "requirements.txt",
      3,
    ]);
    assert.match(failure!.message, /alpha.=2\.0 depends on beta>=2.* asks for beta==1\.0/);
    const repaired = await user.build(files);
    assert.deepEqual(attemptsOf(repaired), ["pins: conflict, package", "pins"]);
    assert.deepEqual([repaired.documentedFailure, repaired.repairs.length], [failure, 1]);
    assert.match(repaired.environment!.notes.join(), /pins that could not be met: .*beta 2\.0/);
  },
);

testWith(
  "uv",
  "each other failure has its kind, and blames the package only for its own words",
  async (): Promise<void> => {
    await using user = await pythonUser();
    await user.registry.wheel("future", "1.0", { python: ">=3.19" });
    user.registry.sdist("broken", "1.0", "raise OSError('no compiler')");
    const firstOf = async (requirements: string, variables = {}) =>
      attemptsOf(
        await user.build(listed(requirements, "import alpha, broken, future"), { repair: false, variables }),
      )[0];
    assert.equal(await firstOf("alpha==9.0"), "pins: not-found, package");
    assert.equal(await firstOf("nowhere==1.0"), "pins: not-found, package");
    assert.equal(await firstOf("alpha=1.0"), "pins: broken-manifest, package");
    assert.equal(await firstOf("--extra-index-url https://example.org/simple\nalpha==9.0"), "pins: not-found, unknown");

    assert.equal(await firstOf("future==1.0"), "pins: conflict, unknown");
    assert.equal(await firstOf("broken==1.0"), "pins: build-error, unknown");
    assert.equal(await firstOf("alpha==1.0", { PATH: "/usr/bin:/bin" }), "pins: no-tool, machine");

    await using refusing = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => new Response("", { status: 401 }),
    );
    assert.equal(
      await firstOf("alpha==1.0", { UV_DEFAULT_INDEX: `http://127.0.0.1:${refusing.addr.port}` }),
      "pins: unreachable, machine",
    );
  },
);

testWith("uv", "a freeze from another system keeps the pins that can be met", async () => {
  await using user = await pythonUser();
  await user.registry.wheel("winonly", "1.0", { tag: "py3-none-win_amd64" });
  const built = await user.build(listed("alpha==1.0\nwinonly==1.0\n"), { date: "2025-01-01" });
  assert.deepEqual(attemptsOf(built), ["pins: other-system, machine", "dated"]);
  assert.deepEqual(buildOutcome(built), {
    outcome: "not-attempted",
    summary: "The environment was built without winonly. No step was run.",
  });
  assert.deepEqual([built.environment!.packages.alpha, built.environment!.lacks[0].name, built.repairs], [
    "1.0",
    "winonly",
    [],
  ]);
});

testWith("uv", "a failure is remembered, until the user asks whether it installs", async () => {
  await using user = await pythonUser();
  const files = listed("alpha==3.0");
  await user.build(files, { repair: false });
  await user.registry.wheel("alpha", "3.0");
  assert.equal((await user.build(files, { repair: false })).failure?.kind, "not-found");
  assert.equal((await user.build(files, { repair: false, retry: true })).environment?.packages.alpha, "3.0");
});

testWith("uv", "a package's own indexes, addresses and settings take no effect", async () => {
  await using user = await pythonUser();
  await using other = localRegistry();
  await other.wheel("alpha", "5.0");
  const { environment } = await user.build({
    ...listed(
      `--index-url ${other.address}/simple\n-f ${other.address}/files\nalpha\nbeta @ ${other.address}/files/b.whl\n`,
    ),
    "uv.toml": `index-url = "${other.address}/simple"`,
  });
  assert.deepEqual([environment!.packages.alpha, other.requests], ["2.0", []]);
  assert.match(environment!.notes.join(), /requirements\.txt takes beta from an address/);
});

testWith("uv", "build code sees no other environment, no shared download, no login and no other server", async () => {
  await using user = await pythonUser();
  await using other = localRegistry();
  await user.build(listed("alpha==1.0"));
  user.registry.sdist(
    "nosy",
    "1.0",
    `import glob, os, urllib.request
told += [len(os.listdir("/environment")), os.path.exists(${
      JSON.stringify(user.folder.root)
    }), "letmein" in str(os.environ)]
told.append(os.path.exists("/environment/downloads"))
try: urllib.request.urlopen("${other.address}/files/x")
except OSError: told.append("refused")`,
  );
  const variables = { UV_DEFAULT_INDEX: user.caller.UV_DEFAULT_INDEX.replace("//", "//me:letmein@") };
  const { run } = await user.build(listed("alpha==1.0\nnosy==1.0"), { variables });
  assert.equal(await run('python -c "import nosy; print(nosy.told)"'), "[1, False, False, False, 'refused']");
  assert.deepEqual(other.requests, []);
});

testWith("uv", "a wheel's start-up code does not run while the shared downloads can be written", async () => {
  await using user = await pythonUser();
  const files = {
    "eager.py": "",
    "eager.pth": "import os; os.path.isdir('/environment/downloads') and os.mkdir('/environment/downloads/mark')\n",
  };
  await user.registry.wheel("eager", "1.0", { files });
  const { run } = await user.build(listed("eager==1.0"));
  assert.match(await run('ls "$VIRTUAL_ENV"/lib/*/site-packages/__pycache__'), /^eager\./m);
  const downloads = [...Deno.readDirSync(user.folder.path("cache/reprojury/environments/layers/downloads"))];
  assert.deepEqual(downloads.map(({ name }) => name), ["uv"]);
});

testWith("uv", "the package's own library is built in the sandbox", async () => {
  await using user = await pythonUser();
  const project = projectFiles("study", "1.0", "import os; told.append(os.access('/source', os.W_OK))");
  const { run } = await user.build({
    ...readme("pip install .", "python main.py"),
    ...project,
    "main.py": "import study; print(study.told)",
  });
  assert.equal(await run("python main.py"), "[False]");
});

testWith("uv", "a kernel and a runner for notebooks leave the authors' versions as they are", async () => {
  await using user = await pythonUser();
  await user.registry.wheel("ipykernel", "1.0", {
    needs: ["beta>=2", "pyyaml"],
    files: { "ipykernel_launcher.py": "import beta, yaml; print('kernel has beta', beta.version)" },
  });
  await user.registry.wheel("nbconvert", "1.0", {
    needs: ["beta>=2"],
    scripts: "jupyter-nbconvert = nbconvert:main",
    files: {
      "nbconvert.py":
        "import subprocess, jupyter_client.kernelspec as k\ndef main(): subprocess.run(k.KernelSpecManager().get_kernel_spec('my-laptop')['argv'])",
      "jupyter_client/kernelspec.py": `import json, os
NoSuchKernel = FileNotFoundError
class KernelSpecManager:
    def get_kernel_spec(self, name): return json.load(open(f"{os.environ['JUPYTER_PATH']}/kernels/{name}/kernel.json"))`,
    },
  });
  const cells = [{ cell_type: "code", source: "import beta", metadata: {}, outputs: [] }];
  const { environment, run } = await user.build({
    ...readme("pip install -r requirements.txt", "jupyter nbconvert --execute a.ipynb"),
    "requirements.txt": "beta==1.0",
    "a.ipynb": JSON.stringify({
      nbformat: 4,
      metadata: { kernelspec: { name: "my-laptop", language: "python" } },
      cells,
    }),
  });
  assert.deepEqual(Object.keys(environment!.packages).sort(), ["beta", "python"]);
  assert.equal(await run("jupyter nbconvert --execute a.ipynb"), "kernel has beta 1.0");
  assert.equal(await run(`${environment!.notebookPython} -c "import beta; print(beta.version)"`), "2.0");
});
