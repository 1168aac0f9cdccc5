import { randomBytes } from "node:crypto";
import type { Command } from "commander";
import { JobRunner } from "../../agents/committee/jobs.ts";
import { termsOf } from "../../agents/check/planner/terms.ts";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { noChoices } from "../../core/model/plan.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { realPath } from "../../core/store/location.ts";
import { openStore } from "../../core/store/store.ts";
import { pruneUploads, uploadsOf } from "../../core/store/uploads.ts";
import { PROFILES } from "../../criteria/profiles.ts";
import { collect, parseSize, wholeNumber } from "../options/arguments.ts";
import { Interruption } from "../terminal/interruption.ts";
import { addMachineOptions, type MachineOptions, permissionsOf } from "../options/machine.ts";
import { hostOf } from "../models/ollama.ts";
import { print, printNote } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { profileNamed } from "../options/profile.ts";
import { examples } from "../terminal/program.ts";
import { Uploads } from "../../agents/committee/uploads.ts";
import type { Workbench } from "../web/workbench.ts";

interface Options extends MachineOptions {
  port?: number;
  profile?: string[];
  maxUpload?: number;
  reviewer?: string;
}

const DEFAULT_PORT = 7377;
const DEFAULT_UPLOAD_BYTES = 2e9;
const MIN_TOKEN_LENGTH = 16;

const NOTES = `
It listens on 127.0.0.1 alone. Each start makes a new token, unless REPROJURY_TOKEN gives one.`;

const EXAMPLES = examples(
  "reprojury serve",
  'reprojury serve ~/submissions --profile venue.yaml --reviewer "Ada Quill"',
);

export function register(program: Command): void {
  const command = program.command("serve")
    .summary("check and review in a browser")
    .description("Serve the workbench to a browser on this machine.")
    .argument("[folders...]", "the only folders whose paths may be checked (default: none, so uploads and addresses)")
    .option("--port <n>", `0 picks a free one (default: ${DEFAULT_PORT}, if it is free)`, wholeNumber(0, 65_535))
    .option("--profile <name>", "a profile or a venue's file to offer first; repeat it for several", collect)
    .option("--max-upload <size>", "the largest file to take, such as 500MB (default: 2GB)", parseSize)
    .option("--reviewer <name>", "the name to record with decisions (default: REPROJURY_REVIEWER)");
  addMachineOptions(command).addHelpText("after", `${NOTES}\n${EXAMPLES}`).action(serve);
}

async function serve(named: string[], options: Options): Promise<void> {
  const folders = named.map((folder) => realPath(callerPath(folder)));
  const stray = folders.find((folder) => !infoOf(folder)?.isDirectory);
  if (stray) throw new InputError(`${stray} is no folder. Name the folders that hold the packages.`);
  const token = Deno.env.get("REPROJURY_TOKEN") || randomBytes(24).toString("base64url");
  if (!/^[\w-]+$/.test(token) || token.length < MIN_TOKEN_LENGTH) {
    throw new InputError(`REPROJURY_TOKEN needs at least ${MIN_TOKEN_LENGTH} letters, digits or hyphens. Or unset it.`);
  }
  hostOf(options);
  const [permissions, profiles] = [permissionsOf(options), await profilesOf(options.profile ?? [])];
  using store = openStore(permissions.store);
  const runner = new JobRunner(store.jobs(), permissions);
  const uploads = new Uploads(uploadsOf(permissions.store), options.maxUpload ?? DEFAULT_UPLOAD_BYTES);
  const reviewer = options.reviewer ?? Deno.env.get("REPROJURY_REVIEWER") ?? "";
  const { webApp } = await import("../web/server.tsx");
  const app = webApp({ store, runner, uploads, permissions, folders, profiles, reviewer }, token);
  const server = listen(options.port, (request) => app.fetch(request));
  using interruption = new Interruption().listen({ alsoTermination: true });
  pruneUploads(permissions.store, store);
  runner.resume();
  print(`http://127.0.0.1:${server.addr.port}/?token=${token}\n`);
  const reach = folders.length > 0
    ? `It may read ${folders.join(" and ")}.`
    : "It takes uploads and addresses, and may read no folder.";
  printNote(`Open that address. ${reach} Ctrl-C stops it; unfinished checks go on at the next start.`);
  await interruption.happened();
  runner.stop();
  Deno.exit();
}

function listen(port: number | undefined, handler: Deno.ServeHandler): Deno.HttpServer<Deno.NetAddr> {
  try {
    return Deno.serve({ hostname: "127.0.0.1", port: port ?? DEFAULT_PORT, onListen() {} }, handler);
  } catch (error) {
    if (port === undefined) return listen(0, handler);
    throw new InputError(
      `Cannot listen on port ${port}: ${causeOf(error)}. Choose another --port.`,
    );
  }
}

async function profilesOf(first: string[]): Promise<Workbench["profiles"]> {
  const values = new Set([
    ...first.map(profileNamed),
    ...PROFILES.map(({ name }) => name),
  ]);
  return await Promise.all([...values].map(async (value) => {
    const { name, description } = (await termsOf({ ...noChoices(), profile: value })).venue.profile;
    return { value, label: description === name ? name : `${name}: ${description}` };
  }));
}
