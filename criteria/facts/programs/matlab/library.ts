import { baseName, extensionOf } from "../../../../core/package/names.ts";
import { folderOf, stemOf, UNKNOWN as ANY } from "../../paths.ts";
import type { Call, LibraryFunction } from "../call.ts";
import { effectTable, openFile } from "../effects.ts";
import type { Evaluator } from "../evaluator.ts";
import { printf } from "../formats.ts";
import {
  equal,
  isExact,
  isExactText,
  itemsOf,
  joinText,
  List,
  PLATFORM,
  Table,
  textOf,
  Thing,
  UNKNOWN,
  Unknown,
  unknownFrom,
  type Value,
} from "../values.ts";
import { withField } from "../records.ts";
import { AND_BELOW } from "./search-path.ts";

/** What MATLAB's functions do to files. */
export const MATLAB_EFFECTS = effectTable(`
  read 0: csvread dlmread textread importdata readtable readmatrix readcell readtimetable readlines readstruct fileread
    imread imfinfo audioread VideoReader ncread ncinfo ncreadatt h5read h5info hdf5read niftiread load_nii
    load_untouch_nii dicomread shaperead geotiffread readgeoraster xmlread tdfread detectImportOptions parquetread
    fitsread edfread pcread unzip untar gunzip copyfile movefile
  read 0 +.xls: xlsread xlsfinfo
  read 0 +.fig: openfig hgload
  write 0: csvwrite dlmwrite xlswrite diary VideoWriter audiowrite nccreate h5create export_fig
  write 1: writetable writematrix writecell writetimetable writelines writestruct exportgraphics niftiwrite save_nii
  create 1: copyfile movefile
  download 0: websave
  download 1 =: urlwrite
  download - =: webread urlread
  download 1 =.: unzip untar gunzip
  spawn 0: system unix dos
`);

/** What a function gives to `[a, b] = f()`. */
export class Outputs extends Thing {
  constructor(readonly values: readonly Value[]) {
    super();
  }
}

/** What `dir` gives, and any one item of it. */
class Listing extends Unknown {
  constructor(private readonly pattern: string) {
    super();
  }

  override member(_run: Evaluator, name: string): Value {
    const isFolder = !baseName(this.pattern).includes(ANY) && extensionOf(this.pattern) === "";
    if (name === "folder") {
      return this.pattern.includes("**") ? ANY : isFolder ? this.pattern : folderOf(this.pattern) || ".";
    }
    return name === "name" ? isFolder ? ANY : baseName(this.pattern) : UNKNOWN;
  }

  override index(): Value {
    return this;
  }
}

function fileparts(path: string): Value {
  const whole = path.replaceAll("\\", "/");
  if (whole === ANY) return UNKNOWN;
  const folder = folderOf(whole) || (whole.startsWith(ANY) ? ANY : "");
  return new Outputs([folder, stemOf(whole), whole.endsWith(ANY) ? ANY : baseName(whole).slice(stemOf(whole).length)]);
}

function concatenate({ values }: Call): Value {
  if (values.some((value) => value instanceof List)) return UNKNOWN;
  if (values.some((value) => typeof value === "string")) {
    return joinText(values.map((value) => typeof value === "number" ? ANY : textOf(value)));
  }
  return values.length === 0 || !values.every(isExact) ? UNKNOWN : values.length === 1 ? values[0]! : new List(values);
}

/** Saves a figure under the first argument that is text and no switch. */
function saveFigure({ run, line, values, name }: Call): Value {
  const texts = values.slice(name === "saveas" || name === "imwrite" ? 1 : 0).filter((value) =>
    typeof value === "string"
  );
  const path = name === "saveas" ? textOf(values[1]) : texts.find((text) => !text.startsWith("-")) ?? ANY;
  run.files.write(extensionOf(path) !== "" || path.endsWith(ANY) ? path : `${path}.${ANY}`, line);
  return UNKNOWN;
}

function truthOfComparison(a: Value, b: Value): Value {
  if (a instanceof List || b instanceof List) return UNKNOWN;
  return equal(a, b) ?? unknownFrom([a, b]);
}

export function asText(value: Value | undefined): string {
  return typeof value === "number" && /^-?\d{1,9}(?:\.\d{1,3})?$/.test(String(value)) ? String(value) : textOf(value);
}

