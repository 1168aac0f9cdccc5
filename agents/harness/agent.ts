import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { type Limits, MAX_ARTIFACT_BYTES, RUN_ID } from "../../core/model/harness/result.ts";
import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";
import { findBubblewrap } from "../../core/sandbox/bubblewrap.ts";
import { Confinement } from "../../core/sandbox/confinement.ts";
import { type Environment, grantedSettings } from "../../core/sandbox/environment.ts";
import type { Grants } from "../../core/sandbox/grants.ts";
import { namedScripts } from "../../core/sandbox/own-sources.ts";
import { entriesOf, infoOf, isWithin, startOf, textStartOf, traceLinks } from "../../core/sandbox/paths.ts";
import { resolveProgram } from "../../core/sandbox/program.ts";
import { defaultStorePath } from "../../core/store/location.ts";
import { isVersion2, type Registry } from "./registry.ts";
import { ScriptChecks } from "./script-checks.ts";
import { LIBRARY_FOLDERS, searchVisible } from "./visible/search.ts";

export const DEFAULT_LOG_BYTES = 8 * 1024 * 1024;

/** All paths are absolute. */
export interface AgentOptions {
  command: string[];
  folder: string;
  output: string;
  storePath: string;
  grants: Grants;
  caller: Environment;
  sandbox: "on" | "off";
  /** Without `timeout_seconds`, each task's own holds. */
  limits: Partial<Limits>;
}

/** An agent that is ready to run any task of a registry. */
export interface Agent extends AgentOptions {
  confinement: Confinement;
  scriptChecks: ScriptChecks;
  /** Equal for runs that are repeats of each other: same command, files, settings, grants, confinement and limits. */
  setupSha256: string;
  /** Over the granted variables that name a model, if there are any. */
  modelVariablesSha256: string | undefined;
  /** What was hidden in the agent's own folders because it could not be searched. */
  unsearched: string[];
}

/** Our own suites lie wherever reprojury is installed, which may be a system folder or the agent's node_modules. */
const SHIPPED_SUITES = fileURLToPath(new URL("../../benchmarks/suites", import.meta.url));

/** Throws `InputError` where nothing can confine the agent, unless the sandbox is off. */
export async function prepareAgent(given: AgentOptions, registry: Omit<Registry, "problems">): Promise<Agent> {
  const options = { ...given, folder: real(given.folder), output: real(given.output) };
  const { command, folder, grants, caller, sandbox, limits } = options;
  assertUsable(command);
  if (!infoOf(folder)?.isDirectory) throw new InputError(`The working folder ${folder} does not exist. Check --cwd.`);
  if (sandbox === "off" && (limits.memory_bytes ?? limits.processes ?? limits.disk_bytes) !== undefined) {
    throw new InputError("Only the sandbox can limit memory, processes and disk. Drop --no-sandbox, or the limit.");
  }
  const bubblewrap = sandbox === "off" ? undefined : await requireBubblewrap(caller);
  const taskPaths = registry.paths.map(real);
  const runs = runFolders(options, registry);
  const beside = registry.tasks.flatMap(({ files }) => files ?? []);
  const results = [...storeFiles(options), ...runs];
  const secret = [...taskPaths, ...beside.flatMap(({ scripts }) => scripts), ...results];
  for (const path of [...grants.read, ...grants.write]) {
    if (!secret.some((hidden) => isWithin(real(path), hidden))) continue;
    throw new InputError(
      `${path} cannot be granted: it holds checks, runs or the store. Copy out what the agent needs.`,
    );
  }
  // Only what exists can be hidden, and other runs will put their results here.
  runs.forEach(makeFolder);

  const confinement = new Confinement({
    command,
    folder,
    grants,
    caller,
    secret,
    bubblewrap,
    private: [
      ...registry.folders ?? [],
      ...beside.flatMap((
        { folder, checkFiles },
      ) => [folder, ...checkFiles.filter(({ kind }) => kind === "file").map(({ path }) => join(folder, path))]),
    ].map(real),
  });
  const { enforced_by } = confinement.report;
  const { view, shown, program } = confinement;
  const sources = program?.sources.map(real) ?? [];
  const nearTasks = [...new Set(taskPaths.map((path) => dirname(path))), real(SHIPPED_SUITES)]
    .filter((path) => ![...shown.own, ...shown.installed].some((place) => isWithin(path, place)));
  const { hidden, digest } = await searchVisible({
    ...shown,
    shared: bubblewrap ? [...shown.shared, ...nearTasks] : [],
    view,
    sources,
    isConfined: bubblewrap !== undefined,
  });
  // Tasks that are not run now have answers beside them too.
  const otherTasks = [...hidden.keys()].filter((path) => path.endsWith(".json") && isVersion2(textStartOf(path)))
    .map((path) => dirname(path)).filter((path) => !view.rules.has(path));
  if (bubblewrap) confinement.withhold(new Set([...hidden.keys(), ...otherTasks]));
  const unsearched = confinement.withheld.filter((path) =>
    hidden.get(path) === "unsearchable" && shown.own.some((place) => isWithin(path, place)) &&
    !shown.installed.some((place) => isWithin(path, place)) && !LIBRARY_FOLDERS.some((name) => path.includes(name))
  );
  const unhidable = confinement.withheld.find((path) =>
    path.includes("\uFFFD") && view.accessTo(dirname(path)) === "write"
  );
  if (unhidable) throw new InputError(`${unhidable} can be neither searched nor hidden. Give it a name in UTF-8.`);

  const code = namedScripts(command, sources, folder).filter((path) => !bubblewrap || view.shows(real(path))).map((
    path,
  ) => sha256Hex(startOf(path, MAX_ARTIFACT_BYTES)));
  const settings = grantedSettings(caller, grants.env);
  const setup = { command, code, digest, settings, folder, grants, enforced_by, limits };
  const models = Object.entries(settings).filter(([name]) => /MODEL/i.test(name)).sort();
  return {
    ...options,
    confinement,
    scriptChecks: new ScriptChecks({ caller, bubblewrap, secret: results }),
    setupSha256: sha256Hex(canonicalJson(setup)),
    modelVariablesSha256: models.length > 0 ? sha256Hex(canonicalJson(models)) : undefined,
    unsearched,
  };
}

