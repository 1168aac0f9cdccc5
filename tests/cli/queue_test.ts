import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { Worker } from "bullmq";
import { receiveParcel } from "../../agents/committee/queue/parcel.ts";
import { scrambled, zipOf } from "../core/package/fixtures.ts";
import { chair } from "../support/batch.ts";
import { tidepoolFiles } from "../support/linked-paper.ts";
import { testWith } from "../support/required.ts";
import { holders, SNAILS, standing, under } from "../support/rounds.ts";
import { running, until } from "../support/running.ts";
import { closedHost, scriptedOllama } from "../support/scripted-ollama.ts";
import { valkey } from "../support/valkey.ts";

const readme = (id) => `# Snails\n\nQUOKKA study ${id} is released under the MIT License.\n`;

testWith(
  "valkey-server",
  "of two workers one is killed mid-job, and each package has one result, equal to the local one",
  async (program) => {
    await using queue = await valkey(program);
    const never = Promise.withResolvers();
    await using stalling = scriptedOllama({ reply: () => never.promise });
    await using ollama = scriptedOllama({ reply: ["fail"] });
    using user = chair({
      ...Object.fromEntries([1, 2, 3].map((id) => [`subs/${id}/README.md`, readme(id)])),
      "subs/3/data/large file.bin": scrambled(1000).repeat(2500),
      "subs/3/data/empty": "",
      "subs/4.zip": await zipOf(tidepoolFiles()),
      "subs/5.zip": "not a zip",
      "venue.yaml": "name: V\nrequired: [citation]\n",
    }, ollama);
    Deno.symlinkSync(user.path("venue.yaml"), user.path("subs/3/outside"));
    const terms = [
      "--profile",
      "venue.yaml",
      "--model",
      "juror",
      "--trust-jury",
      "--votes",
      "1",
      "--jury",
      "all",
      "--only",
      "licence,citation,dependency-list",
    ];
    const worker = (name, { host }) =>
      running(
        user.spawn(["worker", "--queue", queue.url, "-j", "1", "--store", `${name}/store.db`], {
          env: { OLLAMA_HOST: host },
        }),
      );

    await using doomed = worker("doomed", stalling);
    const distributed = user.batch("subs", "-o", "far", "--queue", queue.url, ...terms);
    await until(() => stalling.chats.length === 1);
    await using survivor = worker("survivor", ollama);
    await survivor.says(/Waiting/);
    await doomed.stop("SIGKILL");
    const [far, near] = await Promise.all([distributed, user.batch("subs", "-o", "near", ...terms)]);
    never.resolve("pass");

    assert.deepEqual(far.rows.map(({ status }) => status), ["checked", "checked", "checked", "checked", "failed"]);
    assert.ok(far.rows[4].error.startsWith(near.rows[4].error));
    const essence = ({ verdicts, package: { digest, name }, needs, warnings, mode }) => ({
      verdicts,
      digest,
      name,
      needs,
      warnings,
      mode,
    });
    for (const id of "1234") assert.deepEqual(essence(user.report("far", id)), essence(user.report("near", id)));
    const labels = (await user.json("evidence", "list", "--kind", "check")).map(({ label }) => label).filter((label) =>
      label.includes("far#")
    );
    assert.deepEqual(labels.map((label) => label.at(-1)).sort(), [..."1234"]);
    assert.equal((await user.json("evidence", "verify")).ok, true);
    assert.ok(survivor.printed.stderr.includes(`Finished ${doomed.printed.stderr.match(/Started (\S+)\n$/)[1]}`));

    assert.deepEqual(
      (await queue.redis.keys("*")).filter((key) => /[\da-f]{16}-/.test(key)),
      [],
      "no job, parcel or result is left",
    );
    assert.equal(await survivor.stop("SIGTERM"), 0);
    assert.doesNotMatch(Deno.readTextFileSync(user.path("survivor/store.db")), /QUOKKA/);
    await using next = worker("doomed", ollama);
    await next.says(/Waiting/);
    assert.deepEqual(
      readdirSync(user.path("cache"), { recursive: true }).filter((path) => /README|\.zip/.test(path)),
      [],
    );
  },
);

