import assert from "node:assert/strict";
import { bench, EMPTY_TASK, SANDBOX } from "../../support/harness.ts";

/** A virtual environment with requests, httpx, openai and ollama, as .ci/run makes it. */
const CLIENTS = Deno.env.get("REPROJURY_TEST_CLIENTS");

const AGENT = `
import subprocess, sys, httpx, ollama, openai, requests
for url in sys.argv[1:]:
    clients = {
        "requests": lambda: requests.get(url).json()["name"],
        "httpx": lambda: httpx.get(url).json()["name"],
        "openai": lambda: openai.OpenAI(base_url=url, api_key="-", max_retries=0)
            .chat.completions.create(model="m", messages=[]).choices[0].message.content,
        "ollama": lambda: next(ollama.Client(url).chat("m", stream=True)).message.content,
        "curl": lambda: subprocess.check_output(["curl", "-fs", url + "/text"], text=True),
    }
    for name, ask in clients.items():
        try: print(name, ask())
        except Exception: print(name, "refused")
`;

Deno.test("the usual clients reach a granted server unchanged, and not a second one", {
  ignore: !CLIENTS || SANDBOX === "off",
}, async () => {
  using place = bench({ "work/agent.py": AGENT }, EMPTY_TASK);
  const asked = new Set();
  const serve = (name) =>
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
      asked.add(name);
      const message = { role: "assistant", content: name };
      return url.endsWith("/text") ? new Response(name) : Response.json({ name, message, choices: [{ message }] });
    });
  await using first = serve("granted");
  await using second = serve("other");
  const hosts = [first, second].map(({ addr }) => `localhost:${addr.port}`);
  const command = [`${CLIENTS}/bin/python`, "agent.py", ...hosts.map((host) => `http://${host}`)];
  const run = await place.run(command, { grants: { net: [hosts[0]] }, limits: { timeout_seconds: 300 } });
  const lines = (answer) =>
    ["requests", "httpx", "openai", "ollama", "curl"].map((name) => `${name} ${answer}\n`).join("");
  assert.equal(run.stdout, lines("granted") + lines("refused"), run.stderr);
  assert.deepEqual([...asked], ["granted"]);
});
