import { dirname, resolve, sep } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { GRANT_KINDS, grantOnly, type Grants } from "../../core/sandbox/grants.ts";
import type { Surroundings } from "../../core/sandbox/installation.ts";
import { findProgram, infoOf, isWithin, traceLinks } from "../../core/sandbox/paths.ts";
import { fields, list, parseWith, text } from "../../core/schema/fields.ts";
import { readJsonFile } from "../../core/schema/json-file.ts";
import { withoutNulls } from "../../core/schema/json.ts";

const entries = (description: string) => list(text(4096), 256).default([]).describe(description);

export const GRANTS_FILE = fields({
  read: entries("Files and folders to read, relative to this file."),
  write: entries("Files and folders to read and write."),
  run: entries("Programs to start."),
  net: entries("Hosts to reach: host, host:port or *."),
  env: entries("Variables to pass on: NAME, PREFIX_* or *."),
});

const MAX_GRANTS_BYTES = 1024 * 1024;
const HOST = /^(?:\*|(?:(?:\*\.)?\w[\w-]*(?:\.[\w-]+)*|\[[\da-f:.]+\])(?::(\d{1,5}))?)$/i;
const VARIABLE = /^(?:\*|[A-Za-z_][\w()]*\*?)$/;

/** The grants in `--allow-…` flags, each of which may be a list with commas. */
export function grantsFromFlags(flags: Partial<Grants>, base: Surroundings): Grants {
  const grants = grantOnly({});
  for (const kind of GRANT_KINDS) {
    for (const flag of flags[kind] ?? []) {
      const values = infoOf(resolve(base.folder, flag)) ? [flag] : flag.split(",");
      grants[kind].push(...values.map((value) => checked(kind, value, `--allow-${kind}`, base)));
    }
  }
  return grants;
}

/** Paths in the file are relative to the file. */
export function grantsFromFile(path: string, base: Surroundings): Grants {
  const beside = { ...base, folder: dirname(path) };
  return readJsonFile(traceLinks(path).real, MAX_GRANTS_BYTES, (value) => {
    const grants = parseWith(GRANTS_FILE, withoutNulls(value));
    for (const kind of GRANT_KINDS) {
      grants[kind] = grants[kind].map((entry, index) => checked(kind, entry, `${kind}[${index}]`, beside));
    }
    return grants;
  });
}

export function mergeGrants(...all: Partial<Grants>[]): Grants {
  const grants = grantOnly({});
  for (const kind of GRANT_KINDS) grants[kind] = [...new Set(all.flatMap((some) => some[kind] ?? []))].sort();
  return grants;
}

function checked(kind: keyof Grants, value: string, name: string, { folder, home, searchPath }: Surroundings): string {
  if (value === "") throw new InputError(`${name} has an empty entry. Remove it`);
  if (kind === "net") {
    const host = HOST.exec(value);
    if (host && Number(host[1] ?? 1) <= 65_535) return value;
    throw new InputError(`${name} takes a host, host:port or *, not "${value}"`);
  }
  if (kind === "env") {
    if (VARIABLE.test(value)) return value;
    // Only the name is repeated: what follows an equals sign is likely a secret.
    const given = value.replace(/=.*/s, "=…");
    throw new InputError(`${name} takes a variable's name or PREFIX_*, not "${given}". Set its value in your shell`);
  }
  const expanded = home ? value.replace(/^~(?=$|[\\/])/, () => home) : value;
  const path = resolve(folder, expanded);
  if (kind === "run") {
    const program = findProgram(expanded, folder, searchPath);
    if (program) return expanded.includes("/") || expanded.includes(sep) ? program : value;
    throw new InputError(`${name} names "${value}", which is not an executable file or on the PATH`);
  }
  if (!infoOf(path)) throw new InputError(`${name} names ${path}, which does not exist. Create it first`);
  const { real } = traceLinks(path);
  if (dirname(real) !== real && !isWithin(real, "/proc")) return path;
  throw new InputError(`${name} names ${path}, which would undo the sandbox. Name less, or use --no-sandbox`);
}
