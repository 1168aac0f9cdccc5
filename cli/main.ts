import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../core/errors.ts";
import { describeStoreFault } from "../core/store/fault.ts";
import project from "../package.json" with { type: "json" };
import { terminalLines } from "../reports/escape.ts";
import { print, printError } from "./output.ts";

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

const EXIT_VERIFICATION_FAILED = 1;
const EXIT_BAD_INPUT = 2;
/** EX_SOFTWARE of sysexits.h: neither a missed gate nor the user's mistake. */
const EXIT_OUR_FAULT = 70;

async function main(args: string[]): Promise<void> {
  const program = new Command("reprojury")
    .description(`${project.description}.`)
    .version(project.version)
    .helpCommand(false)
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({
      writeOut: print,
      writeErr: printError,
      outputError: (text, write) => write(terminalLines(text.replace(/^error:/, "reprojury:"))),
    })
    .addHelpText("after", "\nStart with:  reprojury check path/to/package\nThen:        reprojury COMMAND --help");
  const [first = ""] = args[0] === "help" ? args = [...args.slice(1), "--help"] : args;
  const needed = Object.hasOwn(COMMANDS, first) ? [COMMANDS[first]!] : Object.values(COMMANDS);
  if (first !== "--version" && first !== "-V") {
    for (const [group, load] of needed) (await load()).register(program.commandsGroup(group));
  }
  await program.parseAsync(args, { from: "user" });
}

function fail(error: unknown): never {
  if (error instanceof CommanderError) Deno.exit(error.exitCode === 0 ? 0 : EXIT_BAD_INPUT);
  if (error instanceof Deno.errors.BrokenPipe || (error as { code?: string } | null)?.code === "EPIPE") Deno.exit();
  const storeFault = describeStoreFault(error);
  const altered = error instanceof Error && error.name === "AlteredEvidence";
  if (altered || storeFault || error instanceof InputError) {
    printError(`reprojury: ${terminalLines(storeFault ?? messageOf(error))}\n`);
    Deno.exit(altered ? EXIT_VERIFICATION_FAILED : EXIT_BAD_INPUT);
  }
  const detail = Deno.env.get("REPROJURY_DEBUG")
    ? Deno.inspect(error)
    : `${messageOf(error)}\nSet REPROJURY_DEBUG=1 to see where it happened.`;
  printError(`reprojury: unexpected error: ${terminalLines(detail)}\n`);
  Deno.exit(EXIT_OUR_FAULT);
}

// Left to Deno, an error outside the main flow would exit 1, which a CI job reads as a missed gate.
addEventListener("unhandledrejection", (event) => fail(event.reason));
addEventListener("error", (event) => fail(event.error));
await main(Deno.args).catch(fail);
