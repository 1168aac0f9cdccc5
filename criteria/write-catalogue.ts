/** Writes `catalogue.json`, so that the criteria can be known without loading a detector. */
import { canonicalJson, sha256Hex } from "../core/system/hash.ts";
import { DETECTORS } from "./detectors.ts";

export function catalogueJson(): string {
  const version = sha256Hex(canonicalJson(DETECTORS)).slice(0, 12);
  return JSON.stringify({ version, criteria: DETECTORS }, null, 2) + "\n";
}

if (import.meta.main) Deno.writeTextFileSync(new URL("./catalogue.json", import.meta.url), catalogueJson());
