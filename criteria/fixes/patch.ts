/** Turns the repairs that detectors derive into a patch. */
import { Buffer } from "node:buffer";
import { structuredPatch } from "diff";
import type { Fixes } from "../../core/model/fixes.ts";
import type { Package, PackageFile } from "../../core/package/types.ts";
import { mask, sensitiveSpans } from "../../core/sensitive/masking.ts";
import type { Repair } from "../detector.ts";
import type { Tree } from "../facts/tree.ts";

type Contents = Map<PackageFile, string>;

/** Enough for `git apply` and `patch`, and little of what the authors did not ask to see copied. */
const CONTEXT_LINES = 1;
/** Each takes a pass over its file. The rest are left to the authors. */
const MAX_TRIED = 500;
/** A notebook with its outputs is often this large. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;

export function pathOf(repair: Repair): string {
  return "entry" in repair ? repair.entry.path : repair.file;
}

/** The stored bytes of the files to repair, a character for each. It lacks any that is too large, or is not its lines. */
export async function contentsFor(repairs: readonly Repair[], tree: Tree, pkg: Package): Promise<Contents> {
  const contents: Contents = new Map();
  const wanted = new Set(
    repairs.flatMap((repair) => tree.at(pathOf(repair))?.file ?? [])
      .filter(({ form, size }) => /^(?:text|notebook)$/.test(form) && size <= MAX_FILE_BYTES),
  );
  for await (const stream of wanted.size > 0 ? pkg.streams() : []) {
    if ("reason" in stream || !stream.file || !wanted.delete(stream.file)) continue;
    const whole = await stream.whole();
    const bytes = whole && Buffer.from(whole.slice(0, whole.size));
    if (bytes?.length === stream.file.size && !bytes.includes(0)) contents.set(stream.file, bytes.toString("latin1"));
    if (wanted.size === 0) break;
  }
  return contents;
}

export function patchOf(repairs: readonly Repair[], tree: Tree, contents: Contents): Omit<Fixes, "drafts"> {
  const fixes = { patch: "", changes: [] as string[], byHand: [] as string[] };
  for (const [path, ofFile] of Map.groupBy(repairs, pathOf)) {
    const entry = tree.at(path);
    const cited = entry?.file.path ?? tree.wrapper + path;
    const isOutOfReach = cited.includes("!/") || cited.startsWith("@");
    const before = isOutOfReach ? undefined : entry ? contents.get(entry.file) : "";
    let after = before;
    for (const repair of ofFile) {
      const isSpent = fixes.changes.length + fixes.byHand.length >= MAX_TRIED;
      const next = after === undefined || isSpent ? undefined : repaired(after, repair, tree);
      if (next !== undefined && next === after) continue;
      const isDone = next !== undefined && sensitiveSpans(diffOf(cited, after, next)).length === 0;
      if (isDone) after = next;
      (isDone ? fixes.changes : fixes.byHand).push(mask(describe(cited, repair)));
    }
    if (after !== before) fixes.patch += diffOf(cited, entry ? before : undefined, after!);
  }
  return fixes;
}

function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Undefined where the line does not hold what is to be replaced. */
function repaired(content: string, repair: Repair, tree: Tree): string | undefined {
  if ("file" in repair) {
    const end = content.includes("\r\n") ? "\r\n" : "\n";
    return content + (/(?:^|\n)$/.test(content) ? "" : end) + repair.append.map((line) => asBytes(line) + end).join("");
  }
  const lines = content.split("\n");
  const at = (tree.text(repair.entry)?.origin?.(repair.line).line ?? repair.line) - 1;
  const changed = withReplacement(lines[at] ?? "", asBytes(repair.from), asBytes(repair.to));
  if (changed === undefined) return lines[at]?.includes(asBytes(repair.to)) ? content : undefined;
  return lines.with(at, changed).join("\n");
}

/** Undefined where the line does not hold `from`. */
export function withReplacement(line: string, from: string, to: string): string | undefined {
  // A string doubles its backslashes, and a notebook's JSON doubles them again.
  const written = [1, 2, 4].map((times) => from.replaceAll("\\", "\\".repeat(times))).find((form) =>
    line.includes(form)
  );
  // Not inside a longer path, which may be this very repair made once already.
  return written && line.replace(new RegExp(`(?<![\\w./-])${RegExp.escape(written)}(?![\\w-])`, "g"), () => to);
}

function diffOf(path: string, before: string | undefined, after: string): string {
  const { hunks } = structuredPatch("", "", before ?? "", after, "", "", { context: CONTEXT_LINES });
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return [
    `--- ${before === undefined ? "/dev/null" : quoted(`a/${path}`)}`,
    `+++ ${quoted(`b/${path}`)}`,
    ...hunks.flatMap((
      hunk,
    ) => [`@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`, ...hunk.lines]),
    "",
  ].join("\n");
}

/** As git quotes a name, so that no name can start a line of its own. */
function quoted(path: string): string {
  const escaped = asBytes(path).replace(
    /[^ !#-[\]-~]/g,
    (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return /^[\w./+-]+$/.test(path) ? path : `"${escaped}"`;
}

function describe(path: string, repair: Repair): string {
  return "file" in repair ? `${path}: ${repair.says}` : `${path}:${repair.line}: ${repair.from} becomes ${repair.to}`;
}