export const MATLAB_FUNCTIONS: Record<string, LibraryFunction> = {
  "true false": ({ name, values }) => values.length > 0 ? UNKNOWN : name === "true",
  "filesep": () => "/",
  "pwd": ({ run }) => run.machine.folder,
  "tempdir tempname": () => `/tmp/${ANY}`,
  "ispc isunix ismac computer version verLessThan isdeployed license ver": () => PLATFORM,
  "getenv": (call) => /USER|NAME/.test(call.text(0)) ? PLATFORM : UNKNOWN,
  "horzcat": concatenate,
  "strcat append": (call) =>
    call.values.some((value) => value instanceof List) ? UNKNOWN : joinText(call.values.map(textOf)),
  "fullfile": ({ values }) => joinText(values.map(textOf).filter(Boolean), "/").replace(/(?<=.)\/{2,}/g, "/"),
  "fileparts": (call) => fileparts(call.text(0)),
  "genpath": (call) => call.text(0) + AND_BELOW,
  "sprintf": (call) => printf(call.text(0), call.values.slice(1), asText),
  "num2str int2str string": (call) =>
    call.values.length === 2 && typeof call.value(1) === "string"
      ? printf(call.text(1), [call.value(0)], asText)
      : call.values.length === 1
      ? asText(call.value(0))
      : ANY,
  "char strtrim deblank": (call) => typeof call.value(0) === "string" && call.values.length === 1 ? call.value(0) : ANY,
  "lower": (call) => call.text(0).toLowerCase(),
  "upper": (call) => call.text(0).toUpperCase(),
  "strrep replace": ({ values: [text, from, to] }) =>
    isExactText(text) && isExactText(from) && from !== "" ? joinText(text.split(from), textOf(to)) : ANY,
  "strcmp isequal": (call) => truthOfComparison(call.value(0), call.value(1)),
  "strcmpi": ({ values }) =>
    truthOfComparison(
      ...[0, 1].map((index) =>
        typeof values[index] === "string" ? values[index].toLowerCase() : values[index] ?? UNKNOWN
      ) as [Value, Value],
    ),
  "ismember": (call) => {
    const { known, isWhole } = call.value(1) instanceof List
      ? itemsOf(call.value(1))
      : { known: [call.value(1)], isWhole: true };
    const answers = known.map((item) => truthOfComparison(call.value(0), item));
    return answers.includes(true) ||
      (isWhole && answers.every((answer) => answer === false) ? false : unknownFrom(answers));
  },
  "numel length": (call) =>
    call.value(0) instanceof List && itemsOf(call.value(0)).isWhole ? itemsOf(call.value(0)).known.length : UNKNOWN,
  "isempty": (call) => isExact(call.value(0)) ? call.value(0) === "" : unknownFrom(call.values),
  "deal": ({ values }) => values.length === 1 ? UNKNOWN : new Outputs(values),
  "<output>": ({ values: [all, index] }) => all instanceof Outputs ? all.values[Number(index)] ?? UNKNOWN : UNKNOWN,
  "struct": ({ values }) =>
    Table.of(
      values.flatMap((key, index) =>
        index % 2 === 0 && isExactText(key) && !(values[index + 1] instanceof List)
          ? [[key, values[index + 1] ?? UNKNOWN] as const]
          : []
      ),
      true,
    ),
  "setfield": (call) => withField(call.run, call.value(0), call.text(1), call.value(2)),
  "dir": ({ run, line, values }) => {
    const pattern = values.length === 0 ? "." : textOf(values[0]).replaceAll("\\", "/");
    if (pattern !== "." && pattern !== ANY) run.files.exists(pattern, line);
    return new Listing(pattern);
  },
  "isfile isfolder isdir": (call) => call.run.files.exists(call.value(0), call.line),
  "mkdir": ({ run, line, values }) => (run.files.makeFolder(joinText(values.map(textOf), "/"), line), UNKNOWN),
  // It gives -1 for an absent file, which the code may be ready for.
  "fopen": (call) =>
    /^[wa]/.test(call.text(1))
      ? openFile(call, call.value(0), call.get(1))
      : call.run.perhaps(() => openFile(call, call.value(0), call.get(1))),
  "saveas print savefig imwrite hgexport": saveFigure,
  "save": ({ run, line, values }) => {
    const path = values.map(textOf).find((text) => !text.startsWith("-")) ?? "matlab";
    run.files.write(extensionOf(path) !== "" || path.endsWith(ANY) ? path : `${path}.mat`, line);
    return UNKNOWN;
  },
  "error": ({ run, line }) => (run.fail(line), UNKNOWN),
  "exit quit": ({ run }) => (run.flow ??= { how: "exit", value: null }, null),
};
