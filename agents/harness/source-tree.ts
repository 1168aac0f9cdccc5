import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { byCodePoint } from "../../core/schema/json.ts";

/** Generated and local files. The list is ReproJudge's, so that both tools give a tree the same fingerprint. */
const LEFT_OUT = [
  /^(?:\.git|\.?venv|\.reprojudge|\.hypothesis|\.mypy_cache|\.ruff_cache|dist|build|htmlcov)\/?$/,
  /^(?:\.coverage(?:\.[^/]*)?|coverage\.json)$/,
  /(?:^|\/)(?:__pycache__\/|\.pytest_cache\/|\.DS_Store)$/,
  /^benchmarks\/release-evidence-\d+\.\d+\.\d+\.json$/,
];

/** SHA-256 over each file's path, executable bit, size and bytes, in the order of the paths. */
export function sourceTreeFingerprint(root: string): string {
  const hash = createHash("sha256");
  const buffer = new Uint8Array(1024 * 1024);
  try {
    const paths = filesUnder(root, "").sort(byCodePoint);
    if (paths.length === 0) throw new InputError(`${root} holds no file to fingerprint.`);
    for (const path of paths) {
      using file = Deno.openSync(join(root, path));
      const { mode, size } = file.statSync();
      const name = Buffer.from(path);
      hash.update(bigEndian(name.length, 4)).update(name);
      hash.update((mode ?? 0) & 0o111 ? "100755" : "100644").update(bigEndian(size, 8));
      for (let count; (count = file.readSync(buffer));) hash.update(buffer.subarray(0, count));
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot read the tree ${root}: ${causeOf(error)}. Name a folder.`, { cause: error });
  }
  return hash.digest("hex");
}

function filesUnder(root: string, prefix: string): string[] {
  return [...Deno.readDirSync(join(root, prefix))].flatMap(({ name, isDirectory, isFile, isSymlink }) => {
    const path = prefix + name + (isDirectory ? "/" : "");
    if (LEFT_OUT.some((pattern) => pattern.test(path))) return [];
    if (isSymlink) {
      throw new InputError(`${join(root, path)} is a symbolic link. Fingerprint a clean checkout that has none.`);
    }
    return isDirectory ? filesUnder(root, path) : isFile ? path : [];
  });
}

function bigEndian(value: number, bytes: number): Buffer {
  return Buffer.from(value.toString(16).padStart(bytes * 2, "0"), "hex");
}
