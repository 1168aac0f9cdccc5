import { basename, dirname, join, resolve } from "node:path";
import { infoOf, isWithin, textStartOf, upwardsFrom } from "./paths.ts";

const MAX_SOURCES = 200;
const JAVASCRIPT = /\.[cm]?[jt]sx?$/;
const SCRIPT_OR_SETTINGS = /\.(?:py|[cm]?[jt]s|(?:ba|z)?sh|r|jl|rb|pl|ya?ml|toml)$/i;
const JAVASCRIPT_PROJECT_FILES = ["deno.json", "deno.jsonc", "deno.lock", "package.json", "node_modules"];

/**
 * A script and the modules that it imports by name from beside it. This is what an agent needs when its script lies
 * outside the working folder, without the rest of the script's folder. Data files are not followed.
 */
export function ownSources(script: string): string[] {
  const sources = new Set([script]);
  for (const source of sources) {
    if (sources.size > MAX_SOURCES) break;
    const imported = JAVASCRIPT.test(source)
      ? javaScriptImports(source)
      : [...pythonImports(source), ...sourcedBeside(source)];
    for (const path of imported) sources.add(path);
  }
  return [...sources];
}

/** The nearest configuration and libraries, which Deno and Node look for above a script. */
export function projectFilesOf(script: string): string[] {
  if (!JAVASCRIPT.test(script)) return [];
  return upwardsFrom(dirname(script))
    .map((folder) => JAVASCRIPT_PROJECT_FILES.map((name) => join(folder, name)).filter(infoOf))
    .find((found) => found.length > 0) ?? [];
}

function javaScriptImports(source: string): string[] {
  return [...textStartOf(source).matchAll(/\b(?:from|import|require)[\s(]{0,20}["'](\.\.?\/[^"'\n]{1,300})["']/g)]
    .flatMap(([, name]) => ["", ".js", ".cjs", "/index.js"].map((ending) => resolve(dirname(source), name + ending)))
    .filter((path) => JAVASCRIPT.test(path) && infoOf(path)?.isFile);
}

/**
 * The scripts and settings that a command, its `sources` or they in turn name by a path, wherever they lie. An agent with
 * no sandbox can run them, and a change to one is a change to the agent.
 */
export function namedScripts(command: readonly string[], sources: readonly string[], folder: string): string[] {
  const named = (text: string, beside: string): string[] =>
    [...sourcedIn(text), ...text.split(/[\s"'`;&|()=}]+/).filter((word) => SCRIPT_OR_SETTINGS.test(word))]
      .flatMap((name) => [resolve(folder, name), join(beside, name)]).filter((path) => infoOf(path)?.isFile);
  const scripts = new Set([...sources, ...named(command.join(" "), folder)]);
  for (const script of scripts) {
    if (scripts.size > MAX_SOURCES) break;
    for (const path of named(textStartOf(script), dirname(script))) scripts.add(path);
  }
  return [...scripts];
}

/** What `source` and `.` name, less a leading `$(dirname "$0")/` or `$HERE/`. */
function sourcedIn(text: string): string[] {
  return [...text.matchAll(/(?:^|[\s;&|])(?:source|\.) ([^\n;&|#]{1,300})/g)]
    .map(([, words]) => words!.replace(/["']/g, "").replace(/^\$(?:\(.*\)|\{[^}]*\}|\w+)\//, "").split(" ")[0]!);
}

/** A dot file may well hold keys, and needs a grant. */
function sourcedBeside(source: string): string[] {
  return sourcedIn(textStartOf(source)).map((name) => resolve(dirname(source), name))
    .filter((path) => isWithin(path, dirname(source)) && !basename(path).startsWith(".") && infoOf(path)?.isFile);
}

function pythonImports(source: string): string[] {
  return [...textStartOf(source).matchAll(/^[ \t]*(?:from (\w+)(?:\.[\w.]*)? import|import ([\w., ]+))/gm)]
    .flatMap(([, from, list]) => from ?? list!.split(",").map((item) => /\w*/.exec(item.trim())![0]))
    .filter(Boolean)
    .map((name) => join(dirname(source), name))
    .flatMap((path) => infoOf(join(path, "__init__.py")) ? path : infoOf(`${path}.py`) ? `${path}.py` : []);
}
