import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Where Deno keeps libraries and compiled code, by the rule in its manual. */
function denoCache(): string | undefined {
  const { get } = Deno.env;
  const under = (name: string, path: string): string | undefined => get(name) && join(get(name)!, path);
  const usual = Deno.build.os === "windows"
    ? under("LOCALAPPDATA", "deno")
    : under("HOME", Deno.build.os === "darwin" ? "Library/Caches/deno" : ".cache/deno");
  return get("DENO_DIR") || under("XDG_CACHE_HOME", "deno") || usual;
}

/**
 * A cache for a process with V8 flags of its own. Deno keeps one compiled copy of each module, which V8 refuses under
 * other flags, so in one cache the supervisor and its reader would undo each other's work on every run. It lies inside
 * Deno's own, and shares its libraries. Undefined if it cannot be made, as in a read-only home.
 */
export function separateDenoCache(): string | undefined {
  try {
    const shared = Deno.realPathSync(denoCache()!);
    const [own, libraries] = [join(shared, "reprojury"), Deno.realPathSync(join(shared, "npm"))];
    // A program that uses us as a library may get its libraries elsewhere.
    if (!fileURLToPath(import.meta.resolve("commander")).startsWith(libraries)) return undefined;
    try {
      Deno.mkdirSync(own, { recursive: true });
      Deno.symlinkSync(libraries, join(own, "npm"), { type: "junction" });
    } catch {
      // It may be there already.
    }
    // A cache that was copied from elsewhere has a link that leads astray.
    return Deno.realPathSync(join(own, "npm")) === libraries ? own : undefined;
  } catch {
    return undefined;
  }
}
