import { basename, dirname, join, sep } from "node:path";
import { InputError } from "../system/errors.ts";
import { bytesOnDisk, UnreadableContent } from "./bytes.ts";
import { finishOpening } from "./finish.ts";
import { Folder } from "./folder.ts";
import { isArchiveSignature, signatureOf } from "./form.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { Listing } from "./listing.ts";
import { LoadError } from "./loading.ts";
import { composed, isNamedAsArchive } from "./names.ts";
import { locateSource, whyUnreadable } from "./source.ts";
import type { Package } from "./types.ts";

/** What browsers and repositories call a download whose name they do not know. */
const NAMELESS_DOWNLOAD = /^[^.]+$|\.(?:\d+|download|tmp)$/i;

export interface OpenOptions {
  limits?: Partial<Limits>;
  /** What to call the source, where `source` is what the user's symlink points to. */
  name?: string;
}

/** Indexes the folder, archive or single file at the absolute path `source`. Throws `InputError` if it cannot. */
export async function openPackage(source: string, options: OpenOptions = {}): Promise<Package> {
  const listing = new Listing({ ...DEFAULT_LIMITS, ...options.limits });
  const { path, info } = locateSource(source);
  const name = composed(options.name ?? basename(source));
  if (info.isDirectory) {
    const folder = new Folder(join(path, sep), listing);
    await folder.addAll();
    await addArchivesIn(folder, listing);
  } else if (!await addSourceArchive(path, name, info.size, listing)) {
    new Folder(join(dirname(path), sep), listing).addFile(name, basename(path));
  }
  if (listing.files.length === 0) {
    const kind = info.isDirectory ? "folder" : "archive";
    throw new InputError(
      `The ${kind} ${source} is empty: it holds no files. Give the ${kind} that holds the package.`,
      { code: "empty-package" },
    );
  }
  return await finishOpening(listing);
}

/** Smallest first, so that a huge archive of data does not use up the budget before the code is read. */
async function addArchivesIn(folder: Folder, listing: Listing): Promise<void> {
  if (!listing.files.some(({ form }) => form === "archive")) return;
  listing.settle();
  const archives = listing.files.filter(({ form, setAside }) => form === "archive" && !setAside);
  const expander = new (await import("./archives/expander.ts")).Expander(listing);
  for (const archive of archives.sort((a, b) => a.size - b.size)) {
    using bytes = folder.open(archive);
    await expander.addInner(archive, bytes);
  }
}

/** Returns false for a file that is no archive. */
async function addSourceArchive(path: string, name: string, size: number, listing: Listing): Promise<boolean> {
  try {
    using bytes = bytesOnDisk(path, size);
    const signature = signatureOf(bytes.slice(0, 512));
    if (!isNamedAsArchive(name) && !(isArchiveSignature(signature) && NAMELESS_DOWNLOAD.test(name))) return false;
    const [{ Expander }, { asUnreadable, membersOf }] = await Promise.all([
      import("./archives/expander.ts"),
      import("./archives/members.ts"),
    ]);
    await new Expander(listing).addSource(membersOf(name, bytes), size, signature === "xz").catch((error) => {
      throw asUnreadable(error, name);
    });
    listing.sourceMembers = async function* () {
      using bytes = bytesOnDisk(path, size);
      yield* membersOf(name, bytes);
    };
    listing.isSourceXz = signature === "xz";
    return true;
  } catch (error) {
    if (error instanceof LoadError) throw error;
    if (!(error instanceof UnreadableContent)) {
      throw new InputError(`${name} cannot be read: ${whyUnreadable(error, name)}. Check its permissions.`, {
        cause: error,
      });
    }
    const state = { corrupt: "is corrupt", encrypted: "is encrypted" }[error.reason as string] ?? "cannot be opened";
    const next = error.reason === "corrupt"
      ? "Download or pack it again"
      : `Unpack it yourself and check the folder${
        error.message.includes("the limit") ? ", or raise --limit size=SIZE or files=N" : ""
      }`;
    throw new InputError(`The archive ${name} ${state}: ${error.message}. ${next}.`, {
      cause: error,
      code: error.archiveCode,
    });
  }
}
