/** A batch is known by its output folder, so the same command resumes it and one command purges it. */

import { join } from "node:path";
import { cacheFolder } from "../../core/system/cache-folder.ts";
import { sha256Hex } from "../../core/system/hash.ts";

/** The `kind` of a batch's bundle, whose label is the output folder and whose one entry is a `BatchReport`. */
export const BATCH = "batch";
export const BATCH_ENTRY = "batch.json";
/** The subfolder of the output that holds a report for each submission. */
export const REPORTS = "reports";

/** What the store lists a submission's checks under, in every round. */
export function labelOf(output: string, id: string): string {
  return `${output.replace(/[#%]/g, encodeURIComponent)}#${id}`;
}

/** The inverse of `labelOf`. */
export function partsOfLabel(label: string): { output: string; id: string } | undefined {
  const [, output, id] = /^([^#]+)#(.+)$/s.exec(label) ?? [];
  return id === undefined || output!.includes("://")
    ? undefined
    : { output: output!.replace(/%2[35]/g, decodeURIComponent), id };
}

/** Its own, so that purging it touches no other download. */
export function downloadsOf(output: string): string {
  return join(cacheFolder("batches"), keyOf(output));
}

export function keyOf(output: string): string {
  return sha256Hex(output).slice(0, 16);
}

/** From the output folder. */
export function reportPathOf(id: string, ending: "html" | "json" | "run.html"): string {
  return `${REPORTS}/${fileNameOf(id)}.${ending}`;
}

/** A name that is safe on every system, and that no other id has in any letter case. */
export function fileNameOf(id: string): string {
  const isPlain = /^[a-z\d][a-z\d_-]{0,79}$/.test(id) && !/^(?:con|prn|aux|nul|com\d|lpt\d)$/.test(id);
  return isPlain ? id : `${id.replace(/[^\w-]+/g, "-").replace(/^-/, "").slice(0, 70)}_${sha256Hex(id).slice(0, 8)}`;
}
