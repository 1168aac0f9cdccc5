import { basename, resolve } from "node:path";
import type { Command } from "commander";
import { measureClaims } from "../../benchmarks/outputs/claims.ts";
import { locateSource } from "../../core/package/source.ts";
import { callerFolder } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addRunOptions, type RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

export function register(program: Command): void {
  const command = program.command("claims")
    .description("match a paper's numbers to the results that its package ships")
    .argument("<folder>", "the package")
    .argument("<paper>", "its paper");
  addRunOptions(command).addHelpText("after", examples("deno task bench claims my-package paper.pdf")).action(claims);
}

async function claims(folder: string, paper: string, options: RunOptions): Promise<void> {
  const { path } = locateSource(resolve(callerFolder(), folder));
  await runSuite("claims", options, async () => ({
    subject: basename(path),
    results: [await measureClaims(path, resolve(callerFolder(), paper))],
  }));
}
