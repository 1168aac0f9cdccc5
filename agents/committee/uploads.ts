import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { sizeText } from "../../core/system/words.ts";
import { PENDING, uploadNameOf } from "../../core/store/uploads.ts";

const NAME_BYTES = 200;
const TICKET = /^([\da-f]{24})\/([^/\\]+)$/;

export class TooLarge extends InputError {}

/** Each upload is a file or a folder. Its ticket is a random key and its name, and stands for it in a form. */
export class Uploads {
  /** The bytes so far of each folder that is being filled. */
  #filling = new Map<string, { size: number }>();

  constructor(readonly folder: string, readonly limit: number) {}

  /** Streams a file to the disk, and gives its ticket. What is refused leaves nothing behind. */
  async receive(name: string, request: Request): Promise<string> {
    const ticket = newTicket(name);
    const count = { size: 0 };
    await this.#write(ticket, this.#pending(ticket), request, count);
    if (count.size > 0) return ticket;
    this.#discard(ticket);
    throw new InputError(`${name} is empty. Remove it, and choose another file.`);
  }

  /** The ticket of a new folder, for `receiveInto`. */
  openFolder(name: string): string {
    const ticket = newTicket(name);
    mkdirSync(this.#pending(ticket), { recursive: true, mode: 0o700 });
    this.#filling.set(ticket, { size: 0 });
    return ticket;
  }

  /** A path that ends in a slash is of an empty folder. If one file is refused, so is the whole folder. */
  async receiveInto(ticket: string, path: string, request: Request): Promise<void> {
    const count = this.#filling.get(ticket);
    if (!count) throw new InputError("The upload was cut off. Send it again.");
    const names = path.replace(/\/$/, "").split(Deno.build.os === "windows" ? /[/\\:]/ : "/");
    if (names.some((name) => /^\.{0,2}$|\0/.test(name))) {
      this.#discard(ticket);
      throw new InputError(`"${path}" is no path inside a folder. Rename it.`);
    }
    const target = join(this.#pending(ticket), ...names);
    if (path.endsWith("/")) mkdirSync(target, { recursive: true, mode: 0o700 });
    else await this.#write(ticket, target, request, count);
  }

  async #write(ticket: string, path: string, request: Request, count: { size: number }): Promise<void> {
    const tooLarge = new TooLarge(`${basename(ticket)} is over the limit of ${sizeText(this.limit)}.`, {
      code: "upload-over-limit",
    });
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, output) =>
        (count.size += chunk.length) > this.limit ? output.error(tooLarge) : output.enqueue(chunk),
    });
    try {
      if (Number(request.headers.get("content-length")) > this.limit) throw tooLarge;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      await Deno.writeFile(path, request.body?.pipeThrough(bounded) ?? new Uint8Array(), { mode: 0o600 });
    } catch (error) {
      this.#discard(ticket);
      throw error instanceof InputError
        ? error
        : new InputError(`${basename(path)} could not be saved: ${causeOf(error)}. Try again.`);
    }
  }

  #discard(ticket: string): void {
    this.#filling.delete(ticket);
    rmSync(dirname(this.#pending(ticket)), { recursive: true, force: true });
  }

  #pending(ticket: string): string {
    return join(this.folder, PENDING + ticket);
  }

  /** It waits for its form, or belongs to a job. */
  #find(ticket: string): string {
    const jobs = TICKET.test(ticket) && !ticket.endsWith("/..") && existsSync(this.folder) && readdirSync(this.folder);
    const path = jobs && [this.#pending(ticket), ...jobs.map((job) => join(this.folder, job, ticket))].find(existsSync);
    if (path) return path;
    throw new InputError(`${basename(ticket)} is no longer on the server. Remove it, and choose it again.`);
  }

  /** Where an upload will lie once `claim` has given it to the job. Throws `InputError` if it is not there. */
  pathFor(ticket: string, job: string): string {
    this.#find(ticket);
    return join(this.folder, job, ticket);
  }

  /** Another job's upload is copied, so that each job can be deleted alone. */
  async claim(ticket: string, job: string): Promise<void> {
    const [path, target] = [this.#find(ticket), join(this.folder, job, ticket)];
    this.#filling.delete(ticket);
    mkdirSync(join(this.folder, job), { recursive: true, mode: 0o700 });
    if (path === this.#pending(ticket)) renameSync(dirname(path), dirname(target));
    else if (path !== target) await cp(dirname(path), dirname(target), { recursive: true });
  }
}

/** Undefined for a path that is of no job's upload. */
export function ticketOf(path: string): string | undefined {
  return uploadNameOf(path) && `${basename(dirname(path))}/${basename(path)}`;
}

function newTicket(name: string): string {
  return `${randomBytes(12).toString("hex")}/${safeName(name)}`;
}

/** Its end is kept, as that tells an archive from a paper. */
function safeName(name: string): string {
  const plain = name.toWellFormed().replace(/[/\\:*?"<>|\p{Cc}]/gu, "_").replace(/^[. ]+|(?<![. ])[. ]+$/g, "");
  const characters = [...plain].slice(-NAME_BYTES);
  while (new TextEncoder().encode(characters.join("")).length > NAME_BYTES) characters.shift();
  return characters.join("") || "upload";
}
