import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { describeStoreFault } from "../../core/store/fault.ts";
import { terminalLines } from "../../reports/escape.ts";
import { print, printError } from "../output/print.ts";

const EXIT_VERIFICATION_FAILED = 1;
const EXIT_BAD_INPUT = 2;
/** EX_SOFTWARE of sysexits.h: neither a missed gate nor the user's mistake. */
const EXIT_OUR_FAULT = 70;

/** A command line whose help and usage errors go through our own output and exit codes. */
export function newProgram(name: string): Command {
  return new Command(name)
    .helpCommand(false)
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({
      writeOut: print,
      writeErr: printError,
      outputError: (text, write) => write(terminalLines(text.replace(/^error:/, "reprojury:"))),
    });
}

/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** Runs `main` on the process's arguments, and turns whatever goes wrong into a message and an exit code. */
export async function runProgram(main: (args: string[]) => Promise<void>): Promise<void> {
  // Left to Deno, an error outside the main flow would exit 1, which a CI job reads as a missed gate.
  addEventListener("unhandledrejection", (event) => fail(event.reason));
  addEventListener("error", (event) => fail(event.error));
  await main(Deno.args).catch(fail);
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
