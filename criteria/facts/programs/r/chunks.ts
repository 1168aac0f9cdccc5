import { parseSettings } from "../../dependencies/manifests.ts";

/** A block of code in an R Markdown, Quarto or Sweave document. */
export interface Chunk {
  /** The lines of its two fences. */
  start: number;
  end: number;
  /** `perhaps` if an expression decides, and `guarded` if its errors are shown and do not stop the document. */
  runs: "always" | "perhaps" | "guarded" | "never";
  /** A document that is knitted in its place. */
  child?: string;
  /** In a language that hands names to R. */
  isForeign: boolean;
}

export interface Document {
  chunks: Chunk[];
  /** The defaults under `params` in its header. */
  parameters: Record<string, unknown>;
}

const OPENING = /^[\s>]{0,12}```+ ?\{([a-zA-Z]\w*)(.*)|^<<(.*)>>=/;

export function documentOf(lines: readonly string[]): Document {
  const end = lines[0]?.trim() === "---" ? lines.findIndex((line, index) => index > 0 && line.trim() === "---") : -1;
  const header = end > 0
    ? parseSettings(".yaml", lines.slice(1, end).join("\n").replace(/!(?:r|expr) .*/g, "'*'"))
    : {};
  const execute = Object(header.execute);
  const shared = new Map([["eval", String(execute.eval ?? true)], ["error", String(execute.error ?? false)]]);
  const chunks: Chunk[] = [];
  for (let index = 0; index < lines.length; index++) {
    const opening = OPENING.exec(lines[index]!);
    if (!opening) continue;
    const start = index + 1;
    while (index + 1 < lines.length && !/^[\s>]{0,12}```|^@/.test(lines[index + 1]!)) index++;
    const body = lines.slice(start, index + 1);
    const own = [opening[2] ?? opening[3], ...body.filter((line) => line.startsWith("#|"))].join("\n");
    const options = new Map([...shared, ...optionsIn(own)]);
    const [evaluates, mayFail] = [flagOf(options.get("eval")), flagOf(options.get("error")) !== false];
    const engine = (options.get("engine") ?? opening[1] ?? "r").replace(/["']/g, "").toLowerCase();
    const isForeign = /^(?:rcpp|stan|sql|cpp11)$/.test(engine);
    chunks.push({
      start,
      end: index + 2,
      runs: evaluates === false || engine !== "r" ? "never" : mayFail ? "guarded" : evaluates ? "always" : "perhaps",
      child: evaluates === false ? undefined : options.get("child")?.replace(/^["']|["']$/g, ""),
      isForeign,
    });
    const code = body.filter((line) => !/^\s*#/.test(line)).join("\n");
    const setting = code.indexOf("opts_chunk$set(");
    if (setting >= 0) {
      for (const [name, value] of optionsIn(code.slice(setting, setting + 600))) shared.set(name, value);
    }
  }
  return { chunks, parameters: Object(header.params) };
}

function optionsIn(text: string): [string, string][] {
  return [...text.matchAll(/(?<![\w.-])(eval|error|child|engine) ?[=:] {0,3}([^,}\s)]+)/g)].map((
    [, name, value],
  ) => [name!, value!]);
}

function flagOf(text = ""): boolean | undefined {
  return /^(?:T|true)$/i.test(text) ? true : /^(?:F|false)$/i.test(text) ? false : undefined;
}
