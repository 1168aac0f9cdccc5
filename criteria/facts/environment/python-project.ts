/** What stops `pip install .` in a setup.py, a setup.cfg or a pyproject.toml. */
import { parse as parseToml } from "smol-toml";
import { tableAt } from "../dependencies/manifests.ts";
import { isAbsolute, joinPath, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { type Obstacle, onAuthorsDisk, unreadable } from "./obstacle.ts";
import { allows } from "./pins.ts";
import { absentPart, type PipContext, pipObstacles } from "./pip.ts";
import { linesOf, type Listed } from "./requirements.ts";

const MAX_SETUP_LENGTH = 20_000;
const MAX_ITEMS = 300;
const STRING = /"([^"\n]*)"|'([^'\n]*)'/g;

export function projectObstacles(entry: Entry, context: PipContext): Iterable<Obstacle> {
  return (entry.ending === "py" ? inSetupScript : entry.ending === "cfg" ? inSetupCfg : inPyproject)(entry, context);
}

function* inPyproject(entry: Entry, context: PipContext): Generator<Obstacle> {
  const { tree, python } = context;
  let file: unknown;
  try {
    file = parseToml(tree.content(entry), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    return yield unreadable({ entry }, "TOML", error);
  }
  const project = tableAt(file, "project");
  const tools = tableAt(file, "tool");
  // These name other sources and override pins, in ways of their own.
  const hasOwnSources = ["uv", "poetry", "pdm", "pixi"].some((tool) => tool in tools);
  for (
    const obstacle of pipObstacles(placed(Object.values(tableAt(project, "dependencies")), entry, context), context)
  ) {
    if (!hasOwnSources || obstacle.kind === "broken-manifest") yield obstacle;
  }
  const sources = { ...tableAt(tools, "poetry", "dependencies"), ...tableAt(tools, "uv", "sources") };
  for (const [name, source] of Object.entries(sources).slice(0, MAX_ITEMS)) {
    const { path } = tableAt(source);
    if (typeof path !== "string" || !isAbsolute(path) || context.dryRun.isInImage(path)) continue;
    yield onAuthorsDisk(
      tree.placeOf(entry, path),
      name,
      path,
      `Give a version of ${name}, or ship it with the package.`,
    );
  }
  // setuptools only warns of an absent README, and uv and Poetry may not build the project at all.
  const backend = String(tableAt(file, "build-system")["build-backend"]);
  const readme = project.readme ?? tableAt(tools, "poetry").readme;
  if (
    typeof readme === "string" && /^(?:hatch|flit|poetry)/.test(backend) && !tree.has(joinPath(entry.folder, readme))
  ) {
    const obstacle = absentPart(tree.placeOf(entry, readme), joinPath(entry.folder, readme));
    yield { ...obstacle, certain: context.install?.setup.program.startsWith("pip") ?? false };
  }
  const range = project["requires-python"];
  if (python && typeof range === "string" && ![0, 99].some((patch) => allows(range, `${python.version}.${patch}`))) {
    yield {
      kind: "wrong-python",
      subject: "requires-python",
      place: tree.placeOf(entry, "requires-python"),
      message: `requires Python ${range}, but ${python.entry.path} gives Python ${python.version}`,
      fix: "Give the same Python in both places.",
      certain: !hasOwnSources && !/\d\.\d+\.\d/.test(range),
    };
  }
}

function inSetupCfg(entry: Entry, context: PipContext): Iterable<Obstacle> {
  const indented = (line: number): boolean => /^(?:\s|#|$)/.test(context.tree.lines(entry)[line - 1]!);
  const lines = linesOf(entry, context.tree);
  const start = lines.findIndex(({ text }) => /^install_requires ?=$/.test(text));
  const after = start < 0 ? [] : lines.slice(start + 1);
  const end = after.findIndex(({ line }) => !indented(line!));
  return pipObstacles(
    after.slice(0, end < 0 ? undefined : end).filter(({ text }) => !/^;|^file:|%/.test(text)),
    context,
  );
}

function* inSetupScript(entry: Entry, context: PipContext): Generator<Obstacle> {
  const { tree, dryRun } = context;
  const code = tree.lines(entry).map((line) => line.slice(0, 1000).replace(/(?:^|\s)#.*/, "")).join("\n")
    .slice(0, MAX_SETUP_LENGTH);
  yield* pipObstacles(placed(literalList(code, "install_requires"), entry, context), context);
  const packages = code.includes("package_dir") ? [] : literalList(code, "packages");
  for (const name of packages) {
    const path = joinPath(entry.folder, name.replaceAll(".", "/"));
    // Beside a src folder, setuptools looks there by itself.
    if (!tree.has(path) && !tree.has(joinPath(entry.folder, "src"))) {
      yield {
        ...absentPart(tree.placeOf(entry, /\bpackages ?=/), path),
        certain: !tree.at(joinPath(entry.folder, "setup.cfg")),
      };
    }
  }
  for (const { read, status, doubt } of dryRun.inputs) {
    const isSure = status === "missing" && read.reach === "always" && !read.unreached && !read.path.includes(UNKNOWN);
    if (read.entry === entry && isSure && !read.run.step) yield { ...absentPart(read, read.path), certain: !doubt };
  }
}

/** The strings of a keyword argument's list, if it is spelled out and holds nothing else. */
function literalList(code: string, keyword: string): string[] {
  const list = new RegExp(`[(,]\\s*${keyword} ?= ?\\[((?:[^[\\]]|\\[[^[\\]]*\\])*)\\]\\s*[,)]`).exec(code)?.[1] ?? "";
  const isPlain = /^(?:S,)*S?$/.test(list.replace(STRING, "S").replace(/\s/g, ""));
  return isPlain ? [...list.matchAll(STRING)].map(([, double, single]) => double ?? single!) : [];
}

function placed(items: readonly unknown[], entry: Entry, { tree }: PipContext): Listed[] {
  return items.slice(0, MAX_ITEMS).filter((item) => typeof item === "string").filter((text) => text.trim() !== "")
    .map((text) => {
      const quoted = ['"', "'"].map((quote) => tree.placeOf(entry, quote + text + quote)).find(({ line }) => line);
      return { entry, line: quoted?.line, text };
    });
}
