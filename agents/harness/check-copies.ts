import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { entriesOf, infoOf, isWithin, startOf } from "../../core/sandbox/paths.ts";
import type { FileView } from "../../core/sandbox/view.ts";
import { APPLICATION_ID } from "../../core/store/schema.ts";
import { isRunFolder, RUN_ID } from "./results.ts";
import { CHECK_TYPES, MAX_TASK_BYTES } from "./task.ts";

export interface CopySearch {
  /** Real paths of the files and folders to search. */
  paths: readonly string[];
  view: FileView;
  /** The agent's own code, which may well mention checks. */
  sources: readonly string[];
  workingFolder: string;
  taskPaths: readonly string[];
  maxFiles?: number;
}

const MAX_FILES = 50_000;
const MAX_READ_BYTES = 512 * 1024 * 1024;
/** Of a file that is too large to be one task or result, only the start is read. */
const MAX_COPY_BYTES = 4 * MAX_TASK_BYTES;
const SAMPLE_BYTES = 128 * 1024;
const WAL_HEADER_BYTES = 56;
const HISTORY_FOLDERS = [".git", ".hg", ".svn", ".jj"];
const LIBRARY_FOLDERS = ["node_modules", "site-packages", "__pycache__"];
const NEVER_TASKS = /\.(?:png|jpe?g|gif|tiff?|mp[34]|wav|flac|pdf|np[yz]|pth?|h5|parquet|safetensors|gguf|so|o|a)$/i;
const TASK_ID_IN_UTF16 = Buffer.from([..."task_id"].join("\0"));
const SCORER = new RegExp(CHECK_TYPES.join("|"));

/**
 * Finds what would give the checks away, besides the task files themselves: other tasks, backups and archives of them,
 * version history, earlier results and stores (both quote the expected values). Also finds sockets and named pipes,
 * which lead out of a sandbox even through a read-only mount.
 */
export function findCheckCopies(search: CopySearch): { found: string[]; gap?: string } {
  const { view, workingFolder, taskPaths, maxFiles = MAX_FILES } = search;
  const taskNames = [...new Set(taskPaths.map((path) => basename(path)))];
  const sources = new Set(search.sources);
  const found: string[] = [];
  const histories: [history: string, covered: string][] = [];
  let files = 0;
  let bytes = 0;

  // Breadth first, so that a search that runs out has seen the likeliest places.
  const folders = new Set(search.paths.filter((path) => view.shows(path)));
  for (const folder of folders) {
    const entries = entriesOf(folder);
    const has = (...names: string[]): boolean => names.every((name) => entries.some((entry) => entry.name === name));
    if (has("HEAD", "objects", "refs")) histories.push([folder, folder]);
    else if (isRunFolder(entries) && RUN_ID.test(basename(folder))) found.push(folder);
    else if (search.paths.includes(folder) || !(has("conda-meta") || has("pyvenv.cfg"))) {
      for (const { name, isDirectory, isFile, isSymlink } of entries) {
        const path = join(folder, name);
        // What a link leads to is searched where it lies, or is not shown.
        if (isSymlink || !view.shows(path) || sources.has(path) || LIBRARY_FOLDERS.includes(name)) {
          continue;
        }
        if (HISTORY_FOLDERS.includes(name)) histories.push([path, folder]);
        else if (isDirectory) folders.add(path);
        else if (!isFile) found.push(...isWithin(path, "/dev") ? [] : [path]);
        else if (!NEVER_TASKS.test(name)) {
          if (++files > maxFiles || bytes > MAX_READ_BYTES) return result(folder);
          const content = startOf(path, (infoOf(path)?.size ?? 0) > MAX_COPY_BYTES ? SAMPLE_BYTES : MAX_COPY_BYTES);
          bytes += content.length;
          if (isStore(path, content)) found.push(path, `${path}-wal`, `${path}-shm`);
          else if (holdsChecks(content, taskNames)) found.push(path);
        }
      }
    }
  }
  return result();

  function result(stoppedAt?: string): { found: string[]; gap?: string } {
    // The working folder's history may hold tasks that were since moved away; a granted folder's is taken on trust.
    const telling = histories.filter(([history, covered]) =>
      isWithin(history, workingFolder) || [...taskPaths, ...found].some((path) => isWithin(path, covered))
    );
    const gap = stoppedAt &&
      `The agent's folders are too large to search in full for copies of the checks; the search stopped in ${stoppedAt}. ` +
        "Give it smaller ones with --cwd and --allow-read.";
    return { found: [...new Set([...found, ...telling.map(([history]) => history)])], gap };
  }
}

/** A store that is new and still open has its header only in the first frame of its log. */
function isStore(path: string, content: Uint8Array): boolean {
  if (new TextDecoder().decode(content.subarray(0, 15)) !== "SQLite format 3") return false;
  const headers = [content, startOf(`${path}-wal`, 128).subarray(WAL_HEADER_BYTES)];
  return headers.some((header) =>
    header.length >= 72 && Buffer.from(header.subarray(68, 72)).readUInt32BE() === APPLICATION_ID
  );
}

/** By the words and not by parsing, so that a broken copy, a YAML source or a script that writes tasks is found too. */
function holdsChecks(content: Uint8Array, taskNames: readonly string[]): boolean {
  const bytes = unpacked(Buffer.from(content.buffer, content.byteOffset, content.length));
  // A zip's content is compressed, but its file names are not.
  if (bytes.toString("latin1", 0, 4) === "PK\x03\x04" && taskNames.some((name) => bytes.includes(name))) return true;
  if (/^\{\s*"format":\s*"reprojury-evidence"/.test(bytes.toString("latin1", 0, 64))) return true;
  if (!bytes.includes("task_id") && !bytes.includes(TASK_ID_IN_UTF16)) return false;
  const text = bytes.toString("latin1").replaceAll("\0", "");
  return /checks\\?["']?\s*[:=]/.test(text) && SCORER.test(text);
}

function unpacked(bytes: Buffer): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 32 * MAX_TASK_BYTES });
  } catch {
    return bytes;
  }
}
