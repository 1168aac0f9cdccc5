import type { Code } from "../code/code.ts";
import { commandsOnLine } from "../code/shell-words.ts";
import type { Doc, Docs, Hit } from "../docs/docs.ts";
import type { Mention } from "../docs/mentions.ts";
import { LIST_ITEM, type Passage, placeIn } from "../docs/passages.ts";
import { baseName, isAbsolute, joinPath } from "../paths.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import { anyOf } from "../words.ts";
import { interpret, type Invocation } from "./invocation.ts";
import { locate, type Location } from "./locate.ts";

/** A command that the docs tell a reader to type. */
export interface DocumentedCommand extends Place, Invocation {
  passage: Passage;
  words: string[];
  /** The folder that it is typed in, after the `cd`s before it. */
  folder: string;
  /** Its script, looked for from that folder. */
  location?: Location;
}

const TELLS_TO_RUN = anyOf(
  /\b(?:(?:re-?)?run(?:ning)?|execut(?:e|ed|ing)|launch|knit(?:ted)?|render|invoke|submit|call|start (?:with|by|from))\b/,
  /\bsource\b(?! (?:code|files?|data))|\b(?:open|use) .{0,80}\bto (?:reproduce|replicate|generate|train|obtain|get)\b/,
  /\b(?:master|main) (?:\w+[ -])?(?:file|script|program|shell)\b.{0,80}\b(?:runs?|calls?|reproduces?|replicates?|executes?)\b/,
  /\bopen\b.{0,120}\b(?:chunks?|cells?)\b/,
);
const SETS_FOLDER =
  /\b(?:cd|navigate|go (?:in)?to|move (?:in)?to|change|enter|inside|within|from|under|in|at|working (?:directory|folder))\b/i;

/** Calls of the package's own functions in the docs' code blocks: how Julia, R and MATLAB packages are run. */
export function documentedCalls(docs: Docs, code: Code): Hit[] {
  const defined = new Set(code.sources.flatMap(({ definitions }) => definitions.map(({ name }) => name)));
  return docs.find(/^(?:julia> |>+ )?(?:@time )?([A-Za-z_][\w.!]*)\(/, { code: true })
    .filter(({ passage, match, entry }) => passage.kind === "code" && entry.role === "doc" && defined.has(match[1]!));
}

export function documentedCommands(docs: Docs, mentions: readonly Mention[], tree: Tree): DocumentedCommand[] {
  const mentioned = Map.groupBy(mentions, (mention) => mention.entry);
  return docs.guides.flatMap((doc) => [...commandsIn(doc, mentioned.get(doc.entry) ?? [], tree)]);
}

function* commandsIn({ entry, passages }: Doc, mentions: readonly Mention[], tree: Tree): Generator<DocumentedCommand> {
  let folder = entry.folder;
  const entered = new Set([entry.folder, ""]);
  for (const passage of passages) {
    if (
      passage.kind === "code" &&
      /^\W*(?:\w+>)?(?:expected|sample|example) output/i.test(passage.lead?.text.replace(/<\w+>/g, "") ?? "")
    ) continue;
    for (const { text, offset } of commandTexts(passage)) {
      for (const words of commandsOnLine(text)) {
        const invocation = interpret(words);
        if (invocation.kind === "cd") entered.add(folder = enter(tree, invocation.script ?? "", folder, entry));
        if (invocation.kind === "cd" || (passage.kind !== "code" && invocation.kind === "other")) continue;
        if (isOnlyAName(words, invocation, passage)) continue;
        const script = invocation.script?.replaceAll("\\", "/").replace(/<[^>]*>|\$?\{[^}]*\}|\$\w+|\[[^\]]*\]/g, "*");
        const location = script
          ? locateFrom(tree, script, [folder, ...entered, ...foldersNamedFor(passage, mentions)])
          : undefined;
        yield { ...placeIn(passage, offset), ...invocation, script, passage, words, folder, location };
      }
    }
  }
}

