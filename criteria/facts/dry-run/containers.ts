import { commandsOnLine } from "../code/shell-words.ts";
import { baseName } from "../../../core/package/names.ts";
import { isAbsolute, joinPath, UNKNOWN } from "../paths.ts";
import type { Entry, Tree } from "../tree.ts";
import { DOCKERFILE } from "../code/recipes.ts";
import { launch, startsCommand } from "./launch.ts";
import type { Site } from "./machine.ts";
import type { Process } from "./process.ts";
import { isInPackage, resolvePath } from "./shipped.ts";

/** One instruction of a Dockerfile, with its variables filled in. */
export interface Instruction {
  verb: string;
  text: string;
  /** It uses a variable, which a build may set otherwise. */
  hasVariable: boolean;
  line: number;
  /** The image's working folder at that point. */
  folder: string;
}

const MAX_DOCKERFILES = 20;
const MAX_MOUNTS = 200;

/** Where the package's files appear inside its containers. */
export class Mounts {
  #packagePaths = new Map<string, string>();
  #imageFolders = new Set<string>();

  constructor(tree: Tree) {
    for (const entry of tree.settings(DOCKERFILE).slice(0, MAX_DOCKERFILES)) {
      for (const { verb, text, folder } of instructionsOf(entry, tree)) {
        for (const [path] of `${folder} ${text}`.matchAll(/(?<![\w./:])\/(?:home\/)?[\w.-]+/g)) {
          this.#imageFolders.add(path);
        }
        for (const [, user] of text.matchAll(/\b(?:useradd|adduser)\b[^&;]{0,200} (\w+) ?(?:&|;|$)/g)) {
          this.#imageFolders.add(`/home/${user}`);
        }
        if (verb !== "COPY" && verb !== "ADD" || text.includes("--from")) continue;
        const sources = wordsOf(text).filter((word) => !word.startsWith("--"));
        const target = sources.pop() ?? "";
        for (const source of sources) {
          const path = [entry.folder, ""].map((context) => joinPath(context, source)).find((each) => tree.has(each));
          const isIntoFolder = path !== undefined && tree.at(path) && (/[/.]$/.test(target) || sources.length > 1);
          if (path !== undefined) {
            this.add(resolvePath(folder, isIntoFolder ? `${target}/${baseName(path)}` : target), path);
          }
        }
      }
    }
  }

  add(inContainer: string, inPackage: string): void {
    if (inContainer !== "/" && this.#packagePaths.size < MAX_MOUNTS) this.#packagePaths.set(inContainer, inPackage);
  }

  /** A container's path as the package's, if the package's files lie there. */
  unmounted(path: string): string {
    if (!path.startsWith("/")) return path;
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const inPackage = this.#packagePaths.get(path.slice(0, end));
      if (inPackage !== undefined) return joinPath(inPackage, path.slice(end));
    }
    return path;
  }

  /** The package's own Dockerfile or `docker run` makes or names a folder that the path lies in. */
  isInImage(path: string): boolean {
    return this.unmounted(path) !== path || this.#imageFolders.has(/^\/(?:home\/)?[^/]+/.exec(path)?.[0] ?? "");
  }

  addImageFolder(path: string): void {
    this.#imageFolders.add(/^\/(?:home\/)?[^/]+/.exec(path)?.[0] ?? path);
  }
}

