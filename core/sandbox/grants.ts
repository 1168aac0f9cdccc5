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

/** The flags that make Deno enforce `grants`. */
export function denoPermissionFlags(grants: Grants): string[] {
  const flags = ["--no-prompt"];
  for (const kind of ["read", "write", "run", "net", "env"] as const) {
    // Deno splits the list at commas, and reads a doubled one as part of a name.
    const values = grants[kind].map((value) => value.replaceAll(",", ",,"));
    if (values.length > 0) flags.push(`--allow-${kind}=${values.join(",")}`);
  }
  return flags;
}
