import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { createServer } from "node:net";
import { runTask } from "../../../agents/harness/run.ts";
import { GrantedHosts } from "../../../core/sandbox/network/hosts.ts";
import { bench, EMPTY_TASK, sandboxTest } from "../../support/harness.ts";

function serve(answer, hostname = "127.0.0.1", port = 0) {
  const seen = [];
  const server = Deno.serve({ hostname, port, onListen() {} }, (request) => {
    seen.push(new URL(request.url).pathname);
    return typeof answer === "string" ? new Response(answer) : answer(request);
  });
  const { port: own } = server.addr;
  return { seen, port: own, host: `${hostname}:${own}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Curl's options for each way out of the sandbox. */
const WAYS = ["", "--noproxy ''", "--noproxy '' --proxytunnel"];
const granting = (...net) => ({ grants: { net } });

sandboxTest("Python in a virtual environment reaches the granted server alone, directly and by proxy", async () => {
  using place = bench({
    "work/agent.py": [
      "import os, sys, urllib.request",
      "for way in ('direct', 'proxy'):",
      "    for host in sys.argv[1:]:",
      "        try: print(way, urllib.request.urlopen(f'http://{host}/').read().decode())",
      "        except OSError as error: print(way, getattr(error, 'code', 'refused'))",
      "    os.environ['no_proxy'] = ''",
    ].join("\n"),
  }, EMPTY_TASK);
  await new Deno.Command("python3", { args: ["-m", "venv", "--without-pip", place.path("work/.venv")] }).output();
  await using granted = serve("one");
  await using other = serve("two");
  const command = [".venv/bin/python", "agent.py", `localhost:${granted.port}`, other.host];
  const run = await place.run(command, granting(granted.host));
  assert.equal(run.stdout, "direct one\ndirect refused\nproxy one\nproxy 403\n", run.stderr);
  assert.deepEqual([other.seen, run.sandbox.gaps], [[], []]);
  assert.match(run.sandbox.notes.join(), /reaches only 127\.0\.0\.1:\d+/);
});

sandboxTest("curl reaches the granted server alone, and the result names the other", async () => {
  using place = bench({}, EMPTY_TASK);
  await using granted = serve(async (request) => new Response(`${(await request.bytes()).length} `));
  await using other = serve("two");
  for (const way of WAYS) {
    const hosts = ["localhost", "127.0.0.1"].map((name) => `${name}:${granted.port}`).join(" ");
    const script = `head -c 3000000 /dev/zero | curl -fsS ${way} --data-binary @- ${hosts} ${other.host}`;
    const run = await place.shell(script, granting(`localhost:${granted.port}`));
    assert.equal(run.stdout, "3000000 3000000 ", run.stderr);
    assert.deepEqual(run.denials.map(({ grant }) => grant), [`--allow-net ${other.host}`], run.stderr);
  }
  assert.deepEqual(other.seen, []);
});

sandboxTest("a host without a port is granted at every port, and no other address is", async () => {
  using place = bench({}, EMPTY_TASK);
  await using first = serve("one ");
  await using second = serve("two ");
  await using other = serve("three", "127.0.0.2", first.port);
  for (const way of WAYS) {
    const run = await place.shell(`curl -fsS ${way} ${first.host} ${second.host} ${other.host}`, granting("localhost"));
    assert.equal(run.stdout, "one two ", run.stderr);
  }
  assert.deepEqual(other.seen, []);
});

sandboxTest("an answer streams, and a client that has finished sending still gets it", async () => {
  using place = bench({}, EMPTY_TASK);
  // It never ends, so the first line can only come by streaming.
  const start = (stream) => stream.enqueue(new TextEncoder().encode("first\n"));
  await using endless = serve(() => new Response(new ReadableStream({ start })));
  for (const way of WAYS) {
    const run = await place.shell(`(curl -sN ${way} ${endless.host} &) | head -n 1`, granting(endless.host));
    assert.equal(run.stdout, "first\n");
  }
  const late = createServer({ allowHalfOpen: true }, (socket) => socket.resume().on("end", () => socket.end("late")));
  await once(late.listen(0, "127.0.0.1"), "listening");
  const { port } = late.address();
  const script = `import socket; s = socket.create_connection(('localhost', ${port})); s.shutdown(1); print(s.recv(9))`;
  const run = await place.run(["python3", "-c", script], granting(`localhost:${port}`));
  late.close();
  assert.equal(run.stdout, "b'late'\n", run.stderr);
});

sandboxTest("runs at once share a granted port, and a time-out ends their connections", async () => {
  using place = bench({}, EMPTY_TASK);
  const ended = [];
  await using server = serve((request) => {
    if (request.url.endsWith("/last")) return new Response();
    const { promise, resolve } = Promise.withResolvers();
    ended.push(promise);
    return new Response(new ReadableStream({ cancel: resolve }));
  });
  const script = `trap 'curl -s ${server.host}/last; exit' TERM; (trap '' TERM; curl -s ${server.host}/wait) & wait`;
  const options = { ...granting(server.host), limits: { timeout_seconds: 3 } };
  const { agent, tasks } = await place.prepare(["sh", "-c", script], options);
  const runs = await Promise.all([1, 2].map(() => runTask(tasks[0], agent, place.store)));
  assert.deepEqual(runs.map(({ result }) => result.status), ["timeout", "timeout"]);
  assert.deepEqual(server.seen.sort(), ["/last", "/last", "/wait", "/wait"]);
  await Promise.all(ended);
});

sandboxTest("a host elsewhere is reached by the usual variables, and on through the user's own proxy", async () => {
  using place = bench({ "work/a.ts": "console.log(await (await fetch(Deno.args[0])).text())" }, EMPTY_TASK);
  const seen = [];
  const note = ({ method, url, headers }) => seen.push(`${method} ${url} ${headers["proxy-authorization"]}`);
  const own = http.createServer((request, response) => (note(request), response.end("plain ")));
  own.on("connect", (request, socket) => {
    note(request);
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("data", () => socket.end("HTTP/1.0 200 OK\r\n\r\ntunnel "));
  });
  await once(own.listen(0, "127.0.0.1"), "listening");
  const proxy = `http://a:b@127.0.0.1:${own.address().port}`;
  const caller = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
  const script = "curl -fsS lab.test/x other.test; curl -fsSp lab.test other.test";
  const run = await place.shell(script, { ...granting("lab.test"), caller });
  const grants = { net: ["lab.test"], run: ["sh"] };
  const deno = await place.run(["deno", "run", "a.ts", "http://lab.test/y"], { grants, caller });
  own.close();
  assert.deepEqual([run.stdout, deno.stdout], ["plain tunnel ", "plain \n"], run.stderr + deno.stderr);
  const asked = ["GET http://lab.test/x", "CONNECT lab.test:80", "GET http://lab.test/y"];
  assert.deepEqual(seen, asked.map((line) => `${line} Basic ${btoa("a:b")}`));
  assert.deepEqual(run.denials.map(({ target }) => target), ["other.test:80"]);
});