export async function requireBubblewrap(caller: Environment): Promise<string> {
  const bubblewrap = await findBubblewrap(caller.PATH);
  if ("path" in bubblewrap) return bubblewrap.path;
  throw new InputError(
    `Nothing was run: the agent cannot be confined, as ${bubblewrap.problem}.\n${bubblewrap.remedy}\n` +
      "Or pass --no-sandbox for an agent that you trust. It can then do all that you can, and read the checks.",
  );
}

export function taskFolder(output: string, taskId: string): string {
  return join(output, Deno.build.os === "windows" ? taskId.replaceAll(":", "%3A") : taskId);
}

export function makeFolder(path: string): void {
  try {
    Deno.mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot create ${path}: ${causeOf(error)}. Choose another --output.`, { cause: error });
  }
}

/** The whole output folder, unless the agent's own files lie in it too, as with `--output .`. */
function runFolders(
  { command, output, folder, grants, caller }: AgentOptions,
  { tasks }: Pick<Registry, "tasks">,
): string[] {
  const sources = resolveProgram(command, { folder, home: undefined, searchPath: caller.PATH })?.sources ?? [];
  const isShared = [folder, ...sources].some((path) => isWithin(real(path), output)) ||
    [...grants.read, ...grants.write].some((path) => real(path) !== output && isWithin(real(path), output));
  if (!isShared) return [output];
  const folders = tasks.map(({ task }) => taskFolder(output, task.task_id));
  for (const path of folders) {
    if (entriesOf(path).every(({ name }) => RUN_ID.test(name) || name.startsWith("."))) continue;
    throw new InputError(`${path} holds other files than runs. Choose another --output.`);
  }
  return folders;
}

function storeFiles({ storePath, caller }: AgentOptions): string[] {
  const paths = [storePath];
  try {
    paths.push(defaultStorePath(Deno.build.os, (name) => caller[name]));
  } catch {
    // Without a home folder there is no default store.
  }
  return paths.map(real).flatMap((path) => [path, `${path}-wal`, `${path}-shm`]);
}

/** The bounds keep a result within what its readers accept. */
function assertUsable(command: readonly string[]): void {
  if (command.length === 0) {
    throw new InputError("No agent was given. Put its command after --, as in: -- python3 agent.py");
  }
  const isBounded = command.length <= 256 && command.join("").length <= 256 * 1024 &&
    command.every((word) => word.length > 0 && word.length <= 16 * 1024);
  if (isBounded) return;
  throw new InputError(
    "The agent's command must have at most 256 words and 262144 characters, and each word 1 to 16384. Use a script.",
  );
}

function real(path: string): string {
  return traceLinks(path).real;
}
