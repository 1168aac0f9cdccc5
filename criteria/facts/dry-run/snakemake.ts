import { UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { runFile } from "./launch.ts";
import { ROOT, type Site } from "./machine.ts";
import type { Process } from "./process.ts";

/** The strings under one of a rule's headings, such as `input:`. */
interface Directive {
  name: string;
  site: Site;
  texts: string[];
}

const DIRECTIVE =
  /^\s*(input|output|log|shell|script|notebook|include|configfile|params|run|conda|threads|resources|message|rule|checkpoint|def)\b ?\w*\s*[:(]/;
const MAX_FILES = 50;

/** Snakemake orders its rules by their files, so all outputs count as made before any rule runs. */
export function runSnakemake(args: readonly string[], process: Process, site: Site): void {
  const named = args.find((_, index) => /^(?:-s|--snakefile)$/.test(args[index - 1] ?? ""));
  const entry = named
    ? process.read({ ...site, path: named }, "code")
    : ["Snakefile", "snakefile", "workflow/Snakefile"].map((path) => process.find(path)).find(Boolean);
  if (!entry || !process.world.mayStart(entry, process.run)) return process.skip("snakemake", [], site);
  process.load(entry, site);
  const files = new Set([entry]);
  const directives: Directive[] = [];
  for (const file of files.values().take(MAX_FILES)) {
    for (const directive of directivesOf(file, process)) {
      const { name, site, texts: [text] } = directive;
      const included = name === "include" && text && process.read({ ...site, path: beside(site, text) }, "code");
      if (included) files.add(included);
      directives.push(directive);
    }
  }
  for (const { name, site, texts } of directives) {
    if (name === "output" || name === "log") {
      texts.forEach((path) => process.write({ ...site, path }, { makesFolders: true }));
    }
  }
  for (const { name, site, texts } of directives) {
    if (name === "input" || name === "configfile") {
      texts.filter((text) => /\.\w+$/.test(text)).forEach((path) => process.read({ ...site, path }));
    } else if (name === "shell") process.spawn(texts.join(" "), site);
    else if (/^(?:script|notebook)$/.test(name) && texts[0]) runFile(beside(site, texts[0]), {}, process, site);
    else if (name === "run") process.skip("snakemake", [], site);
  }
}

function beside({ entry }: Site, path: string): string {
  return `${ROOT}/${entry.folder}/${path}`;
}

function directivesOf(entry: Entry, { world }: Process): Directive[] {
  const blocks: { name: string; line: number; code: string }[] = [];
  world.shipped.tree.linesUpTo(5000, entry).forEach((text, index) => {
    const name = DIRECTIVE.exec(text)?.[1] ?? (/^[^\s#]/.test(text) ? "" : undefined);
    if (name !== undefined) blocks.push({ name, line: index + 1, code: "" });
    if (blocks.length > 0 && !/^\s*#/.test(text)) blocks.at(-1)!.code += `${text.slice(0, 1000)}\n`;
  });
  return blocks.map(({ name, line, code }) => ({
    name,
    // Only the rules that the goal needs are run.
    site: { entry, line, reach: /^(?:include|configfile)$/.test(name) ? "always" : "perhaps" },
    // A string that is added to something, or joined to it, is only the end of a path.
    texts: [...code.matchAll(/([+/] ?|\w\]?\)?, ?)?(?:"""([^]{0,4000}?)"""|"([^"\n]*)"|'([^'\n]*)')/g)].map((
      [, joined, ...quoted],
    ) =>
      (joined && name !== "shell" ? UNKNOWN : "") + (quoted.find(Boolean) ?? "").replace(/\{[^{}]{0,100}\}/g, UNKNOWN)
    ),
  }));
}
