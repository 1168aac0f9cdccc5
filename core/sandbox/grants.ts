import { InputError } from "../system/errors.ts";

/** What a process may read, write, run, reach and see of the environment. What is not listed is denied. */
export interface Grants {
  read: string[];
  write: string[];
  run: string[];
  /** `host:port` */
  net: string[];
  env: string[];
}

export function grantOnly(granted: Partial<Grants>): Grants {
  return { read: [], write: [], run: [], net: [], env: [], ...granted };
}

export const GRANT_KINDS = ["read", "write", "run", "net", "env"] as const;

/** Deno splits a flag's list at every comma, and has no escape for one: `a,b` would grant `a` and `b`. */
export function fitsInFlags(grants: Grants): boolean {
  return GRANT_KINDS.every((kind) => grants[kind].every((value) => !value.includes(",")));
}

/** The flags that make Deno enforce `grants`. Throws `InputError` unless `fitsInFlags`. */
export function denoPermissionFlags(grants: Grants): string[] {
  const flags = ["--no-prompt"];
  for (const kind of GRANT_KINDS) {
    const withComma = grants[kind].find((value) => value.includes(","));
    if (withComma) throw new InputError(`Deno cannot grant ${withComma}, which has a comma in it. Rename or move it.`);
    if (grants[kind].length > 0) flags.push(`--allow-${kind}=${grants[kind].join(",")}`);
  }
  return flags;
}

/** `grants` as a permission set for a Deno config file, where any name can stand. Paths must be absolute. */
export function denoPermissionSet(grants: Grants): Partial<Grants> {
  return Object.fromEntries(GRANT_KINDS.filter((kind) => grants[kind].length > 0).map((kind) => [kind, grants[kind]]));
}
