import type { Call, Source } from "./source.ts";
import { argumentsOf, stringValue } from "./values.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { fitsPattern, isAddress } from "../paths.ts";
import type { Place } from "../tree.ts";
import { anyOf } from "../words.ts";
import { isSpecific } from "../locate.ts";

/** A place where code reads or writes a file, or fetches from the network. */
export interface Access extends Place {
  kind: "read" | "write" | "fetch";
  /** With `*` for the parts that reading the code cannot tell. */
  path: string;
}

const READS = anyOf(
  /(?:^|[.:])(?:read(?:[._]\w+|RDS|Lines|table|matrix|dlm|cell|_to_string)?|fread|vroom|import(?:data)?|st_read|rast(?:er)?)$/,
  /(?:^|[.:])(?:load(?:txt|mat|_workbook)?|genfromtxt|(?:xls|csv|dlm|nc|h5|im)read|open_(?:mf)?dataset|nc_open|ExcelFile)$/,
  /^(?:CSV\.File|File(?:Reader|InputStream)|(?:fs\.)?readFileSync|Files\.read\w+|File::open|(?:std::)?ifstream)$/,
);
const WRITES = anyOf(
  /(?:^|[.:])(?:write(?:[._]\w+|RDS|Lines|table|matrix|dlm|cell|FileSync)?|fwrite|export(?:graphics|_fig)?|st_write)$/,
  /(?:^|\.)to_(?:csv|excel|json|parquet|pickle|latex|stata|feather|hdf|netcdf|html|file)$/,
  /(?:^|[.:])(?:save(?:RDS|fig|txt|mat|as|z|z_compressed|_\w+|\.image|Workbook)?|ggsave|gtsave|dump|(?:xls|csv|dlm|im)write|ExcelWriter)$/,
  /^(?:pdf|png|jpeg|tiff|svg|cairo_pdf|sink|File(?:Writer|OutputStream)|PrintWriter|File::create|(?:std::)?ofstream)$/,
);
const FETCHES = anyOf(
  /^(?:requests\.(?:get|post|Session)|urllib\S*\.url(?:retrieve|open)|wget\.download|gdown\.\w+|download\.file|(?:httr::)?GET)$/,
  /(?:^|[.:])(?:load_dataset|hf_hub_download|snapshot_download|download\w*|fetch_\w+|web(?:read|save)|clone_from)$/,
  /datasets\.[A-Za-z]\w+(?:\.load_data)?$|^tfds\.load$|^(?:fredr|WDI|get_acs|getSymbols|get_dataframe_by_\w+)$/,
);

export function accessesOf(source: Source): Access[] {
  // In these, `open` or `import` brings a module into scope.
  if (/^(?:Agda|Lean|OCaml|Coq|Isabelle|Kotlin|Scala|Swift|Go|Haskell)$/.test(source.language)) return [];
  const found = source.calls.flatMap((call) => accessByCall(source, call) ?? []);
  return found.map((access) => isAddress(access.path) ? { ...access, kind: "fetch" } : access);
}

/** Whether two paths with unknown parts may be one file, judging by their names. */
export function maySameFile(a: string, b: string): boolean {
  const [first, second] = [baseName(a).toLowerCase(), baseName(b).toLowerCase()];
  return (fitsPattern(second, first) && isSpecific(first)) || (fitsPattern(first, second) && isSpecific(second));
}

function accessByCall(source: Source, call: Call): Access | undefined {
  const at = { entry: source.entry, line: call.line };
  if (FETCHES.test(call.name) && !/download\s*=\s*False/.test(call.text)) {
    return { ...at, kind: "fetch", path: call.name };
  }
  const opens = /^(?:f?open|(?:io|gzip|codecs|bz2)\.open|h5py\.File|(?:netCDF4\.)?Dataset|sqlite3\.connect)$/.test(
    call.name,
  );
  if (!opens && !READS.test(call.name) && !WRITES.test(call.name)) return undefined;
  const given = argumentsOf(call);
  const writes = opens ? given.slice(1).some(({ text }) => /^["'][wax][bt+]*["']$/.test(text)) : WRITES.test(call.name);
  // `json.load(open(path))` is counted at its `open`, and `file.write(text)` names no file.
  if (
    /^(?:json|pickle|yaml|pkl)\./.test(call.name) ||
    (/\.(?:write|read)$/.test(call.name) && !call.name.startsWith("CSV."))
  ) return undefined;
  const candidates = given.filter(({ name }) => !name || /file|path|fname|^(?:io|con|dsn|x|input)$/i.test(name)).slice(
    0,
    writes ? 3 : 1,
  );
  const values = candidates.map(({ text }) => stringValue(source, text, call.line));
  let path = values.find((value) => extensionOf(value) !== "") ?? values[0] ?? "*";
  if (source.language === "MATLAB" && /^(?:load|save)$/.test(call.name) && !/\.\w+$|\*$/.test(path)) path += ".mat";
  return { ...at, kind: writes ? "write" : "read", path };
}