/** Lines of code blocks, spans in backticks, and lines of plain text that are plainly commands. */
function* commandTexts({ kind, text, breaks }: Passage): Generator<{ text: string; offset: number }> {
  if (kind === "code") return yield { text: text.replace(/^(?:julia|R)?>+ ?/, ""), offset: 0 };
  const spans = [...text.matchAll(/(?:`+|<code>|\\texttt\{)([^`]{2,600}?)(?:`+|<\/code>|\}(?!\S))/g)];
  for (const span of spans) yield { text: span[1]!, offset: span.index };
  if (spans.length > 0) return;
  const opening =
    /(?:^|(?<=[\s"'“*:]))(?:(?:python[\d.]*|Rscript|julia|bash|sh|sbatch|node|stata\S{0,4}) +(?:-\S+ +){0,4}\S+\.\w|\.\/\w|(?:pip3?|conda|apt(?:-get)?|ssc|npm) install |cd \S+$|docker(?:-compose)? (?:run|build|pull|up)|(?:mvn|cargo|gradle) [a-z]|(?<=\$ )make\b)/g;
  for (const { index } of text.matchAll(opening)) {
    const end = breaks.find((start) => start > index) ?? text.length;
    yield { text: text.slice(index, end).replace(/["'”*.,]+\s*$|["”*].*/g, ""), offset: index };
  }
}

/** `plot.py` in backticks or in a file tree names a file; it does not say to run it. */
function isOnlyAName(words: readonly string[], { script }: Invocation, { kind }: Passage): boolean {
  if (script === undefined || words[0] !== script) {
    return kind !== "code" && words.length === 1 && !/^(?:make|pytest|snakemake|tox)$|\(/.test(words[0]!);
  }
  if (/^\.{1,2}[/\\]/.test(script)) {
    return script.endsWith("/") || (kind !== "code" && words.length === 1 && !/\.sh$/.test(script));
  }
  return !words.slice(1).some((word) => /^--?[a-z]/i.test(word));
}

function enter(tree: Tree, written: string, current: string, doc: Entry): string {
  const known = [current, doc.folder, ""].map((base) => joinPath(base, written)).find((path) => tree.has(path));
  if (known !== undefined) return known;
  // What precedes a known folder is the name of the clone, or a placeholder for it.
  const steps = joinPath(written).split("/");
  return steps.map((_, index) => steps.slice(index).join("/")).find((path) => tree.folders.has(path)) ?? "";
}

/** Folders that the prose near a command, or an instruction before it, sends the reader to. */
function foldersNamedFor(passage: Passage, mentions: readonly Mention[]): string[] {
  return mentions.flatMap((mention) => {
    const isNear = mention.passage === passage || mention.passage === passage.lead ||
      (mention.passage.kind === "heading" && passage.section.includes(mention.passage.text));
    const instructs = mention.line! <= passage.line && SETS_FOLDER.test(mention.sentence) &&
      (mention.passage.section === passage.section ||
        /\b(?:cd|navigate|working|run|commands?)\b/i.test(mention.sentence));
    if (!isNear && !instructs) return [];
    return mention.folder !== undefined
      ? [mention.folder]
      : isNear && mention.written.includes("/")
      ? mention.files.map((file) => file.folder)
      : [];
  });
}

function locateFrom(tree: Tree, script: string, folders: readonly string[]): Location {
  for (const folder of folders) {
    const entry = tree.at(joinPath(folder, script));
    if (entry) return { match: "exact", files: [entry] };
  }
  const loose = locate(tree, script, folders[0]!);
  const isLiteral = !script.includes("*") && !isAbsolute(script) && baseName(script) !== "";
  if (!isLiteral) return loose.match === "elsewhere" ? { ...loose, match: "exact" } : loose;
  return loose.match === "exact" ? { ...loose, match: "elsewhere" } : loose;
}

/** Sentences such as "Open analysis.Rmd and knit", and files listed under "Run these in order". */
export function toldToRun(mentions: readonly Mention[]): Mention[] {
  return mentions.filter(({ files, sentence, passage, entry }) => {
    if (!files.some((file) => file.role === "code" && file !== entry)) return false;
    if (passage.kind !== "code" && TELLS_TO_RUN.test(sentence.replace(/\S*[\w-]\.\w+/g, "FILE"))) return true;
    const { lead } = passage;
    return (passage.kind !== "prose" || LIST_ITEM.test(passage.text)) && lead !== undefined &&
      /\b(?:run|execute[d]?|knit)\b.{0,120}(?:\b(?:order|following|below|sequen\w+)\b|:\W*$)/i.test(lead.text);
  });
}
