import assert from "node:assert/strict";
import { join } from "node:path";
import { sendTrace } from "../../../cli/output/otlp.ts";
import { shellWord } from "../../../core/system/shell-word.ts";
import { finished, PROJECT, workplace } from "../../support/command-line.ts";
import { closedHost } from "../../support/scripted-ollama.ts";

Deno.test({ name: "a shell reads a printed word back as it was", ignore: Deno.build.os === "windows" }, () => {
  const words = ["é.md", "a b", "it's", '"x"', "*", "$HOME", "#;"];
  const args = ["-c", `printf '%s\\n' ${words.map(shellWord).join(" ")}`];
  assert.equal(new TextDecoder().decode(new Deno.Command("sh", { args }).outputSync().stdout), `${words.join("\n")}\n`);
});

Deno.test("a collector that is not there is named", async () => {
  await assert.rejects(
    sendTrace(new URL(`http://${closedHost()}/v1/traces`), {}),
    /could not be reached.*Send it again/,
  );
});

Deno.test({
  name: "progress is one line on a terminal, and a line for each step on a dumb one",
  ignore: Deno.build.os !== "linux",
}, async () => {
  using user = workplace({
    "pull.ts": `import { StatusLine } from ${JSON.stringify(join(PROJECT, "cli/terminal/status-line.ts"))};
      using status = new StatusLine();
      status.showTransfer({ label: "Looking" });
      status.showTransfer({ label: "tokenizer", done: 1, total: 100 });
      for (const done of [1e8, 1e8 + 1, 2e8]) status.showTransfer({ label: "weights", done, total: 4e8 });`,
  });
  const command = `'${Deno.execPath()}' run -qA --config '${join(PROJECT, "deno.json")}' pull.ts`;
  const on = async (TERM) =>
    (await finished(user.start("script", ["-qec", command, "/dev/null"], { env: { TERM } }))).stdout;
  const shown = ["Looking", "weights: 25% of 400 MB", "weights: 50% of 400 MB"];
  assert.deepEqual((await on("xterm")).split("\r\x1b[K").slice(1), [...shown, ""]);
  assert.deepEqual((await on("dumb")).split("\r\n"), [...shown.slice(0, 2), ""]);
});
