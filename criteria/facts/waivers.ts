import { messageOf } from "../../core/system/errors.ts";
import { mask } from "../../core/sensitive/masking.ts";
import type { Warning } from "../../core/package/types.ts";
import { type Excuse, REASON_LENGTH, type WaivedPath } from "../../core/model/plan.ts";
import { joinPath } from "./paths.ts";
import type { Tree } from "./tree.ts";
import { shorten } from "./words.ts";

const NAME = /^\.?reprojury-waivers\.ya?ml$/i;
const MAX_WAIVERS = 100;

/** What the authors ask to be excused from. */
export interface Waivers {
  criteria: Excuse[];
  paths: WaivedPath[];
  warnings: Warning[];
}

/** The authors' own file at the root, with a line `criterion: reason` or `path/: reason` for each. A fault in it is only a warning. */
export async function waiversIn(tree: Tree): Promise<Waivers> {
  const waivers: Waivers = { criteria: [], paths: [], warnings: [] };
  const entry = tree.settings(NAME).find(({ folder }) => folder === "");
  if (!entry) return waivers;
  const file = entry.file.path;
  const warn = (fault: string): void =>
    void waivers.warnings.push({ code: "bad-waiver", path: file, message: mask(`${file} ${fault}`) });
  const lines = await linesIn(tree.content(entry));
  if (typeof lines === "string") {
    warn(`was not used, as ${lines}. Write one line "criterion: reason" for each waiver.`);
    return waivers;
  }
  if (lines.length > MAX_WAIVERS) warn(`has more than ${MAX_WAIVERS} waivers, and the rest were not used.`);
  for (const [name, given] of lines.slice(0, MAX_WAIVERS)) {
    const reason = typeof given === "string" ? shorten(mask(given).replace(/\s+/g, " ").trim(), REASON_LENGTH) : "";
    const path = joinPath(name.normalize());
    if (!reason) warn(`gives no reason for ${shorten(name)}, so it is not waived.`);
    else if (!/[/\\]/.test(name)) waivers.criteria.push({ criterion: shorten(mask(name).toLowerCase()), reason });
    else if (path !== "" && tree.has(path)) waivers.paths.push({ path, reason });
    else warn(`waives ${shorten(name)}, which is no folder or file inside the package. Give its path from the root.`);
  }
  return waivers;
}

/** Or else why there are none. */
async function linesIn(yaml: string): Promise<[name: string, reason: unknown][] | string> {
  if (/^\s*$/.test(yaml.replace(/#.*/g, ""))) return [];
  try {
    const fields = (await import("js-yaml")).load(yaml.replaceAll("\u00A0", " "));
    return typeof fields === "object" && fields !== null && !Array.isArray(fields)
      ? Object.entries(fields)
      : "it has no names with reasons";
  } catch (error) {
    return `it is not valid YAML (${shorten(messageOf(error).split("\n")[0]!)})`;
  }
}
