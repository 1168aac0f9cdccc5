import { Buffer } from "node:buffer";
import { join } from "node:path";
import { MIB } from "../../core/package/limits.ts";
import { infoOf, textStartOf } from "../../core/sandbox/paths.ts";
import { PACKAGE_FOLDER, type Snapshot, Workspace } from "../../core/sandbox/workspace.ts";
import { walk } from "../../core/system/walk.ts";
import { plainFile } from "./compare/process.ts";
import type { Files } from "./diagnosis/diagnose.ts";
import { type Change, withPathReplaced } from "./repairs.ts";

const MAX_TEXT_BYTES = 8 * MIB;
const FIGURE_END = /%%EOF|<\/svg>|IEND/;
/** What tools leave behind, and nobody counts as a result. */
const BY_PRODUCT =
  /(?:^|\/)(?:__pycache__|\.[^/]+|\w*venv|node_modules|renv|[^/]+\.egg-info)(?:\/|$)|(?:^|\/)(?:Rplots\d*\.pdf|nohup\.out|octave-workspace|bin\/(?:activate|python3?|pip3?))$/;

/** The state before a step, to go back to. Plain JSON. */
export interface Checkpoint {
  files: Snapshot;
  folders: string[];
}

/** The copy of a package that steps run in. It hides shipped results, takes repairs, and undoes a step. */
export class WorkingCopy {
  private constructor(readonly workspace: Workspace, private readonly shipped: string) {}

  /** `scripts` can be started afterwards: archives and downloads lose that mark. */
  static create(shipped: string, folder: string, scripts: readonly string[]): WorkingCopy {
    const workspace = Workspace.create(shipped, folder);
    for (const file of scripts.flatMap((path) => workspace.fileAt(path) ?? [])) Deno.chmodSync(file, 0o755);
    return new WorkingCopy(workspace, shipped);
  }

  static resume(shipped: string, folder: string): WorkingCopy | undefined {
    const workspace = Workspace.resume(folder);
    return workspace && new WorkingCopy(workspace, shipped);
  }

  get root(): string {
    return join(this.workspace.folder, "package");
  }

  isShipped(path: string): boolean {
    return plainFile(this.shipped, path) !== undefined;
  }

  /** Of a small file that an ended step wrote: it has the shipped bytes, or is a figure with its closing mark. */
  isWhole(path: string): boolean {
    const [now, original] = [this.workspace.fileAt(path), plainFile(this.shipped, path)?.path];
    if (!now || infoOf(now)!.size > MAX_TEXT_BYTES) return false;
    const bytes = Buffer.from(Deno.readFileSync(now));
    if (FIGURE_END.test(bytes.subarray(-16).toString("latin1"))) return true;
    return original !== undefined && infoOf(original)!.size === bytes.length &&
      bytes.equals(Deno.readFileSync(original));
  }

  isEmpty(path: string): boolean {
    return infoOf(this.workspace.fileAt(path) ?? "")?.size === 0;
  }

  text(path: string): string | undefined {
    const file = this.workspace.fileAt(path);
    return file && textStartOf(file, MAX_TEXT_BYTES);
  }

  files(code: readonly string[]): Files {
    const all = Object.keys(this.workspace.snapshot());
    return { code, all, text: (path) => this.text(path), isFolder: (path) => this.workspace.isFolder(path) };
  }

  writtenSince(before: Snapshot): string[] {
    return this.workspace.written(before).filter((path) => !BY_PRODUCT.test(path) && this.workspace.fileAt(path));
  }

  /** A change that is already made is left alone. */
  apply(change: Change): void {
    if ("folder" in change) this.workspace.makeFolder(change.folder);
    if ("link" in change && !this.workspace.fileAt(change.link)) {
      // A link, since a step may yet make the file anew. Writing first makes sure of the way there.
      this.workspace.write(change.link, "");
      const place = this.workspace.fileAt(change.link)!;
      Deno.removeSync(place);
      Deno.symlinkSync(`${PACKAGE_FOLDER}/${change.target}`, place);
    }
    if (!("files" in change)) return;
    // One character for each byte, so that a file in any encoding keeps its other bytes.
    const [from, to] = [change.from, change.to].map((text) => Buffer.from(text).toString("latin1"));
    for (const path of change.files) {
      const file = this.workspace.fileAt(path);
      const before = file ? Buffer.from(Deno.readFileSync(file)).toString("latin1") : "";
      const after = withPathReplaced(before, from!, to!);
      if (after !== before) this.workspace.write(path, Buffer.from(after, "latin1"));
    }
  }

  /** Puts the shipped files back, and takes away those that were not shipped. */
  revert(paths: readonly string[]): void {
    for (const path of paths) {
      const original = plainFile(this.shipped, path)?.path;
      if (!original) this.workspace.hide([path]);
      else {
        this.workspace.write(path, Deno.readFileSync(original));
        const { mode, mtime } = Deno.statSync(original);
        Deno.chmodSync(this.workspace.fileAt(path)!, (mode ?? 0) & 0o777 | 0o700);
        // Make goes by it.
        if (mtime) Deno.utimeSync(this.workspace.fileAt(path)!, mtime, mtime);
      }
    }
  }

  checkpoint(): Checkpoint {
    return { files: this.workspace.snapshot(), folders: this.#folders() };
  }

  /** False if that cannot be done, as one of `products`, which earlier steps wrote, has changed since. */
  rollBack({ files, folders }: Checkpoint, products: ReadonlySet<string>): boolean {
    const { created, modified, deleted } = this.workspace.changes(files);
    if ([...modified, ...deleted].some((path) => products.has(path))) return false;
    const known = new Set(folders);
    this.workspace.hide([...created, ...this.#folders().filter((folder) => !known.has(folder))]);
    for (const folder of folders) this.workspace.makeFolder(folder);
    this.revert([...modified, ...deleted]);
    return true;
  }

  #folders(): string[] {
    return walk(this.root).filter(({ path, info }) => path && info?.isDirectory()).map(({ path }) => path).toArray();
  }
}
