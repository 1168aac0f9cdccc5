import { denoPermissionFlags, type Grants } from "./grants.ts";

/** A `deno run` command line, taken apart so that its permissions can be replaced. */
export interface DenoRun {
  options: string[];
  /** The permission flags that were taken out. */
  dropped: string[];
  script: string;
  scriptArguments: string[];
}

const TAKES_NEXT_WORD =
  /^(?:-[cL]|--(?:config|log-level|import-map|ext|cert|location|seed|preload|import|require|conditions|min-dep-age|node-modules-linker|inspect-publish-uid))$/;
const PERMISSION = /^--(?:allow-(?!scripts)|permission-set|no-prompt$|cached-only$)/;
const SHORT_PERMISSIONS = /[ARWNESIP]/g;

/** Undefined for another subcommand, such as `deno task`, which takes no permissions. */
export function parseDenoRun(words: readonly string[]): DenoRun | undefined {
  const options: string[] = [];
  const dropped: string[] = [];
  let isRun = false;
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    if (word === "run" && !isRun) isRun = true;
    else if (!word.startsWith("-")) {
      // `deno agent.ts` is short for `deno run agent.ts`.
      if (!isRun && !/[./]/.test(word)) return undefined;
      return { options, dropped, script: word, scriptArguments: words.slice(index + 1) };
    } else if (PERMISSION.test(word)) dropped.push(word);
    else if (/^-[qr]*[ARWNESIP]/.test(word)) {
      dropped.push(word);
      const others = word.split("=")[0]!.replace(SHORT_PERMISSIONS, "");
      if (others !== "-") options.push(others);
    } else {
      options.push(word);
      const next = words[index + 1];
      const hasValue = TAKES_NEXT_WORD.test(word) || (word === "--lock" && /\.(?:lock|json)$/.test(next ?? ""));
      if (hasValue && next !== undefined) options.push(words[++index]!);
    }
  }
}

/** In `net` and `env`, `*` grants everything. */
export function denoRunArguments(run: DenoRun, grants: Grants): string[] {
  const unlimited = (["net", "env"] as const).filter((kind) => grants[kind].includes("*"));
  const listed = { ...grants, ...Object.fromEntries(unlimited.map((kind) => [kind, []])) };
  return [
    "run",
    ...denoPermissionFlags(listed),
    ...unlimited.map((kind) => `--allow-${kind}`),
    // The host's name, load and the like, which any other program can read too.
    "--allow-sys",
    // Deno fetches imports from its own list of hosts, whatever the net grant says.
    ...unlimited.includes("net") ? [] : ["--cached-only"],
    ...run.options,
    run.script,
    ...run.scriptArguments,
  ];
}