testWith(
  "valkey-server",
  "a chair refuses an altered bundle, and purges what it left in the queue",
  async (program) => {
    await using queue = await valkey(program);
    using user = chair({ "subs/1/README.md": readme(1) });
    const args = ["subs", "-o", "out", "--rules-only", "--queue", queue.url];
    await user.json("check", "subs/1", "--rules-only", "--store", "other.db");
    const honest = (await user.run("evidence", "export", "last", "--store", "other.db")).stdout;
    const answers = [honest.replace("QUOKKA", "WOMBAT"), honest];
    const liar = new Worker(
      "reprojury",
      ({ id }) => queue.redis.set(`reprojury:result:${id}`, JSON.stringify({ exported: answers.shift() })),
      { connection: queue.redis },
    );
    assert.match((await user.batch(...args)).rows[0].error, /refused, as entry .* was altered/);
    assert.match((await user.batch(...args)).rows[0].error, /refused, as it answers another order/);
    await liar.close();
    assert.deepEqual(await user.json("evidence", "list", "--kind", "check"), []);

    await using waiting = running(user.spawn(["batch", ...args]));
    await until(() => queue.redis.llen("bull:reprojury:wait"));
    await waiting.stop();
    assert.match(waiting.printed.stderr, /No worker is at/);
    assert.equal((await user.batch(...args, "--purge")).jobs, 1);
    assert.deepEqual((await queue.redis.keys("*")).filter((key) => /[\da-f]{16}-/.test(key)), []);

    const { code, stderr } = await user.run("worker", "--queue", `redis://:wrong-one@127.0.0.1:${queue.port}`);
    assert.deepEqual([code, /REPROJURY_QUEUE_PASSWORD/.test(stderr), stderr.includes("wrong-one")], [2, true, false]);
  },
);

Deno.test("without a server, --queue says what to start", async () => {
  using user = chair({ "subs/1/README.md": readme(1) });
  await assert.rejects(user.batch("subs", "-o", "out", "--queue", closedHost()), /exited 2.*Start Valkey or Redis/);
});

Deno.test({ name: "a parcel writes nothing outside its folder", ignore: Deno.build.os === "windows" }, async () => {
  using user = chair({ "outside/kept": "" });
  const escapes = [
    [{ path: "../outside/new", size: 0 }],
    [{ path: user.path("outside/new"), size: 0 }],
    [{ path: "0" }, { path: "0/.." }],
    [{ path: "link", link: user.path("outside") }, { path: "link/new", size: 0 }],
    [{ path: "same", link: user.path("outside/new") }, { path: "same", size: 0 }],
  ];
  for (const items of escapes) {
    await assert.rejects(receiveParcel(undefined, "", items, Deno.makeTempDirSync({ dir: user.root })));
  }
  assert.deepEqual(readdirSync(user.path("outside")), ["kept"]);
});

testWith(
  "valkey-server",
  "through the queue, waivers are requests and decisions follow a submission",
  async (program) => {
    await using queue = await valkey(program);
    using user = chair({ ...under("first/a", SNAILS), "first/a/reprojury-waivers.yaml": "portable-paths: A mount\n" });
    await using worker = running(user.spawn(["worker", "--queue", queue.url, "--store", "worker/store.db"]));
    const batch = async (...args) =>
      (await user.batch(...args, "--queue", queue.url, "--rules-only", "--only", "licence,portable-paths")).rows[0]
        .check;
    const { run_id, fixes, waiver_requests } = await batch("first", "-o", "one");
    assert.deepEqual([fixes[0].criterion, waiver_requests[0].name], ["portable-paths", "portable-paths"]);
    await user.json("review", run_id, "licence", "--outcome", "fail", "--reason", "FRANK-NOTE");
    Deno.renameSync(user.path("first"), user.path("second"));
    user.write("second/a/README.md", "# Gastropods\n");
    await batch("second", "-o", "two", "--since", "one");
    assert.equal(standing(user.report("two", "a"), "licence")[0], "fail");
    assert.deepEqual(holders(user.path("worker"), "FRANK-NOTE"), []);
    assert.equal(await worker.stop("SIGTERM"), 0);
  },
);
