/** What stops `docker build`. */
import { DOCKERFILE } from "../code/recipes.ts";
import { parseSettings, tableAt } from "../dependencies/manifests.ts";
import { type Instruction, instructionsOf, wordsOf } from "../dry-run/containers.ts";
import type { DryRun } from "../dry-run/dry-run.ts";
import { isInPackage, resolvePath } from "../dry-run/shipped.ts";
import type { Run, Setup } from "../dry-run/trace.ts";
import { cached } from "../lookups.ts";
import { baseName } from "../../../core/package/names.ts";
import { fitsPattern, foldersUpFrom, isAddress, joinPath, UNKNOWN } from "../paths.ts";
import type { Entry, Tree } from "../tree.ts";
import { RETIRED_IMAGES } from "./known-names.ts";
import type { EnvironmentInputs, Obstacle } from "./obstacle.ts";

/** A command that builds a Dockerfile. */
export interface Build {
  dockerfile: Entry;
  /** The folder whose files it may copy. */
  context?: string;
  /** It stops at a stage, so that the others may be skipped. */
  hasTarget: boolean;
  setup: Setup;
  run: Run;
}

const COMPOSE_FILES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const IS_BUILT = /(?:^|\/)(?:target|build|dist|bin|out)(?:\/|$)|\.(?:jar|war|whl|so|deb|zip|t?gz|xz|bz2)$/;
const MAX_SERVICES = 20;
const MAX_SOURCES = 20;

export function buildsOf({ tree, dryRun }: EnvironmentInputs): Build[] {
  return dryRun.runs.flatMap((run) =>
    run.setups.filter(({ program }) => /^(?:docker|podman)/.test(program)).flatMap((setup): Build[] => {
      const { program, args, find, context: { folder, isFolderAssumed } } = setup;
      const words = args.flatMap((word) => word.startsWith("--file=") ? ["-f", word.slice("--file=".length)] : [word]);
      const named = words.find((_, at) => /^(?:-f|--file)$/.test(words[at - 1] ?? ""));
      if (program.endsWith("compose") || args[0] === "compose") {
        const file = (named ? [named] : COMPOSE_FILES).map(find).find(Boolean);
        const services = file ? Object.values(tableAt(parseSettings(file.name, tree.content(file)), "services")) : [];
        return services.slice(0, MAX_SERVICES).flatMap((service) => {
          const { build } = tableAt(service);
          const { context = ".", dockerfile = "Dockerfile" } = typeof build === "string"
            ? { context: build }
            : tableAt(build);
          const from = joinPath(file!.folder, String(context));
          const entry = build === undefined ? undefined : tree.at(joinPath(from, String(dockerfile)));
          // Of several services, the command may start only some.
          const hasTarget = services.length > 1 || "target" in tableAt(build);
          return entry ? [{ dockerfile: entry, context: from, hasTarget, setup, run }] : [];
        });
      }
      if (!args.includes("build")) return [];
      const given = words.findLast((word, at) =>
        !word.startsWith("-") && !/^-(?:[ft]|-(?!no-|rm|pull|load)[^=]*)$/.test(words[at - 1] ?? "")
      ) ?? ".";
      const dockerfile = find(named ?? `${given}/Dockerfile`);
      if (!dockerfile) {
        return [];
      }
      const context = named ? resolvePath(folder, given) : dockerfile.folder;
      const isKnown = !named || (!isFolderAssumed && isInPackage(context) && tree.has(context));
      const hasTarget = args.some((word) =>
        word.startsWith("--target")
      );
      return [{ dockerfile, context: isKnown ? context : undefined, hasTarget, setup, run }];
    })
  );
}

export function* dockerObstacles(
  entry: Entry,
  build: Build | undefined,
  given: EnvironmentInputs,
): Generator<Obstacle> {
  const instructions = instructionsOf(entry, given.tree);
  const starts = instructions.flatMap(({ verb }, at) => verb === "FROM" ? [at] : []);
  const stages = starts.map((start, index) => instructions.slice(start, starts[index + 1]));
  for (const [index, stage] of stages.entries()) {
    const name = / as (\S+)$/i.exec(stage[0]!.text)?.[1] ?? `=${index}`;
    const later = stages.slice(index + 1).flat();
    const isNeeded = later.length === 0 || later.some(({ text }) => text.split(/[ =]/).includes(name.replace("=", "")));
    const copies = stage.filter(({ verb }) => verb === "COPY" || verb === "ADD");
    for (
      const obstacle of [
        ...retiredBase(entry, stage),
        ...copies.flatMap((copy) => [...absentSources(entry, copy, build, given)]),
      ]
    ) {
      yield { ...obstacle, mayPass: !isNeeded || build?.hasTarget };
    }
  }
}

