import type { Command } from "commander";
import project from "../package.json" with { type: "json" };
import { newProgram, runProgram } from "./program.ts";

interface CommandModule {
  register(program: Command): void;
}

const CHECKING = "Check a replication package:";
const LOOKING_UP = "Criteria, jurors and stored runs:";
const HARNESS = "Run agents against hidden checks:";

/** Loaded on demand, so that a command pays only for its own imports. In the order of `--help`. */
const COMMANDS: Record<string, [group: string, load: () => Promise<CommandModule>]> = {
  check: [CHECKING, () => import("./commands/check.ts")],
  criteria: [LOOKING_UP, () => import("./commands/criteria.ts")],
  models: [LOOKING_UP, () => import("./commands/models.ts")],
  evidence: [LOOKING_UP, () => import("./commands/evidence.ts")],
  init: [HARNESS, () => import("./harness/init.ts")],
  validate: [HARNESS, () => import("./harness/validate.ts")],
  registry: [HARNESS, () => import("./harness/registry.ts")],
  run: [HARNESS, () => import("./harness/run.ts")],
  suite: [HARNESS, () => import("./harness/suite.ts")],
  summarize: [HARNESS, () => import("./harness/summarize.ts")],
  leaderboard: [HARNESS, () => import("./harness/leaderboard.ts")],
  fingerprint: [HARNESS, () => import("./harness/fingerprint.ts")],
  doctor: [HARNESS, () => import("./harness/doctor.ts")],
};

async function main(args: string[]): Promise<void> {
  const program = newProgram("reprojury")
    .description(`${project.description}.`)
    .version(project.version)
    .addHelpText("after", "\nStart with:  reprojury check path/to/package\nThen:        reprojury COMMAND --help");
  const [first = ""] = args[0] === "help" ? args = [...args.slice(1), "--help"] : args;
  const needed = Object.hasOwn(COMMANDS, first) ? [COMMANDS[first]!] : Object.values(COMMANDS);
  if (first !== "--version" && first !== "-V") {
    for (const [group, load] of needed) (await load()).register(program.commandsGroup(group));
  }
  await program.parseAsync(args, { from: "user" });
}

await runProgram(main);
