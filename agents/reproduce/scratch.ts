import { join } from "node:path";
import { entriesOf, infoOf, orUndefined } from "../../core/sandbox/paths.ts";
import { removeTree } from "../../core/sandbox/workspace.ts";
import { cacheFolder } from "../../core/system/cache-folder.ts";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";
import { writeOutput } from "../../core/system/output-file.ts";

const KEPT_MS = 7 * 86_400_000;

/** A run's own folder. Unless the run finishes, it stays for a week, so that the same run can go on from its journal. */
export class Scratch<Journal> implements Disposable {
  readonly folder: string;
  #lock: Deno.FsFile;

  /** `identity` is all that makes two runs the same. */
  constructor(identity: unknown, caller: Record<string, string>) {
    const runs = cacheFolder("runs", (name) => caller[name]);
    for (const { name } of entriesOf(runs)) {
      if (Date.now() - Number(infoOf(join(runs, name))?.mtime) < KEPT_MS) continue;
      using unused = orUndefined(() => lock(join(runs, name)));
      if (unused) removeTree(join(runs, name));
    }
    try {
      // The same run may be going on in another process.
      for (let copy = 0;; copy++) {
        this.folder = join(runs, `${sha256Hex(canonicalJson(identity)).slice(0, 24)}-${copy}`);
        const held = lock(this.folder);
        if (!held) continue;
        this.#lock = held;
        break;
      }
    } catch (error) {
      throw new InputError(
        `Cannot work in ${runs}: ${causeOf(error)}. Set XDG_CACHE_HOME to a folder that you can write.`,
      );
    }
  }

  get journal(): Journal | undefined {
    return orUndefined(() => JSON.parse(Deno.readTextFileSync(join(this.folder, "journal.json"))));
  }

  save(journal: Journal): void {
    writeOutput(join(this.folder, "journal.json"), JSON.stringify(journal));
  }

  remove(): void {
    // Out of the way first, so that no other run starts in a folder that is half gone.
    const doomed = `${this.folder}.${crypto.randomUUID()}`;
    Deno.renameSync(this.folder, doomed);
    removeTree(doomed);
  }

  [Symbol.dispose](): void {
    this.#lock.close();
  }
}

function lock(folder: string): Deno.FsFile | undefined {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = Deno.openSync(join(folder, "lock"), { create: true, write: true });
  if (file.tryLockSync(true)) return file;
  file.close();
}
