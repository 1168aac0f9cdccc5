import assert from "node:assert/strict";
import { completionScript } from "../../cli/terminal/completions.ts";
import { newProgram } from "../../cli/terminal/program.ts";
import { shellWords } from "../../criteria/facts/code/shell-words.ts";
import { finished, workplace } from "../support/command-line.ts";
import { sourcesOf } from "../support/sources.ts";

async function programOf(name, files) {
  const program = newProgram(name);
  for (const file of sourcesOf("cli").filter((file) => files.test(file))) {
    (await import(`../../${file}`)).register?.(program);
  }
  return program;
}

const reprojury = () => programOf("reprojury", /^cli\/(?:commands|harness)\//);
const bench = () => programOf("deno task bench", /^cli\/bench\//);
const commandsIn = ({ commands }) => commands.flatMap((command) => [command, ...commandsIn(command)]);

function examplesOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => help += text }).outputHelp();
  const [, examples] = help.split(/\nExamples?:\n/);
  assert(examples, `${command.name()} has no example`);
  return examples.trimEnd().split(/\n| && /).map((line) => line.replace(/ [<>].*/, "").trim());
}

Deno.test("each command's help ends with examples, which are that command's and which it accepts", async () => {
  for (const make of [reprojury, bench]) {
    for (const [at, command] of commandsIn(await make()).entries()) {
      const reached = [];
      for (const example of examplesOf(command)) {
        const program = await make();
        for (const [index, one] of commandsIn(program).entries()) {
          if (one.commands.length === 0) one.action(() => void reached.push(index));
        }
        assert(example.startsWith(`${program.name()} `), example);
        program.parse(shellWords(example.slice(program.name().length)), { from: "user" });
      }
      assert(reached[0] >= at && reached[0] <= at + command.commands.length, command.name());
    }
  }
});

Deno.test({
  name: "completions know an argument's choices, and take no argument for a command",
  ignore: Deno.build.os === "windows",
}, async () => {
  using user = workplace({ script: completionScript(await reprojury(), "bash") });
  const complete =
    "source ./script; COMP_WORDS=(reprojury $0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _reprojury; echo -n $COMPREPLY";
  for (const [typed, offer] of [["completions z", "zsh"], ["check plan --ste", ""], ["plan check --ste", "--steps"]]) {
    assert.equal((await finished(user.start("bash", ["-c", complete, typed]))).stdout, offer, typed);
  }
});

Deno.test("fish is told each offer with the words that must come before it, and zsh starts its completion system", async () => {
  const program = await reprojury();
  const fish = completionScript(program, "fish");
  assert.match(fish, /^function __reprojury_typed/);
  assert.match(fish, /__reprojury_typed "check \*"' -l fail-on -x -a 'blocker required suggested'$/m);
  assert.match(fish, /__reprojury_typed "criteria "' -f -a 'list show search'$/m);
  assert.match(completionScript(program, "zsh"), /&& compinit[^]*&& bashcompinit[^]*^complete /m);
});
