import { UNKNOWN as ANY } from "../../paths.ts";
import type { Tree } from "../../tree.ts";
import type { Call, LibraryFunction } from "../call.ts";
import { applyEffects, openFile } from "../effects.ts";
import { Handle } from "../files.ts";
import { absolutePath } from "../scripts.ts";
import { readSettings, type SettingsFormat } from "../settings.ts";
import { joinText, List, UNKNOWN, type Value } from "../values.ts";
import { R_EFFECTS, TAKES_OBJECTS } from "./effects.ts";
import { asText, elementsOf, itemwise, shapeOf, someOf } from "./vectors.ts";

/** R's functions of files that a row of `R_EFFECTS` does not describe. */
export function pathFunctions(tree: Tree): Record<string, LibraryFunction> {
  const settings = (format: SettingsFormat): LibraryFunction => ({ run, line, values, named }) => {
    const path = named.get("file") ?? named.get("path") ?? values[0];
    // JSON is as often given as text.
    if (format === "json" && (typeof path !== "string" || !/\.\w+$/.test(path) || /^\s*[[{]/.test(path))) {
      return UNKNOWN;
    }
    return readSettings(run, tree, run.files.read(path, line), format, true);
  };
  return {
    "getwd path_wd": ({ run }) => run.machine.folder,
    "normalizePath path_abs path_real file_path_as_absolute": (call) =>
      itemwise(call.run, [call.value(0, "path")], ([item]) => absolutePath(asText(item), call.run.machine.folder)),
    "file.exists dir.exists file_exists dir_exists": (call) =>
      call.value(0) instanceof List
        ? (elementsOf(call.value(0)).known.forEach((path) => call.run.files.exists(path, call.line)), UNKNOWN)
        : call.run.files.exists(call.value(0, "path", "paths"), call.line),
    "list.files dir list.dirs dir_ls": listFiles,
    "Sys.glob": (call) => (call.run.files.read(call.value(0), call.line, "listing"), someOf(call.text(0))),
    "file gzfile bzfile xzfile url gzcon": (call) => {
      const [path, mode] = [call.get(0, "description") ?? "", call.get(1, "open")];
      if (/^(?:stdin|clipboard|)$/.test(asText(path))) return new Handle();
      // Without a mode, it is opened by whatever uses it.
      return mode === undefined || mode === "" ? path : openFile(call, path, mode);
    },
    "unz": (call) => (call.run.files.read(call.value(0), call.line), new Handle()),
    "stdin stdout stderr textConnection rawConnection pipe file.choose nullfile": () => new Handle(),
    "tempfile tempdir": () => `/tmp/${ANY}`,
    "ggsave": ({ run, line, values, named }) => {
      const name = asText(named.get("filename") ?? named.get("file") ?? values[0] ?? UNKNOWN);
      const path = named.get("path") ?? null;
      run.files.write(
        path === null ? name : joinText([asText(path), name], "/"),
        line,
        named.get("create.dir") === true,
      );
      return UNKNOWN;
    },
    "fread": (call) => {
      const input = call.get(0, "input", "file");
      // It takes a shell command, or the data itself, in place of a path.
      if (!/\n|\||^(?:z?cat|gunzip|gzip|unzip|grep|awk|curl|cut|head|sed) /.test(asText(input))) {
        call.run.files.read(input, call.line);
      }
      return UNKNOWN;
    },
    [[...TAKES_OBJECTS].join(" ")]: (call) => {
      const { any } = elementsOf(call.value(0, "x"));
      if (typeof any === "string" && /\.\w+$/.test(any)) applyEffects(R_EFFECTS.get(call.name)!, call);
      return UNKNOWN;
    },
    "modelsummary msummary datasummary print": (call) => {
      const path = call.get(-1, "output", "file", "target");
      if (asText(path).includes(".")) call.run.files.write(path, call.line);
      return UNKNOWN;
    },
    "stan stan_model stanc cmdstan_model jags.model": (call) => {
      const path = call.get(0, "file", "stan_file");
      if (!call.named.has("model_code") && !call.named.has("fit")) call.run.files.read(path, call.line, "code");
      return UNKNOWN;
    },
    "read_yaml yaml.load_file": settings("yaml"),
    "fromJSON read_json": settings("json"),
    "system shell": (call) => (call.run.files.spawn(call.text(0, "command"), call.line), UNKNOWN),
    "system2": (call) => {
      const { known, isWhole } = elementsOf(call.get(1, "args"));
      call.run.files.spawn([call.text(0, "command"), ...known.map(asText), isWhole ? "" : ANY].join(" "), call.line);
      return UNKNOWN;
    },
  };
}

/** Any file of the folder, that fits the pattern. */
function listFiles(call: Call): Value {
  const folder = asText(call.get(0, "path") ?? ".").replace(/\/$/, "");
  const pattern = call.get(call.named.has("path") ? 0 : 1, "pattern", "regexp");
  const name = typeof pattern === "string" && !call.named.has("ignore.case") ? shapeOf(pattern) : ANY;
  if (folder !== ".") call.run.files.read(folder, call.line, "listing");
  const isFull = call.name === "dir_ls" || call.name === "list.dirs" || call.get(3, "full.names", "full") === true;
  return someOf(isFull ? joinText([folder, name], "/") : name);
}