function* retiredBase(entry: Entry, [from, ...rest]: Instruction[]): Generator<Obstacle> {
  const image =
    wordsOf(from!.text).find((word) => !word.startsWith("--"))?.replace(/^(?:docker\.io\/)?(?:library\/)?/, "") ?? "";
  const system = RETIRED_IMAGES.find(([pattern]) => pattern.test(image))?.[1];
  const at = rest.findIndex(({ verb, text }) => verb === "RUN" && /\b(?:apt(?:-get)?|yum|dnf) /.test(text));
  const mayChangeMirror = ({ text }: Instruction): boolean =>
    /sources\.list|\/etc\/(?:apt|yum)|\.sh\b|\|\||<</.test(text);
  if (!system || at < 0 || rest.slice(0, at + 1).some(mayChangeMirror)) return;
  yield {
    kind: "retired-base-image",
    subject: image,
    place: { entry, line: from!.line },
    message: `starts from ${image} and installs system packages, but the mirrors no longer carry ${system}`,
    fix: "Start from a maintained release, or point the image at its system's archive. Publish the built image too.",
    // Another maker's image may have been pointed at the archive already.
    certain: !image.includes("/") && !from!.hasVariable,
  };
}

function* absentSources(
  entry: Entry,
  { verb, text, line, hasVariable }: Instruction,
  build: Build | undefined,
  { tree, dryRun }: EnvironmentInputs,
): Generator<Obstacle> {
  const { shipped, explanations } = dryRun;
  if (/--from|<<|\{\{/.test(text)) return;
  const contexts = build?.context === undefined ? foldersUpFrom(entry.folder) : [build.context];
  const words = wordsOf(text).filter((word) => !word.startsWith("--"));
  for (
    const source of words.slice(0, -1).slice(0, MAX_SOURCES).filter((word) => !isAddress(word) && !/[$*?[]/.test(word))
  ) {
    // Docker keeps every source inside the context.
    const inside = joinPath(source).replace(/^(?:\.\.(?:\/|$))+/, "");
    const paths = contexts.map((context) => joinPath(context, inside));
    const ignore = build?.context !== undefined && shipped.has(paths[0]!) &&
      ignoring(inside, build.context, entry, tree);
    if (ignore) {
      yield {
        kind: "docker-copy-missing",
        subject: source,
        place: { entry, line },
        message: `copies ${source}, which ${ignore.path} keeps out of the build context`,
        fix: `In ${ignore.path}, add a last line \`!${inside}\`.`,
        certain: !hasVariable,
      };
    }
    if (paths.some((path) => shipped.has(path) || shipped.isUnseen(path))) continue;
    const name = baseName(inside);
    const elsewhere = shipped.endingWith(inside)[0]?.path ?? (shipped.hasFolderEnding(inside) ? `${name}/` : undefined);
    if (elsewhere && build?.context === undefined) continue;
    const made = madeIn(dryRun);
    if (made.names.has(name) || paths.some((path) => foldersUpFrom(path).some((above) => made.paths.has(above)))) {
      continue;
    }
    const isTold = !elsewhere && explanations.passagesNaming(name).length > 0;
    const other = shipped.inOtherCase(paths[0]!) ?? elsewhere;
    yield {
      kind: "docker-copy-missing",
      subject: source,
      place: { entry, line },
      message: `copies ${source}, which is not in the build context${other ? `; there is a ${other}` : ""}`,
      fix: other
        ? `If ${other} is meant, correct the path, which starts at the build context.`
        : `Add ${name} to the package, or take it out of the ${verb} line.`,
      certain: !hasVariable && !(build && made.unknownFrom < build.setup.order) && !isTold && !IS_BUILT.test(inside) &&
        !shipped.mayBeArchived(paths[0]!) &&
        tree.has(contexts[0]!),
      absent: paths[0],
    };
  }
}

/** The ignore file that surely leaves a path out of the context. One that makes exceptions is not judged. */
function ignoring(path: string, context: string, dockerfile: Entry, tree: Tree): Entry | undefined {
  const file = tree.at(`${dockerfile.path}.dockerignore`) ?? tree.at(joinPath(context, ".dockerignore"));
  const patterns = file
    ? tree.linesUpTo(500, file).map((line) => line.trim()).filter((line) => /^[^#]/.test(line))
    : [];
  const steps = path.split("/");
  const fits = (pattern: string): boolean =>
    joinPath(pattern).split("/").every((step, at) => steps[at] && step !== "**" && fitsPattern(steps[at], step));
  return !patterns.some((line) => line.startsWith("!")) && patterns.some(fits) ? file : undefined;
}

/** What runs outside a Dockerfile put on the disk, and the order of the first thing that may have made any file. */
const madeIn = cached(({ runs, events }: DryRun) => {
  const made = events.filter(({ action, entry }) => !/^(?:read|enter)$/.test(action) && !DOCKERFILE.test(entry.name));
  const paths = new Set(made.filter(({ action, path }) => action !== "name" && path !== "").map(({ path }) => path));
  const unknown = [
    ...runs.flatMap(({ gaps }) => gaps).filter(({ program }) => !/^(?:docker|podman)/.test(program)),
    ...made.filter(({ path }) => path.includes(UNKNOWN)),
  ];
  return {
    paths,
    names: new Set(paths.values().flatMap((path) => path.split("/"))),
    unknownFrom: unknown.reduce((first, { order }) => Math.min(first, order), Infinity),
  };
}, new WeakMap());