/** `docker build` runs a Dockerfile's commands, and `docker run` the command that it is given, or else the image's. */
export function runContainer([program, ...args]: readonly string[], parent: Process, site: Site): void {
  const { shipped: { tree }, mounts } = parent.world;
  const verb = args.find((word) => /^(?:build|run|exec|up)$/.test(word));
  if (!verb) return;
  parent.setUp(program!, args, site);
  const valuesOf = (option: RegExp): string[] =>
    args.flatMap((word, index) =>
      option.test(word.split("=", 1)[0]!) ? [/=(.*)/.exec(word)?.[1] ?? args[index + 1] ?? ""] : []
    );
  for (const volume of valuesOf(/^(?:-v|--volume|-B|--bind)$/)) {
    const [host = "", inside = ""] = volume.split(":");
    const path = resolvePath(parent.context.folder, host);
    if (isInPackage(path) && isAbsolute(inside)) {
      mounts.add(resolvePath("", inside), path);
      parent.makeFolder({ ...site, path: host });
    } else if (isAbsolute(inside)) mounts.addImageFolder(inside);
  }
  const [named] = verb === "build" ? valuesOf(/^(?:-f|--file)$/) : [];
  const dockerfile = (named && parent.find(named)) ||
    (verb === "build" && parent.find(`${args.at(-1)}/Dockerfile`)) || tree.settings(DOCKERFILE)[0];
  const instructions = dockerfile ? instructionsOf(dockerfile, tree) : [];
  // An image holds more than its recipe shows, so nothing in it is sure to fail.
  const inside = (folder: string, at: Site): Process => {
    const path = mounts.unmounted(folder);
    const isKnown = isInPackage(path);
    return parent.child({ ...at, reach: "perhaps" }, {
      folder: isKnown ? path : UNKNOWN,
      isFolderAssumed: true,
      isContained: true,
    });
  };
  const follow = ({ text, line, folder }: Instruction): void => {
    const at: Site = { entry: dockerfile!, line, reach: "perhaps" };
    inside(folder, at).spawn(text.startsWith("[") ? wordsOf(text) : text.replace(/^(?:--\S+ +)+/, ""), at);
  };
  const command = verb === "build"
    ? -1
    : args.findIndex((word, index) => startsCommand(word) && !/^-[vfwB]$/.test(args[index - 1] ?? ""));
  if (dockerfile && command < 0) parent.load(dockerfile, site);
  if (verb === "build") instructions.filter(({ verb }) => verb === "RUN").forEach(follow);
  else if (command >= 0) {
    launch(
      args.slice(command),
      inside(valuesOf(/^(?:-w|--workdir)$/)[0] ?? instructions.at(-1)?.folder ?? UNKNOWN, site),
      site,
    );
  } else instructions.filter(({ verb }) => verb === "CMD" || verb === "ENTRYPOINT").slice(-2).forEach(follow);
  parent.skip(program!, [], site);
}

export function wordsOf(text: string): string[] {
  return commandsOnLine(text.replace(/^\[(.*)\]\s*$/, (_, list: string) => list.replaceAll(",", " ")))[0] ?? [];
}

export function instructionsOf(entry: Entry, tree: Tree): Instruction[] {
  const variables = new Map<string, string>();
  const instructions: Instruction[] = [];
  const lines = tree.linesUpTo(1000, entry);
  let folder = "/";
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let whole = lines[index]!;
    while (whole.trimEnd().endsWith("\\") && index + 1 < lines.length) {
      const next = lines[++index]!;
      if (!/^\s*(?:#|$)/.test(next)) whole = `${whole.trimEnd().slice(0, -1)} ${next}`;
    }
    const [, verb, written] = /^\s*([a-z]+)\s(.*)/i.exec(whole.slice(0, 8000)) ?? [];
    if (!verb) continue;
    const text = written!.trim().replace(/\$\{?(\w+)\}?/g, (spelled, name: string) => variables.get(name) ?? spelled);
    const [, name, value] = /^(?:ENV|ARG)$/i.test(verb) ? /^(\w+)[= ]"?([^\s"]{1,200})/.exec(text) ?? [] : [];
    if (name) variables.set(name, value!);
    if (/^WORKDIR$/i.test(verb)) {
      folder = resolvePath(folder, text.replace(/\$\{?\w+\}?/g, UNKNOWN).replaceAll('"', ""));
    }
    instructions.push({ verb: verb.toUpperCase(), text, hasVariable: written!.includes("$"), line, folder });
    const end = /<<-?["']?(\w+)/.exec(text)?.[1];
    // The lines of a here-document are no instructions.
    if (end) index = Math.max(index, lines.findIndex((each, at) => at > index && each.trim() === end));
  }
  return instructions;
}
