import type { Place } from "../tree.ts";

/** Where a package comes from. `system` covers apt and the like, and `any` a name that prose gives without saying. */
export type Ecosystem =
  | "Python"
  | "R"
  | "Stata"
  | "MATLAB"
  | "Julia"
  | "Java"
  | "JavaScript"
  | "C/C++"
  | "Rust"
  | "system";

/** A dependency that a manifest, recipe, script or document names. */
export interface Declaration extends Place {
  name: string;
  ecosystem: Ecosystem;
  /** Has an exact version, commit or date. */
  exact: boolean;
  /** Comes from a lockfile, which fixes the versions of its whole ecosystem. */
  locked?: boolean;
  /** The call that installs it by name, such as `install.packages`, or `a list` if that is not sure. */
  by?: string;
}

/** Registries treat `Foo_bar`, `foo.bar` and `foo-bar` as one name, and people do too. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

const LONGEST_REQUIREMENT = 500;

/** Reads `numpy==1.26`, conda's `numpy=1.26=py311`, or a repository address. Options and local paths give nothing. */
export function parseRequirement(line: string): { name: string; exact: boolean } | undefined {
  const text = line.slice(0, LONGEST_REQUIREMENT).replace(/(?:^|\s)#.*/, "").replace(/^\s*(?:-e\s+)?(?:[\w-]+::)?/, "")
    .trim();
  if (/^-(?!-editable)/.test(text)) return undefined;
  const address = /(?:git\+|https?:\/\/)\S+/.exec(text)?.[0];
  if (address) {
    const file = address.replace(/#.*|(?<=\.git)@.*/, "").split("/").at(-1)!;
    const name = /egg=([\w.-]+)/.exec(address)?.[1] ?? /^([\w.-]+)\s*@/.exec(text)?.[1] ??
      file.replace(/@.*|\.git.*|-\d.*/, "");
    return { name, exact: /@(?:[\da-f]{7,40}|v?\d[\w.]*)(?:#|$)|-\d+\.\d[^/]*$/.test(address) };
  }
  const [, name, version = ""] = /^([A-Za-z_][\w.+-]*)(?:\[[^\]]*\])?([=<>~!(@\s][^;]*)?(?:;|$)/.exec(text) ?? [];
  return name ? { name, exact: /^\(?(?:={1,3}|@)?\s*v?\d[^,*<>]*$/.test(version.trim()) } : undefined;
}
