/** The commands that installing the package adds, as its setup.py, setup.cfg or pyproject.toml declares them. */
import { parseSettings, tableAt } from "../dependencies/manifests.ts";
import { cached } from "../lookups.ts";
import { depthOf, type Entry, type Tree } from "../tree.ts";

/** `name = module:function`, and perhaps extras after it. */
const DECLARATION = /^([\w.-]{1,100}) {0,5}= {0,5}([\w.]{1,200}) ?: ?([\w.]{1,100})(?: ?\[|$)/;
const MAX_PROJECTS = 20;

/** For each command, the Python code that its launcher runs. */
export const consoleScriptsIn: (tree: Tree) => ReadonlyMap<string, string> = cached((tree: Tree) => {
  const projects = ["pyproject.toml", "setup.cfg", "setup.py"].flatMap((name) => tree.named(name))
    .filter((entry) => depthOf(entry) <= 1 && !entry.traits.tests).slice(0, MAX_PROJECTS);
  return new Map(
    projects.flatMap((entry) => declarationsIn(entry, tree)).flatMap((text) => {
      const [, name, module, target] = DECLARATION.exec(text.trim()) ?? [];
      return name ? [[name, `from ${module} import ${target!.split(".", 1)[0]}; ${target}()`] as const] : [];
    }),
  );
}, new WeakMap());

function declarationsIn(entry: Entry, tree: Tree): string[] {
  const content = tree.content(entry);
  if (entry.ending === "toml") {
    const file = parseSettings(entry.name, content);
    return Object.entries({ ...tableAt(file, "tool", "poetry", "scripts"), ...tableAt(file, "project", "scripts") })
      .flatMap(([name, target]) => typeof target === "string" ? `${name}=${target}` : []);
  }
  const at = content.indexOf("console_scripts");
  // The list ends at its bracket or, in the form of an INI file, where the next group starts.
  return at < 0
    ? []
    : content.slice(at, at + 10_000).split(/["'\s]\]|\n *\[\w|\n *[\w.]+ ?= ?\n/, 1)[0]!.split(/["'\n]/);
}
