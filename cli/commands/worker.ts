import type { Command } from "commander";
import { openStore } from "../../core/store/store.ts";
import { wholeNumber } from "../options/arguments.ts";
import { Interruption } from "../terminal/interruption.ts";
import { addMachineOptions, type MachineOptions, permissionsOf } from "../options/machine.ts";
import { addRunOptions, type RunFlags } from "../options/running.ts";
import { printNote } from "../output/print.ts";
import { examples } from "../terminal/program.ts";

const NOTES = `
REPROJURY_QUEUE_PASSWORD gives the queue's password, and OLLAMA_HOST this worker's own Ollama.`;

const EXAMPLES = examples(
  "reprojury worker --queue rediss://queue.example.org:6379",
);

export function register(program: Command): void {
  const command = program.command("worker")
    .summary("check packages for a batch on another machine")
    .description("Take packages from the queue of `batch --queue`, check them here, and send the evidence back.")
    .requiredOption("--queue <address>", "a Valkey or Redis server, as redis://HOST:PORT")
    .option("-j, --jobs <n>", "packages at once (default: one for each core)", wholeNumber(1, 256))
    .optionsGroup("Running packages, within the lesser of these bounds and the chair's:")
    .option("--reproduce", "also run packages' code in a sandbox, for whoever can write to the queue");
  addRunOptions(command);
  addMachineOptions(command).addHelpText("after", `${NOTES}\n${EXAMPLES}`).action(worker);
}

async function worker(
  options: MachineOptions & RunFlags & { queue: string; reproduce?: boolean; jobs?: number },
): Promise<void> {
  const permissions = permissionsOf(options);
  const runGrants = await (await import("../batch/consent.ts")).grantsOf(options, { runsHere: true });
  openStore(permissions.store)[Symbol.dispose]();
  const [{ connectToQueue }, { startWorker }] = await Promise.all([
    import("../../agents/committee/queue/connection.ts"),
    import("../../agents/committee/queue/worker.ts"),
  ]);
  using connection = await connectToQueue(options.queue);
  if (connection.warning) printNote(`Warning: ${connection.warning}`);
  using interruption = new Interruption().listen({ alsoTermination: true });
  const running = startWorker(connection, {
    jobs: options.jobs ?? navigator.hardwareConcurrency,
    permissions,
    runGrants,
    onJob: printNote,
    signal: interruption.signal,
  });
  printNote(`Waiting for packages from ${connection.place}. Ctrl-C stops, and hands back what is unfinished.`);
  await interruption.happened();
  await running.close();
}
