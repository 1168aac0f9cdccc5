import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** A folder of ours in the user's cache folder, by the custom of each platform. */
export function cacheFolder(name: string, variable: (name: string) => string | undefined = Deno.env.get): string {
  const named = variable(Deno.build.os === "windows" ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
  const usual = join(homedir(), Deno.build.os === "darwin" ? "Library/Caches" : ".cache");
  return join(named && isAbsolute(named) ? named : usual, "reprojury", name);
}
