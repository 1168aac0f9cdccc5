import { lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "./hash.ts";
import { isLitter } from "../package/names.ts";

export interface Walked {
  /** From the root, with `/`. Empty for the root itself. */
  path: string;
  /** Undefined for a name that is listed and cannot be opened, such as one that is not valid Unicode. */
  info: Stats | undefined;
}

/** Each folder before its contents, in a fixed order. No file is opened, and no link followed but the root. */
export function* walk(root: string, path = ""): Generator<Walked> {
  const info = path === "" ? statSync(root) : lstatSync(join(root, path), { throwIfNoEntry: false });
  yield { path, info };
  if (!info?.isDirectory()) return;
  for (const name of readdirSync(join(root, path)).sort(compareText)) {
    if (!isLitter(name)) yield* walk(root, path === "" ? name : `${path}/${name}`);
  }
}
