import { join } from "node:path";
import { PAPER_LIMITS } from "../../core/paper/limits.ts";
import { paperFormOf } from "../../core/paper/source.ts";
import { layOut, layOutFile, type Places } from "../loading/lay-out.ts";
import type { ListedPaper } from "./sets.ts";

/** The absolute path of the paper's file, which is taken out of its commit if need be. */
export async function locatePaper({ path, commit }: ListedPaper, places: Places): Promise<string> {
  if (!commit) return path;
  const form = paperFormOf(path);
  // Only these stand alone. The others may include files beside them.
  if (form === "pdf" || form === "word") return await layOutFile(commit, path, PAPER_LIMITS.fileBytes, places);
  return join(await layOut(commit, places), path);
}
