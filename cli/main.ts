import { Command, CommanderError } from "commander";
import { InputError } from "../core/errors.ts";

interface CommandModule {
  register(program: Command): void;
}

/** Loaded on demand, so that a command pays only for its own imports. In the order of `--help`. */
const COMMANDS: Record<string, () => Promise<CommandModule>> = {};

async function main(args: string[]): Promise<void> {
  const program = new Command("reprojury").exitOverride().enablePositionalOptions();
  const named = Object.hasOwn(COMMANDS, args[0] ?? "") ? [COMMANDS[args[0]!]!] : Object.values(COMMANDS);
  for (const load of named) (await load()).register(program);
  await program.parseAsync(args, { from: "user" });
}

try {
  await main(Deno.args);
} catch (error) {
  if (error instanceof CommanderError) Deno.exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof InputError)) throw error;
  console.error(`reprojury: ${error.message}`);
  Deno.exit(2);
}
