import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { signFile } from "../../agents/evidence/signature.ts";
import { importFiles, verifyFile } from "../../agents/evidence/verify.ts";
import { verificationPage } from "../../reports/verification.ts";
import { finished, PROJECT, workplace } from "../support/command-line.ts";
import { testWith } from "../support/required.ts";
import { running, until } from "../support/running.ts";

// The tests have nothing to ask of their runner's own agent.
Deno.env.delete("SSH_AUTH_SOCK");

function signer(files = {}) {
  const user = workplace({ "report.md": "# Replication package check: a\nFiles read, nothing run.\n", ...files });
  const tool = async (program, args, env = {}) => {
    const { code, stdout, stderr } = await finished(user.start(program, args, { env }));
    assert.equal(code, 0, stderr);
    return stdout;
  };
  const key = async (name, passphrase = "") => {
    await tool("ssh-keygen", ["-q", "-t", "ed25519", "-C", "a-claim", "-N", passphrase, "-f", name]);
    const fingerprint = (await tool("ssh-keygen", ["-l", "-f", name])).split(" ")[1];
    return { path: user.path(name), fingerprint, line: Deno.readTextFileSync(user.path(`${name}.pub`)).trim() };
  };
  return { ...user, tool, key };
}

testWith(
  "ssh-keygen",
  "a signer is named only where a list vouches for the key, and any alteration fails",
  async () => {
    using user = signer();
    const [ada, bo, report] = [await user.key("ada"), await user.key("bo"), user.path("report.md")];
    const verify = async (allowed?) => {
      if (allowed) user.write("allowed", allowed);
      const result = await verifyFile(report, { allowedSigners: allowed && user.path("allowed") });
      return [result.ok, result.files[0].signatures.map(({ signers, fingerprint }) => signers[0] ?? fingerprint)];
    };
    await assert.rejects(verify(), /signature .*report.md.sig is not there/);
    assert.deepEqual(await verify(`ada@lab ${ada.line}\n`), [false, []], "a signature cannot be stripped");
    await signFile(report, ada.path);
    assert.deepEqual(await verify(), [true, [ada.fingerprint]]);
    const page = String(verificationPage(await verifyFile(report), { width: 200, colour: false }));
    assert.ok(page.includes(ada.fingerprint) && !page.includes("a-claim"), page);
    assert.deepEqual(await verify(`\uFEFFada@lab ${ada.line}\r\nbo@lab ${bo.line}\r\n`), [true, ["ada@lab"]]);
    for (
      const line of [
        `bo@lab ${bo.line}`,
        `ada@lab namespaces="git" ${ada.line}`,
        `ada@lab valid-before="20200101" ${ada.line}`,
      ]
    ) {
      assert.deepEqual(await verify(line), [false, [ada.fingerprint]], line);
    }
    for (const { path } of [bo, bo]) await signFile(report, path);
    user.write("report.md.sig", Deno.readTextFileSync(`${report}.sig`).replaceAll("\n", "\r\n"));
    assert.deepEqual(await verify(`bo@lab ${bo.line}`), [true, [ada.fingerprint, "bo@lab"]]);

    user.write("report.md", "All is well.\n");
    assert.deepEqual(await verify(`bo@lab ${bo.line}`), [false, [null, null]]);
    Deno.removeSync(`${report}.sig`);
    await user.tool("ssh-keygen", ["-Y", "sign", "-n", "git", "-f", "ada", "report.md"]);
    assert.deepEqual(await verify(), [false, [null]], "one made for another purpose");
    user.write("report.md.sig", "my own notes");
    assert.deepEqual(await verify(), [false, [null]]);
    await assert.rejects(signFile(report, ada.path), /would be lost/);
  },
);

testWith("ssh-keygen", "an export of version 1 can be signed, and is not imported once it is altered", async () => {
  const text = Deno.readTextFileSync(`${PROJECT}/tests/fixtures/evidence-1.json`);
  using user = signer({ "run.json": text });
  await signFile(user.path("run.json"), (await user.key("ada")).path);
  const { ok, runs, files } = await verifyFile(user.path("run.json"));
  assert.ok(ok && runs.length > 0 && files[0].ok);
  user.write("run.json", `${text} `);
  const { verification } = await importFiles([user.path("run.json")], () => assert.fail("The store was opened"));
  assert.deepEqual([verification.ok, verification.runs[0].ok], [false, true]);
});

testWith("ssh-agent", "a key with a passphrase signs when that is given, or from the agent", async () => {
  using user = signer({ "ask": "#!/bin/sh\necho tide pools\n" });
  Deno.chmodSync(user.path("ask"), 0o700);
  const { fingerprint } = await user.key("ada", "tide pools");
  const asking = { SSH_ASKPASS: user.path("ask"), SSH_ASKPASS_REQUIRE: "force", SSH_AUTH_SOCK: "" };
  const sign = async (key, env) => {
    const { code, stdout, stderr } = await finished(
      user.spawn(["evidence", "sign", "report.md", "--key", key], { env }),
    );
    return code === 0 ? stdout : stderr;
  };
  assert.match(await sign("ada", { ...asking, SSH_ASKPASS: "/bin/false" }), /Nothing was signed/);
  assert.ok((await sign("ada", asking)).includes(fingerprint));

  const agent = { SSH_AUTH_SOCK: user.path("agent") };
  await using _agent = running(user.start("ssh-agent", ["-D", "-a", agent.SSH_AUTH_SOCK]));
  await until(async () =>
    existsSync(agent.SSH_AUTH_SOCK) && (await finished(user.start("ssh-add", ["-l"], { env: agent }))).code === 1
  );
  await user.tool("ssh-add", ["ada"], { ...asking, ...agent });
  for (const name of ["ada", "report.md.sig"]) Deno.removeSync(user.path(name));
  assert.ok((await sign("ada.pub", agent)).includes(fingerprint));
  assert.ok((await verifyFile(user.path("report.md"))).ok);
});