sandboxTest("only a grant of named hosts starts a forwarder, and the agent keeps its exit status", async () => {
  using place = bench({}, EMPTY_TASK);
  await using server = serve("one");
  const script = "ls -d /.network; printenv HTTP_PROXY; exit 7";
  for (const net of [[], ["*"]]) assert.equal((await place.shell(script, granting(...net))).stdout, "");
  const run = await place.shell(script, granting(server.host));
  assert.deepEqual([run.stdout, run.exit_code], ["/.network\nhttp://127.0.0.1:61080\n", 7]);
});

Deno.test("a grant covers its own host and port, and localhost leads only to the granted address", () => {
  for (
    const [grant, host, port, expected] of [
      ["A.test:443", "a.test", 443, ["a.test"]],
      ["a.test:443", "a.test", 80, []],
      ["a.test", "b.a.test", 80, []],
      ["*.a.test", "b.a.test", 80, ["b.a.test"]],
      ["*.a.test", "ba.test", 80, []],
      ["a.test", "localhost", 80, []],
      ["127.0.0.1:80", "[::1]", 80, ["127.0.0.1"]],
      ["[0:0::1]:80", "localhost", 80, ["[::1]"]],
      ["localhost", "127.0.0.1", 80, ["127.0.0.1", "[::1]"]],
      ["localhost", "127.0.0.2", 80, []],
    ]
  ) assert.deepEqual(new GrantedHosts([grant]).destinations(host, port), expected, `${grant} ${host}`);
});
