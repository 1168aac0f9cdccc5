import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { isReadme } from "../../core/package/names.ts";
import { isAnalysisNotebook } from "../../core/paper/notebooks.ts";
import { paperFormOf } from "../../core/paper/source.ts";
import { isSourceAddress } from "../../core/sources/address.ts";

/** What a user named. A file wins over an address that is spelled the same. */
export type Located = { path: string; isPaper: boolean; address?: undefined } | {
  address: string;
  path?: undefined;
  isPaper?: undefined;
};

export function locate(named: string, from: string = Deno.cwd()): Located {
  if (named === "") {
    throw new InputError("The source is empty. Give a folder, an archive, a paper or an address; `.` is this folder.");
  }
  const path = resolve(from, named);
  // An address that climbs, as `host.org/../../home` does, must not turn into a path on this machine.
  if (isSourceAddress(named) && (named.split(/[\\/]/).includes("..") || !existsSync(path))) return { address: named };
  return {
    path,
    isPaper: paperFormOf(path) !== undefined && !isReadme(basename(path)) &&
      !statSync(path, { throwIfNoEntry: false })?.isDirectory() && !isAnalysisNotebook(path),
  };
}
