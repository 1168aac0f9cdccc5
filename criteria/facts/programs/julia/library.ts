import { baseName, extensionOf } from "../../../../core/package/names.ts";
import { folderOf, isAbsolute, UNKNOWN as ANY } from "../../paths.ts";
import { Call, type LibraryFunction } from "../call.ts";
import { effectTable, openFile } from "../effects.ts";
import { Handle } from "../files.ts";
import { printf } from "../formats.ts";
import { Closure } from "../functions.ts";
import { forEach } from "../loops.ts";
import { absolutePath } from "../scripts.ts";
import {
  isExact,
  itemsOf,
  joinText,
  List,
  mergeAll,
  PLATFORM,
  Table,
  textOf,
  Thing,
  UNKNOWN,
  type Value,
} from "../values.ts";

/** What Julia's libraries do to files. */
export const JULIA_EFFECTS = effectTable(`
  read 0: CSV.read CSV.File CSV.Rows readdlm readcsv readtable XLSX.readxlsx XLSX.readtable XLSX.readdata readxl matread
    h5read npzread JSON.parsefile TOML.parsefile YAML.load_file Arrow.Table load_object wload @load BSON.load JLD.load
    JLD2.load FileIO.load ncread NetCDF.open readstat read_parquet cp mv
  write 0: CSV.write writedlm writecsv writetable XLSX.writetable matwrite h5write npzwrite Arrow.write save_object jldsave
    @save bson touch PDF PNG SVG
  create 0: JLD.save JLD2.save FileIO.save wsave safesave tagsave
  create 1: cp mv
  folder 0: mkdir mkpath
  download 1 =: download Downloads.download HTTP.download
  download - =: HTTP.get
`);

/** Calls the function that a `do` block puts first, with what the rest of the call gives. */
function withBlock(body: LibraryFunction): LibraryFunction {
  return (call) => {
    const [first, ...values] = call.values;
    if (!(first instanceof Closure)) return body(call);
    return first.call(new Call(call.run, call.line, { values: [body(call.with({ values }))] }));
  };
}

/** These take a stream or an object as often as a path. */
function ifPath(act: (call: Call, path: string) => void): LibraryFunction {
  return (call) => {
    const path = call.values.slice(0, call.name === "savefig" ? 2 : 1).find((value) => typeof value === "string");
    if (path !== undefined && (call.name !== "write" || call.values.length > 1)) act(call, path);
    return UNKNOWN;
  };
}

export function joinpath(values: readonly Value[]): string {
  const parts = values.map(textOf).filter(Boolean);
  return joinText(parts.slice(Math.max(0, parts.findLastIndex(isAbsolute))), "/").replace(/(?<=.)\/{2,}/g, "/");
}

export const JULIA_FUNCTIONS: Record<string, LibraryFunction> = {
  "joinpath normpath": ({ values, open }) => joinpath(open ? [...values, UNKNOWN] : values),
  "abspath realpath": ({ run, values }) => absolutePath(joinpath(values), run.machine.folder),
  "dirname": (call) =>
    call.text(0).endsWith(ANY) ? ANY : folderOf(call.text(0)) || (call.text(0).startsWith(ANY) ? ANY : ""),
  "basename": (call) => baseName(call.text(0)),
  "pwd": ({ run }) => run.machine.folder,
  "homedir": () => "~",
  "tempname tempdir mktempdir": () => `/tmp/${ANY}`,
  "string String Symbol expanduser": ({ values, named }) => named.size > 0 ? ANY : joinText(values.map(textOf)),
  "@sprintf": (call) => printf(call.text(0), call.values.slice(1), textOf),
  "NamedTuple": ({ named }) => Table.of(named, true),
  "Dict": ({ values }) => {
    const pairs = values.map((pair) => itemsOf(pair).known);
    return pairs.every(([key, value]) => isExact(key) && value !== undefined)
      ? Table.of(pairs as [string, Value][])
      : UNKNOWN;
  },
  "Sys.iswindows Sys.isapple Sys.islinux Sys.isunix gethostname": () => PLATFORM,
  "isfile isdir ispath": (call) => call.run.files.exists(joinpath(call.values), call.line),
  "readdir": (call) => {
    const folder = textOf(call.get(0) ?? ".");
    if (folder !== ".") call.run.files.read(folder, call.line, "listing");
    return List.of(call.named.get("join") === true ? joinpath([folder, ANY]) : ANY);
  },
  "open jldopen h5open matopen NCDataset": withBlock((call) =>
    call.named.size > 0 ? new Handle() : openFile(call, call.value(0), call.get(1))
  ),
  "read readlines eachline deserialize load": ifPath(({ run, line }, path) =>
    run.files.read(path, line, extensionOf(path) === "jl" ? "code" : "data")
  ),
  // FileIO makes the folders above what it saves.
  "write serialize save savefig": ifPath(({ run, line, name }, path) => run.files.write(path, line, name === "save")),
  "cd": (call) => {
    const { run, line, values: [first, second] } = call;
    const before = run.machine.folder;
    run.files.changeFolder(first instanceof Closure ? second : first ?? "~", line);
    if (!(first instanceof Closure)) return null;
    const result = first.call(new Call(run, line));
    run.files.changeFolder(before, line);
    return result;
  },
  "run": (call) => (call.run.files.spawn(call.text(0), call.line), UNKNOWN),
  "map foreach pmap": (call) => {
    const [target = UNKNOWN, items, ...others] = call.values;
    const results: Value[] = [];
    const each = items instanceof Thing ? items.items() : new List([items ?? UNKNOWN]).items();
    forEach(call.run, each, (item) => {
      const values = [item, ...others.map((other) => other instanceof List ? other.items().any : other)];
      results.push(call.run.apply(target, new Call(call.run, call.line, { values, named: call.named })));
    });
    return List.of(mergeAll(results));
  },
  "push! append!": (
    { run, values: [list, ...added], name },
  ) => (list instanceof List && list.shuffle(run, ...name === "push!" ? added : [UNKNOWN]), UNKNOWN),
  "error throw": ({ run, line }) => (run.fail(line), UNKNOWN),
  "exit": ({ run }) => (run.flow ??= { how: "exit", value: null }, null),
};
