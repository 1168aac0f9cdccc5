import { mask } from "../../core/masking.ts";
import type { Warning } from "../../core/package/types.ts";
import type { Excuse } from "../../core/plan.ts";
import type { Tree } from "./tree.ts";
import { shorten } from "./words.ts";

const NAME = /^\.?reprojury-waivers\.ya?ml$/i;
const MOST_WAIVERS = 100;
const REASON_LENGTH = 300;

/** The authors' own file at the root, with a line `criterion: reason` for each. A fault in it is only a warning. */
export async function waiversIn(tree: Tree): Promise<{ waivers: Excuse[]; warnings: Warning[] } | undefined> {
  const entry = tree.settings(NAME).find(({ folder }) => folder === "");
  if (!entry) return undefined;
  const { path } = entry.file;
  const warning = (message: string): Warning => ({ code: "bad-waiver", path, message: mask(message) });
  let fields: unknown;
  try {
    fields = (await import("js-yaml")).load(tree.content(entry));
  } catch {
    // It is reported below, with any other content that is no list of waivers.
  }
  if (typeof fields !== "object" || fields === null || Array.isArray(fields)) {
    return {
      waivers: [],
      warnings: [warning(`${path} was not used. Write one line "criterion: reason" for each waiver.`)],
    };
  }
  const lines = Object.entries(fields).slice(0, MOST_WAIVERS).map(([criterion, reason]) => ({
    criterion: shorten(mask(criterion).toLowerCase()),
    reason: typeof reason === "string" ? shorten(mask(reason).replace(/\s+/g, " ").trim(), REASON_LENGTH) : "",
  }));
  return {
    waivers: lines.filter(({ reason }) => reason),
    warnings: lines.filter(({ reason }) => !reason).map(({ criterion }) =>
      warning(`${path} gives no reason for ${criterion}, so it is not waived.`)
    ),
  };
}
