import "./head-start.ts";
import type { Command } from "commander";
import project from "../package.json" with { type: "json" };
import { newProgram, runProgram } from "./terminal/program.ts";

interface CommandModule {
  register(program: Command): void;
}

const CHECKING = "Check a replication package:";
const COMMITTEE = "Review, and check many:";
const LOOKING_UP = "Criteria, jurors and stored runs:";
const SETTING_UP = "Set up:";
const HARNESS = "Run agents against hidden checks:";

/**
 * In the order of `--help`. Modules are named here, and not in a literal `import()` as everywhere else, because at
 * start-up Deno reads all that a literal leads to: a check would take 25 ms more.
 */
const COMMANDS: Record<string, [group: string, module: string]> = {
  check: [CHECKING, "./commands/check.ts"],
  reproduce: [CHECKING, "./commands/reproduce.ts"],
  plan: [CHECKING, "./commands/plan.ts"],
  links: [CHECKING, "./commands/links.ts"],
  paper: [CHECKING, "./commands/paper.ts"],
  serve: [COMMITTEE, "./commands/serve.ts"],
  review: [COMMITTEE, "./commands/review.ts"],
  batch: [COMMITTEE, "./commands/batch.ts"],
  worker: [COMMITTEE, "./commands/worker.ts"],
  criteria: [LOOKING_UP, "./commands/criteria.ts"],
  models: [LOOKING_UP, "./commands/models.ts"],
  evidence: [LOOKING_UP, "./commands/evidence.ts"],
  init: [HARNESS, "./harness/init.ts"],
  task: [HARNESS, "./harness/task.ts"],
  validate: [HARNESS, "./harness/validate.ts"],
  registry: [HARNESS, "./harness/registry.ts"],
  run: [HARNESS, "./harness/run.ts"],
  suite: [HARNESS, "./harness/suite.ts"],
  rescore: [HARNESS, "./harness/rescore.ts"],
  summarize: [HARNESS, "./harness/summarize.ts"],
  leaderboard: [HARNESS, "./harness/leaderboard.ts"],
  fingerprint: [HARNESS, "./harness/fingerprint.ts"],
  doctor: [SETTING_UP, "./harness/doctor.ts"],
  completions: [SETTING_UP, "./commands/completions.ts"],
};

async function main(args: string[]): Promise<void> {
  const program = newProgram("reprojury")
    .description(`${project.description}.`)
    .version(project.version)
    .addHelpText("after", "\nEach command has its own --help. Start with:\n  reprojury check path/to/package");
  const [first = ""] = args[0] === "help" ? args = [...args.slice(1), "--help"] : args;
  const needed = Object.hasOwn(COMMANDS, first) && first !== "completions"
    ? [COMMANDS[first]!]
    : Object.values(COMMANDS);
  if (first !== "--version" && first !== "-V") {
    for (const [group, module] of needed) {
      (await import(module) as CommandModule).register(program.commandsGroup(group));
    }
  }
  await program.parseAsync(args, { from: "user" });
}

await runProgram(main);
