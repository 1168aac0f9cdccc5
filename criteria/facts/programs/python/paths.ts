import { ROOT } from "../../dry-run/machine.ts";
import { baseName } from "../../../../core/package/names.ts";
import { isAbsolute, joinPath, UNKNOWN as ANY } from "../../paths.ts";
import type { Call, LibraryFunction } from "../call.ts";
import { openFile } from "../effects.ts";
import type { Evaluator } from "../evaluator.ts";
import { Handle } from "../files.ts";
import { Library } from "../functions.ts";
import { Items, joinText, List, textOf, Thing, UNKNOWN, type Value } from "../values.ts";

/** A `pathlib.Path`. */
export class PathValue extends Thing {
  readonly path: string;

  constructor(path: string) {
    super();
    this.path = path.replace(/\/{2,}/g, "/").replace(/(?<=^|\/)\.\//g, "").replace(/(?<=.)\/\.?$/, "") || ".";
  }

  override member(_run: Evaluator, name: string): Value {
    const { path } = this;
    if (name === "parent") return new PathValue(parentOf(path));
    if (name === "name") return nameOf(path);
    if (name === "stem" || name === "suffix") return splitEnding(nameOf(path))[name === "stem" ? 0 : 1];
    if (name !== "parents") return new Library(`#Path.${name}`, this);
    let above = path;
    return new List(new Items(Array.from({ length: 6 }, () => new PathValue(above = parentOf(above))), UNKNOWN));
  }

  override text(): string {
    return this.path;
  }

  override truth(): boolean {
    return true;
  }
}

/** The text of a file, which a library may parse as settings. */
export class Content extends Handle {
  override truth(): undefined {
    return undefined;
  }

