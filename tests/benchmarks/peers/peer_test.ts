import assert from "node:assert/strict";
import * as fc from "fast-check";
import { firedRules, loadPeer, peerCommand, peerVersion } from "../../../benchmarks/peers/peer.ts";
import { InputError } from "../../../core/system/errors.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";

const PEER = { name: "strict", command: ["strict", "{}"] };

function fromFile(peer) {
  using folder = scratch({ "peer.json": JSON.stringify(peer) });
  return loadPeer("peer.json", folder.root);
}

Deno.test("a peer is bundled, a file, or a command", () => {
  assert.equal(loadPeer("rrdoctor", "/").name, "rrdoctor");
  assert.deepEqual(fromFile(PEER), PEER);
  assert.deepEqual(peerCommand(loadPeer("./bin/lint --in '{}/a b'", "/lab"), "$&"), [
    "/lab/bin/lint",
    "--in",
    "$&/a b",
  ]);
  assert.throws(() => loadPeer("absent", "/"), /is no peer\. Give rrdoctor/);
});

Deno.test("a peer file's fault is named", () => {
  const faults = [
    [{ name: 1 }, /needs a name/],
    [{ command: ["strict"] }, /with \{\} for the package/],
    [{ version_command: "strict -V" }, /version_command must be a list/],
    [{ exit_codes: 0 }, /exit_codes must be a list/],
    [{ criteria: { licence: "L1" } }, /licence must be a list of rules/],
    [{ criteria: { license: [] } }, /Did you mean licence/],
  ];
  for (const [fields, message] of faults) assert.throws(() => fromFile({ ...PEER, ...fields }), { message });
});

Deno.test(
  { name: "only a finished run with readable output has findings", ignore: Deno.build.os === "windows" },
  async () => {
    const fired = (script) => firedRules({ name: "sh", command: ["sh", "-c", script] }, "");
    assert.deepEqual(await fired(`echo '["L1"]'`), ["L1"]);
    assert.deepEqual([await fired("echo '[]'; exit 2"), await fired("echo fine")], [null, null]);
    assert.equal(await peerVersion({ ...PEER, version_command: ["printf", "strict 2\\nmore"] }), "strict 2");
    await assert.rejects(firedRules({ name: "x", command: ["/no/such/checker"] }, ""), /Cannot run .*Install it/);
  },
);

testProperty("any peer file or command line gives a command for the package, or a refusal", [
  fc.dictionary(fc.constantFrom("name", "command", "exit_codes", "criteria"), fc.jsonValue({ maxDepth: 2 })),
  soupOf("{}", " ", "'", '"', "\\", "#", ";", "|", ">", "lint", "./"),
], (fields, line) => {
  for (const load of [() => fromFile({ ...PEER, ...fields }), () => loadPeer(`${line}{}`, "/lab")]) {
    try {
      const { name, command } = load();
      assert(typeof name === "string" && command.some((word) => word.includes("{}")), line);
    } catch (error) {
      assert(error instanceof InputError, error);
    }
  }
});
