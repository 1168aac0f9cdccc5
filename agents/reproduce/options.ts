import { resolve } from "node:path";
import type { ReproduceOptions } from "../../core/model/reproduce-options.ts";
import { parseEndpoint } from "../../core/sandbox/network/hosts.ts";
import { entriesOf, infoOf } from "../../core/sandbox/paths.ts";
import { liesWithin } from "../../core/store/location.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Located } from "../check/locate.ts";
import type { ReproduceRequest } from "./request.ts";

/** Throws `InputError` now for what would otherwise fail after hours of work. */
export function checkRunOptions(request: ReproduceOptions): void {
  const odd = request.allowNet?.find((host) => !parseEndpoint(host));
  if (odd !== undefined) {
    throw new InputError(`--allow-net takes a host, such as example.org or example.org:8080, and not "${odd}".`);
  }
  for (const name of ["timeoutSeconds", "maxMemoryBytes", "maxDiskBytes", "maxProcesses"] as const) {
    const value = request[name];
    if (value !== undefined && !(Number.isFinite(value) && value > 0)) {
      throw new InputError(`${name} must be a number above 0.`);
    }
  }
}

export function checkOptions(request: ReproduceRequest, source: Located): void {
  checkRunOptions(request);
  if (!request.keepOutputs) return;
  const folder = resolve(request.from ?? "", request.keepOutputs);
  if (infoOf(folder)?.isFile || entriesOf(folder).length > 0 || (source.path && liesWithin(folder, source.path))) {
    throw new InputError(`Give --keep-outputs a new or empty folder outside the package, which ${folder} is not.`);
  }
}