  override get isUnknown(): boolean {
    return true;
  }
}

export function join(parts: readonly string[]): string {
  return joinText([
    parts.reduce((all, part) => all === "" || isAbsolute(part) ? part : all.replace(/\/?$/, "/") + part, ""),
  ]);
}

/** What lies above the package's root keeps its `..`, as the root's real place is not known. */
export function absolute(run: Evaluator, path: string): string {
  return normal(path.startsWith(ANY) ? path : join([run.machine.folder, path]));
}

function normal(path: string): string {
  if (`${path}/`.startsWith(`${ROOT}/`)) return `${ROOT}/${joinPath(path.slice(ROOT.length))}`.replace(/\/$/, "");
  if (path.includes(ANY) || path.includes("://")) return path;
  return (path.startsWith("/") ? "/" : "") + joinPath(path) || ".";
}

function parentOf(path: string): string {
  if (path === ROOT || (path.startsWith(ROOT) && /^(?:\/\.\.)+$/.test(path.slice(ROOT.length)))) return `${path}/..`;
  const slash = path.lastIndexOf("/");
  return slash < 0 ? path.includes(ANY) ? ANY : "" : path.slice(0, Math.max(slash, 1));
}

function nameOf(path: string): string {
  return path === ROOT || path.endsWith("/..") ? ANY : baseName(path);
}

function splitEnding(path: string): [string, string] {
  const dot = path.lastIndexOf(".");
  if (path.endsWith(ANY)) return [path, ANY];
  return dot > path.lastIndexOf("/") + 1 ? [path.slice(0, dot), path.slice(dot)] : [path, ""];
}

function partsOf({ values, open }: Call): string[] {
  return [...values.map(textOf), ...open ? [ANY] : []];
}

/** Code finds the top of its repository by `.git`, which is left out of what is read. */
function exists({ run, line }: Call, path: Value | undefined): Value {
  return textOf(path) === `${ROOT}/.git` || run.files.exists(path, line);
}

/** Whether it exists is known, but not whether it is a file or a folder. */
function isKind(call: Call, path: Value | undefined, wantsFile: boolean): Value {
  const found = exists(call, path);
  if (found !== true) return found;
  return call.run.machine.find(textOf(path)) ? wantsFile : /\.\w+$/.test(textOf(path)) === wantsFile || UNKNOWN;
}

/** The files stand as their pattern, which holds whatever the reader has put there since. */
function matches({ run, line }: Call, pattern: string, item: Value): List {
  run.files.read(pattern, line, "listing");
  return List.of(item);
}

function globbed(pattern: string): string {
  return joinText([pattern.replace(/\?|\[[^\]]{1,40}\]|\*\*\//g, ANY)]);
}

const own = (call: Call): string => textOf(call.self);

export const PATH_FUNCTIONS: Record<string, LibraryFunction> = {
  "os.path.join": (call) => join(partsOf(call)),
  "os.path.dirname": (call) => parentOf(call.text(0)),
  "os.path.basename": (call) => nameOf(call.text(0)),
  "os.path.split": (call) => new List([parentOf(call.text(0)), nameOf(call.text(0))]),
  "os.path.splitext": (call) => new List(splitEnding(call.text(0))),
  "os.path.abspath os.path.realpath hydra.utils.to_absolute_path": (call) => absolute(call.run, call.text(0)),
  "os.path.normpath": (call) => normal(call.text(0)),
  "os.path.expanduser os.fspath os.fsencode os.fsdecode os.path.normcase": (call) => call.text(0),
  "os.path.expandvars": (call) => call.text(0).replace(/\$\{?\w+\}?/g, ANY),
  "os.path.relpath": (call) => call.values.length + call.named.size === 1 ? call.text(0) : ANY,
  "os.path.isabs": (call) => call.text(0).startsWith(ANY) ? UNKNOWN : isAbsolute(call.text(0)),
  "os.path.exists os.path.lexists os.access tensorflow.io.gfile.exists tensorflow.gfile.Exists": (call) =>
    exists(call, call.get(0, "path")),
  "os.path.isfile": (call) => isKind(call, call.get(0), true),
  "os.path.isdir": (call) => isKind(call, call.get(0), false),
  "os.getcwd hydra.utils.get_original_cwd": ({ run }) => run.machine.folder,
  "glob.glob glob.iglob tensorflow.io.gfile.glob": (call) =>
    call.named.has("root_dir")
      ? List.of(ANY)
      : matches(call, globbed(call.text(0, "pathname")), globbed(call.text(0, "pathname"))),
  "os.listdir": (call) => matches(call, textOf(call.get(0, "path") ?? "."), ANY),
  "os.scandir": (call) => matches(call, textOf(call.get(0, "path") ?? "."), UNKNOWN),
  "os.walk": (call) =>
    matches(call, call.text(0, "top"), new List([joinText([call.text(0, "top"), ANY]), List.of(ANY), List.of(ANY)])),
  "tempfile.mkdtemp tempfile.TemporaryDirectory tempfile.gettempdir tempfile.mktemp": () => `/tmp/${ANY}`,
  "tempfile.mkstemp": () => new List([new Handle(), `/tmp/${ANY}`]),
  "pathlib.Path pathlib.PurePath pathlib.PosixPath pathlib.PurePosixPath": (call) => new PathValue(join(partsOf(call))),
  "pathlib.Path.cwd #Path.cwd": ({ run }) => new PathValue(run.machine.folder),
  "pathlib.Path.home #Path.home": () => new PathValue("~"),
  "pyprojroot.here pyprojroot.here.here": (call) => new PathValue(join([ROOT, ...partsOf(call)])),
  ".joinpath": (call) => new PathValue(join([own(call), ...partsOf(call)])),
  "#Path.resolve #Path.absolute": (call) => new PathValue(absolute(call.run, own(call))),
  "#Path.expanduser": (call) => call.self!,
  "#Path.as_posix #Path.__str__": own,
  ".with_suffix": (call) => new PathValue(joinText([splitEnding(own(call))[0], call.text(0)])),
  ".with_name": (call) => new PathValue(join([parentOf(own(call)), call.text(0)])),
  "#Path.is_absolute": (call) => own(call).startsWith(ANY) ? UNKNOWN : isAbsolute(own(call)),
  "#Path.exists": (call) => exists(call, call.self),
  "#Path.is_file": (call) => isKind(call, call.self, true),
  "#Path.is_dir": (call) => isKind(call, call.self, false),
  "#Path.mkdir": (call) => {
    call.run.files.makeFolder(call.self, call.line, !call.open && (call.get(1, "parents") ?? false) === false);
    return null;
  },
  "#Path.open": (call) => openFile(call, call.self!, call.get(0, "mode")),
  ".read_text .read_bytes": (call) => new Content(call.run.files.read(call.self ?? UNKNOWN, call.line)),
  ".write_text .write_bytes #Path.touch #Path.symlink_to": (
    call,
  ) => (call.run.files.write(call.self ?? UNKNOWN, call.line), UNKNOWN),
  "#Path.rename #Path.replace": (call) => (call.run.files.write(call.get(0), call.line), call.value(0)),
  "#Path.iterdir": (call) => matches(call, own(call), new PathValue(join([own(call), ANY]))),
  "#Path.glob #Path.rglob": (call) => {
    const pattern = globbed(join([own(call), (call.name.endsWith("rglob") ? ANY : "") + call.text(0)]));
    return matches(call, pattern, new PathValue(pattern));
  },
  "io.StringIO io.BytesIO #file.open #file.extractfile tempfile.TemporaryFile": () => new Handle(),
  "#file.read": ({ self }) => new Content((self as Handle).entry),
};
