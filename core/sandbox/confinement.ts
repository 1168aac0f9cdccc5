import { basename, dirname, join } from "node:path";
import type { ResourceBounds } from "./bounds.ts";
import { bubblewrapArguments, rootOnlyFiles, systemView } from "./bubblewrap.ts";
import { denoRunArguments } from "./deno-command.ts";
import { agentEnvironment, type Environment, MINIMAL_VARIABLES } from "./environment.ts";
import type { Grants } from "./grants.ts";
import { Installations, LOCAL_SYSTEM_FOLDERS, type Surroundings, SYSTEM_FOLDERS } from "./installation.ts";
import type { Relay } from "./network/relay.ts";
import { findProgram, infoOf, isWithin, traceLinks } from "./paths.ts";
import { addProgram, type Program, resolveProgram, unconfined } from "./program.ts";
import { FileView } from "./view.ts";

export interface ConfinementRequest {
  command: readonly string[];
  /** The working folder, as a real path. */
  folder: string;
  /** With absolute paths. In `net` and `env`, `*` grants everything. */
  grants: Grants;
  caller: Environment;
  /** Bubblewrap's path. Undefined when the user turned confinement off. */
  bubblewrap: string | undefined;
  /** Real paths that no grant shows. */
  secret: readonly string[];
  /** Real paths that are hidden too, but for the agent's own code and what a grant names. */
  private?: readonly string[];
}

export interface ConfinementReport {
  enforced_by: ("bubblewrap" | "deno")[];
  /** Where the agent can do more than its grants say. */
  gaps: string[];
  notes: string[];
  /** What was shown so that the program can start, besides the system's folders, the working folder and the grants. */
  installation: string[];
}

/** What one run gets on top of the grants. */
export interface RunAccess {
  read: string[];
  write: string[];
  variables: Record<string, string>;
  /** Another working folder, and how each of the command's arguments reads from there. */
  start?: { folder: string; anchored(word: string): string };
}

export interface Launch {
  argv: string[];
  folder: string;
  environment: Record<string, string>;
  /** Whether the process is bubblewrap, whose end is the end of all that the agent started. */
  contained: boolean;
  /** For all that it starts together. */
  bounds?: ResourceBounds;
  /** The real paths that count towards the bound on disk. */
  writable?: string[];
  /** The id of the sandbox's first process, once there is one. Default: the first child of `pid`. */
  findInit?(pid: number): number | undefined;
}

const SCRATCH = "/.scratch";

/** How one agent is confined. Working it out reads many files, so it is done once for all the agent's runs. */
export class Confinement {
  /** Undefined if the command names no program. */
  readonly program: Program | undefined;
  readonly report: ConfinementReport = { enforced_by: [], gaps: [], notes: [], installation: [] };
  readonly view: FileView = systemView();
  /** What `withhold` hid. Unlike a secret, each is shown by a grant that names it. */
  readonly withheld: string[] = [];
  /** The real paths that the view shows: the agent's own and its grants, its installation, and what all agents see. */
  readonly shown = { own: [] as string[], installed: [] as string[], shared: [...LOCAL_SYSTEM_FOLDERS] };
  #place: Surroundings;
  #environment: Record<string, string>;

