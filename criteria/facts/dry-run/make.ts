import { baseName } from "../../../core/package/names.ts";
import { folderOf, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { listOf } from "../words.ts";
import { isScriptName } from "../code/invocation.ts";
import type { Reach, Site } from "./machine.ts";
import { Makefile, type Rule, stemIn } from "./makefile.ts";
import { type Process, weakest } from "./process.ts";

const MAX_NESTING = 8;
const MAX_DEPTH = 50;
/** Make has rules of its own for these, and compilers find their sources in ways that a Makefile need not show. */
const COMPILED = /\.(?:o|a|so|d|c|cc|cpp|cu|h|hpp|s|f|f90)$|^[^.]*$/i;

export function runMake(args: readonly string[], parent: Process, site: Site): void {
  const valueOf = (option: string): string | undefined =>
    args.includes(option) ? args[args.indexOf(option) + 1] : undefined;
  const process = parent.child(site);
  const [folder, file] = [valueOf("-C"), valueOf("-f")];
  if (folder) process.changeFolder({ ...site, reach: "always", path: folder });
  const entry = (file ? [file] : ["GNUmakefile", "makefile", "Makefile"]).map((name) => process.find(name)).find(
    Boolean,
  );
  const { scripts } = process.context;
  // A Makefile is often generated, and one that is shipped may lie in a folder above the one that the docs mean.
  const isMeant = entry?.role === "settings" && (file || entry.folder === process.context.folder);
  if (!entry || !isMeant || scripts.length >= MAX_NESTING || !process.world.mayStart(entry, process.run)) {
    return process.skip("make", [], site);
  }
  const operands = args.filter((word) => !/^-|^[\d*]+$/.test(word) && word !== folder && word !== file);
  const given = new Map(
    operands.flatMap((word) => word.includes("=") ? [word.split(/=(.*)/, 2) as [string, string]] : []),
  );
  process.load(entry, site);
  // Where the folder is only assumed, another Makefile may be meant.
  const at: Site = process.context.isFolderAssumed ? { ...site, reach: weakest(site.reach, "perhaps") } : site;
  makeGoals(
    entry,
    operands.filter((word) => !word.includes("=")),
    given,
    process.child(at, { scripts: [...scripts, entry], isFolderAssumed: false }),
    at,
  );
}

/** With no goals, the first. */
export function makeGoals(
  entry: Entry,
  goals: readonly string[],
  given: ReadonlyMap<string, string>,
  process: Process,
  site: Site,
): void {
  const makefile = new Makefile(entry, process, given);
  if (makefile.spacedRecipe) {
    process.report({
      ...makefile.spacedRecipe,
      reach: "always",
      kind: "syntax-error",
      certain: true,
      message: 'starts a recipe with spaces, so Make stops with "missing separator"',
      fix: `In ${makefile.spacedRecipe.entry.path}, start each line of a recipe with a tab.`,
    });
  }
  const byTarget = Map.groupBy(
    makefile.rules.flatMap((rule) => rule.targets.map((target) => ({ rule, target }))),
    ({ target }) => target,
  );
  const named = [...byTarget.keys()].filter((target) => !/^\.[^/]*$|%/.test(target));
  const patterns = [...byTarget.keys()].filter((target) => target.includes("%")).slice(0, 50);
  const made = new Set<string>();

  function make(target: string, at: Site, depth: number): void {
    if (made.has(target) || target.includes(UNKNOWN) || depth > MAX_DEPTH || !process.world.mayGoOn(process.run)) {
      return;
    }
    made.add(target);
    const explicit = byTarget.get(target)?.map(({ rule }) => rule) ?? [];
    const isShipped = process.find(target) !== undefined;
    const pattern = explicit.some(({ recipe }) => recipe.length > 0)
      ? undefined
      : patterns.find((each) => stemIn(target, each) !== undefined);
    const stem = pattern ? stemIn(target, pattern)! : "";
    const rules = [...pattern && !(isShipped && pattern === "%") ? [byTarget.get(pattern)![0]!.rule] : [], ...explicit];
    if (rules.length === 0 && depth > 0 && !COMPILED.test(baseName(target))) {
      process.read(
        { ...at, path: target, reach: makefile.isComplete ? at.reach : weakest(at.reach, "perhaps") },
        isScriptName(target) ? "code" : "data",
      );
    }
    // Make leaves a file alone that is newer than its sources, and one of several patterns may be the one that applies.
    const isSure = !isShipped && !pattern && !rules.some(({ isConditional }) => isConditional);
    const reach: Reach = isSure ? at.reach : weakest(at.reach, "perhaps");
    const needsOf = ({ needs }: Rule): string[] => needs.map((need) => need.replace("%", () => stem));
    for (const rule of rules) {
      for (const need of needsOf(rule)) make(need, { entry: rule.entry, line: rule.line, reach }, depth + 1);
    }
    const rule = rules.findLast(({ recipe }) => recipe.length > 0);
    if (!rule) return;
    const all = rules.flatMap(needsOf).join(" ");
    const automatic = {
      "@": target,
      "<": needsOf(rule)[0] ?? "",
      "^": all,
      "?": all,
      "*": stem || UNKNOWN,
      "@D": folderOf(target) || ".",
      "@F": baseName(target),
    };
    for (const { text, line } of rule.recipe) {
      const command = makefile.expand(text, automatic);
      process.spawn(command.replace(/^[@+\s-]+/, ""), {
        entry: rule.entry,
        line,
        reach: /^@?-/.test(command) ? "guarded" : reach,
      });
    }
    if (/[./]/.test(target)) {
      process.write({ entry: rule.entry, line: rule.line, reach, path: target }, { makesFolders: true });
    }
  }

  const [first] = makefile.expand("$(.DEFAULT_GOAL)").match(/^[\w./-]+$/) ?? named;
  for (const goal of goals.length > 0 ? goals : first ? [first] : []) {
    const isKnown = byTarget.has(goal) || goal.includes(UNKNOWN) || patterns.some((each) =>
      stemIn(goal, each) !== undefined
    ) || process.list(`${goal}*`).length > 0;
    if (isKnown || !makefile.isComplete) make(goal, { ...site, reach: "always" }, 0);
    else {
      process.report({
        ...site,
        kind: "unknown-target",
        // One Makefile hands another variables that are not followed.
        certain: site.reach === "always" &&
          process.context.scripts.filter(({ role }) => role === "settings").length <= 1,
        message: `runs \`make ${goal}\`, but ${entry.path} has no such target`,
        fix: `In ${site.entry.path}, name a target that ${entry.path} has${
          named.length > 0 ? ` (${listOf(named)})` : ""
        }, or add ${goal} to it.`,
      });
    }
  }
}
