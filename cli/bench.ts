import type { Command } from "commander";
import { InputError } from "../core/system/errors.ts";
import { examples, newProgram, runProgram } from "./terminal/program.ts";

/** In the order of `--help`. Each module's `register` adds its command, which ends in a call of `runSuite`. */
const SUITES: Record<string, () => Promise<{ register(program: Command): void }>> = {
  quick: () => import("./bench/quick.ts"),
  stoppers: () => import("./bench/stoppers.ts"),
  "false-alarms": () => import("./bench/false-alarms.ts"),
  accuracy: () => import("./bench/accuracy.ts"),
  papers: () => import("./bench/papers.ts"),
  mutation: () => import("./bench/mutation.ts"),
  fixes: () => import("./bench/fixes.ts"),
  outputs: () => import("./bench/outputs.ts"),
  claims: () => import("./bench/claims.ts"),
  speed: () => import("./bench/speed.ts"),
  batch: () => import("./bench/batch.ts"),
  study: () => import("./bench/checks.ts"),
  consistency: () => import("./bench/consistency.ts"),
  jury: () => import("./bench/jury.ts"),
  classifier: () => import("./bench/classifier.ts"),
  retrieval: () => import("./bench/retrieval.ts"),
  reproduction: () => import("./bench/reproduction.ts"),
  release: () => import("./bench/release.ts"),
  show: () => import("./bench/stored.ts"),
};

async function main(args: string[]): Promise<void> {
  const program = newProgram("deno task bench")
    .description("Measures the checker, stores each run, and resumes one that was interrupted.")
    .addHelpText("after", "\nWith no command, it runs the quick suite. The method is in docs/benchmarks.md.")
    .addHelpText("after", examples("deno task bench", "deno task bench accuracy --corpus dev"));
  const [first = ""] = args;
  const needed = Object.hasOwn(SUITES, first) ? [SUITES[first]!] : Object.values(SUITES);
  for (const load of needed) (await load()).register(program);
  if (/^[^-]/.test(first) && !program.commands.some((command) => command.name() === first)) {
    const names = program.commands.map((command) => command.name());
    throw new InputError(`There is no benchmark command "${first}". They are ${names.join(", ")}.`);
  }
  await program.parseAsync(args, { from: "user" });
}

await runProgram(main);