  constructor(readonly request: ConfinementRequest) {
    const { command, folder, grants, caller, bubblewrap } = request;
    const home = caller.HOME ?? caller.USERPROFILE;
    const hasHome = home && infoOf(home) && dirname(home) !== home;
    const [searchPath, pyenvVersion] = [caller.PATH ?? caller.Path, caller.PYENV_VERSION];
    this.#place = { folder, home: hasHome ? traceLinks(home).real : undefined, searchPath, pyenvVersion };
    this.#environment = agentEnvironment(caller, grants.env);
    const program = resolveProgram(command, this.#place);
    this.program = program && (bubblewrap ? program : unconfined(program));
    if (this.request.bubblewrap) this.report.enforced_by.push("bubblewrap");
    if (this.program?.denoRun) this.report.enforced_by.push("deno");
    this.#describe();
    if (!this.program) return;
    if (hasHome) { for (const { path, target } of traceLinks(home).links) this.view.links.set(path, target); }
    this.#buildView(this.program);
    if (this.request.bubblewrap) this.#addScratch(this.program);
  }

  /** Hides these too, except what a grant names. Call it once, before the first launch. */
  withhold(paths: Iterable<string>): void {
    const { view, request: { folder } } = this;
    for (const path of [...paths, ...Deno.uid() === 0 ? rootOnlyFiles() : []]) {
      if (this.#granted.includes(path)) this.report.notes.push(`${path} is shown only because a grant names it.`);
      else this.withheld.push(path);
    }
    for (const path of this.withheld) view.rules.set(path, "hidden");
    const implied = [...SYSTEM_FOLDERS, folder, ...this.#granted];
    this.report.installation = view.effectiveRules()
      .filter(([path, access]) => access === "read" && !implied.includes(path)).map(([path]) => path).sort();
    view.simplify();
  }

  get #granted(): string[] {
    const { read, write } = this.request.grants;
    return [...read, ...write].map((path) => traceLinks(path).real);
  }

  /**
   * How the agent reaches the network. `shared` is this machine's own: for `*`, and for a Deno agent that starts no
   * program, which Deno holds to its hosts over any protocol.
   */
  get network(): "none" | "shared" | "relayed" {
    const { bubblewrap, grants: { net, run } } = this.request;
    if (!bubblewrap || net.includes("*")) return "shared";
    if (net.length === 0) return "none";
    return this.program?.denoRun && run.length === 0 ? "shared" : "relayed";
  }

  /** One run's way to the granted hosts, for `launch`. Undefined, and nothing is loaded, if it needs none. */
  async openRelay(): Promise<Relay | undefined> {
    if (this.network !== "relayed") return undefined;
    const { openRelay } = await import("./network/relay.ts");
    return await openRelay(this.request.grants.net, this.request.caller);
  }

  launch(run: RunAccess, relay?: Relay, bounds?: ResourceBounds): Launch {
    const { folder, command } = this.request;
    if (!this.program) {
      const hint = command.length === 1 && /\s/.test(command[0]!) ? "; give the command's words without quotes" : "";
      throw new Error(`there is no executable program "${command[0]}", from ${folder} or on the PATH${hint}`);
    }
    const { executable, denoRun } = this.program;
    const environment = { ...this.#environment, ...relay?.variables, ...run.variables };
    const view = new FileView(this.view);
    for (const path of run.read) view.rules.set(path, "read");
    for (const path of run.write) view.rules.set(path, "write");
    const words = denoRun
      ? denoRunArguments(denoRun, this.#denoPermissions(view, environment, relay))
      : this.program.arguments;
    const start = run.start?.folder ?? folder;
    const options = {
      ...this.#place,
      folder: start,
      network: this.network === "shared",
      mounts: relay?.mounts,
      bounds,
    };
    const sandbox = this.request.bubblewrap
      ? [this.request.bubblewrap, ...bubblewrapArguments(view, options), ...relay?.prefix ?? []]
      : [];
    const argv = [...sandbox, executable, ...run.start ? words.map(run.start.anchored) : words];
    if (sandbox.length === 0) return { argv, folder: start, environment, contained: false };
    const written = [...view.rules].filter(([, access]) => access === "write").map(([path]) => path);
    const writable = written.filter((path) => view.accessTo(dirname(path)) !== "write");
    return { argv, folder: start, environment, contained: true, bounds, writable };
  }

  #buildView(program: Program): void {
    const { view, request: { folder, grants, secret } } = this;
    const { home } = this.#place;
    const granted = this.#granted;
    const installations = new Installations(this.#place);
    addProgram(installations, program);
    for (const name of grants.run) installations.addNamed(name);

    const isTooWide = folder === home || dirname(folder) === folder;
    const own = [...isTooWide ? [] : [folder], ...program.sources, ...installations.projects];
    if (home && !granted.some((path) => isWithin(home, path))) view.hide(home);
    for (const path of installations.unused) view.hide(path);
    for (const path of [...own, ...installations.paths, ...grants.read]) view.show(path);
    // Often a link into /run.
    if (grants.net.length > 0 && this.network === "shared") view.show("/etc/resolv.conf");
    for (const path of grants.write) view.show(path, "write");
    if (isTooWide && this.request.bubblewrap && !view.shows(folder)) {
      this.report.notes.push(`The working folder is ${folder}, so the agent sees only its own code there. Use --cwd.`);
    }

    const real = (path: string): string => traceLinks(path).real;
    const kept = new Set([...granted, ...program.sources.map(real)]);
    for (const path of this.request.private ?? []) if (view.shows(path) && !kept.has(path)) view.hide(path);
    const secrets = new Set(secret);
    for (const path of view.rules.keys()) if (secret.some((hidden) => isWithin(path, hidden))) view.rules.delete(path);
    for (const path of secrets) view.rules.set(path, "hidden");
    this.shown.own.push(...own.map(real), ...granted);
    this.shown.installed.push(...[...installations.paths].map(real));
  }

  /** Caches and temporary files go to memory, as the home folder cannot be written. */
  #addScratch({ executable }: Program): void {
    const { view, request: { caller } } = this;
    view.rules.set(SCRATCH, "scratch");
    for (const name of ["TEMP", "TMP"].filter((name) => name in this.#environment)) this.#environment[name] = SCRATCH;
    Object.assign(this.#environment, { TMPDIR: SCRATCH, XDG_CACHE_HOME: SCRATCH });
    if (basename(executable) !== "deno") return;
    const cache =
      traceLinks(caller.DENO_DIR ?? join(caller.XDG_CACHE_HOME ?? `${this.#place.home}/.cache`, "deno")).real;
    this.#environment.DENO_DIR = infoOf(cache) ? cache : join(SCRATCH, "deno");
    if (!infoOf(cache)) return;
    // Downloaded modules only: the rest of Deno's cache holds the user's compiled code and local storage.
    view.rules.set(cache, "scratch");
    const modules = ["npm", "remote"].map((part) => join(cache, part));
    for (const path of modules) view.show(path);
    this.shown.shared.push(...modules.map((path) => traceLinks(path).real));
  }

  #denoPermissions(view: FileView, environment: Environment, relay: Relay | undefined): Grants {
    const { folder, grants } = this.request;
    const rules = view.effectiveRules();
    const having = (...wanted: string[]): string[] =>
      rules.filter(([path, access]) => wanted.includes(access) && !SYSTEM_FOLDERS.includes(path)).map(([path]) => path);
    // Deno goes by names, so it also needs the shown paths that have no mount of their own.
    const named = [folder, ...grants.read, ...grants.write];
    // Deno cannot be given a name with a comma. The folder above it will do, as bubblewrap shows no more of that.
    const nameable = (paths: string[]): string[] => [
      ...new Set(paths.map((path) => path.includes(",") ? dirname(`${path.split(",")[0]}_`) : path)),
    ];
    return {
      read: nameable([...having("read", "write"), ...named, SCRATCH]),
      write: nameable([...having("write"), ...grants.write, SCRATCH]),
      run: grants.run.map((name) => findProgram(name, folder, this.#place.searchPath) ?? name),
      net: [...grants.net, ...relay ? [relay.proxy] : []],
      env: [...new Set([...MINIMAL_VARIABLES, ...Object.keys(environment), ...grants.env])],
    };
  }

  #describe(): void {
    const { gaps, notes } = this.report;
    const { bubblewrap, grants } = this.request;
    const denoRun = this.program?.denoRun;
    if (denoRun?.dropped.length) notes.push(`The grants replace the command's own ${denoRun.dropped.join(" ")}.`);
    if (!bubblewrap) {
      gaps.push(
        "The agent is not confined, as --no-sandbox was given. It can read, write, run and reach all that you can, the checks included.",
      );
      return;
    }
    if (!denoRun) notes.push("The agent can also start the programs that it can read, which are confined with it.");
    if (this.network === "relayed") {
      notes.push(
        `The agent reaches only ${grants.net.join(", ")}: directly on this machine, and elsewhere through the proxy ` +
          "that HTTP_PROXY and HTTPS_PROXY name.",
      );
    }
  }
}
