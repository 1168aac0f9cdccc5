import { chmodSync, copyFileSync, existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { remove } from "../../../core/sources/cache.ts";
import { isFault, type RetrievalFault } from "../../../core/sources/fault.ts";
import { sizeText } from "../../../core/system/words.ts";
import { type Cause, causeOf, type Omission } from "../../../core/sources/left-out.ts";
import { webAddress } from "../../../core/sources/parse/parse.ts";
import type { ListedFile, Listing } from "../../../core/sources/services/listing.ts";
import type { PinnedFile } from "../../../core/sources/types.ts";
import { mismatch, pinFile } from "./downloaded.ts";
import type { Job } from "./job.ts";
import type { Request, Web } from "./web.ts";

const AT_ONCE = 4;

/** A file to download, and then what became of it. */
export interface Download extends Pick<ListedFile, "url" | "checksum" | "doubtfulChecksum"> {
  /** A safe one. */
  path: string;
  size?: number;
  request?: Pick<Request, "headers" | "sentBy" | "untrusted">;
  pinned?: PinnedFile;
  leftOut?: Cause;
  fault?: RetrievalFault;
}

/** Marks the files that do not fit in `room`, taking the smallest first. */
export function fitInto(files: Download[], room: number): void {
  for (const file of files.filter(({ leftOut }) => !leftOut).sort((a, b) => (a.size ?? 0) - (b.size ?? 0))) {
    room -= file.size ?? 0;
    if (room < 0) file.leftOut = { reason: "too-large" };
  }
}

export function omissionsOf(files: Download[]): Omission[] {
  return files.flatMap(({ path, size, leftOut }) => leftOut ? [{ path, size, ...leftOut }] : []);
}

/** Downloads files into one folder. A file that fails costs only that file. */
export class Downloader {
  #folder: string;
  #job: Job;
  #web: Web;
  #service: Pick<Listing, "guestbookStatus" | "allOrNone">;
  #refusal: RetrievalFault | undefined;
  #earlier: Map<string, string | undefined>;

  constructor(folder: string, job: Job, web: Web, service: Pick<Listing, "guestbookStatus" | "allOrNone"> = {}) {
    [this.#folder, this.#job, this.#web, this.#service] = [folder, job, web, service];
    this.#earlier = new Map(job.previous?.entry.pin.files.map(({ path, checksum }) => [path, checksum]));
  }

  /** Sets `pinned` or `leftOut` on each file. Those of unknown size share what the others leave of `room`. */
  async download(files: Download[], room = 0): Promise<void> {
    const failed = new AbortController();
    const signal = AbortSignal.any([this.#job.signal, failed.signal]);
    const open = await this.withoutReusable(files);
    const queue = open.filter(({ size }) => size !== undefined).values();
    const work = async (): Promise<void> => {
      for (const file of queue) await this.#attempt(file, file.size!, signal);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch((error) => failed.abort(error))));
    signal.throwIfAborted();
    room = files.reduce((left, { pinned }) => left - (pinned?.size ?? 0), room);
    for (const file of open.filter(({ size }) => size === undefined)) {
      await this.#attempt(file, room, signal);
      room -= file.pinned?.size ?? 0;
    }
  }

  /** Takes what it can from the last download of this address, and returns the files that are still wanted. */
  async withoutReusable(files: Download[]): Promise<Download[]> {
    const wanted: Download[] = [];
    for (const file of files) if (!file.leftOut && !await this.#reuse(file)) wanted.push(file);
    return wanted;
  }

  async #attempt(file: Download, maxBytes: number, signal: AbortSignal): Promise<void> {
    try {
      if (this.#refusal) throw this.#refusal;
      await this.#fetch(file, maxBytes, signal);
    } catch (error) {
      signal.throwIfAborted();
      Object.assign(file, { leftOut: causeOf(error), fault: error });
      if (isFault(error, "restricted") && this.#service.allOrNone) this.#refusal = error;
    }
  }

  async #reuse(file: Download): Promise<boolean> {
    const { path, checksum } = file;
    if (!checksum || this.#earlier.get(path) !== checksum) return false;
    const copy = join(this.#job.previous!.entry.path, path);
    const pinned = existsSync(copy) && await pinFile(copy, path, checksum).catch(() => undefined);
    if (!pinned) return false;
    this.#place(path, (to) => copyFileSync(copy, to));
    file.pinned = pinned;
    return true;
  }

  async #fetch(file: Download, maxBytes: number, signal: AbortSignal): Promise<void> {
    const { path, size, checksum, doubtfulChecksum } = file;
    this.#job.say(`Downloading ${path}${size === undefined ? "" : ` (${sizeText(size)})`}`);
    const verified = checksum !== undefined && !doubtfulChecksum;
    const answer = await this.#web.get(webAddress(file.url), { ...file.request, maxBytes, verified, signal });
    try {
      if (answer.status === this.#service.guestbookStatus) file.leftOut = { reason: "guestbook" };
      else if (!answer.ok) throw this.#web.refusal(answer);
      else if (size !== undefined && (answer.overLimit || answer.size !== size)) throw mismatch("size");
      else if (answer.overLimit) file.leftOut = { reason: "too-large" };
      else {
        file.pinned = await pinFile(answer.file, path, checksum).catch((error) => {
          if (!doubtfulChecksum || !isFault(error, "checksum")) throw error;
          return pinFile(answer.file, path);
        });
        this.#place(path, (to) => Deno.renameSync(answer.file, to));
      }
    } finally {
      remove(answer.file);
    }
  }

  /** An LFS file takes the place of its pointer, and is a program if that was marked as one. */
  #place(path: string, write: (to: string) => void): void {
    const to = join(this.#folder, path);
    const mode = lstatSync(to, { throwIfNoEntry: false })?.mode;
    Deno.mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    write(to);
    if (mode !== undefined) chmodSync(to, mode);
  }
}
