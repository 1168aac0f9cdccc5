import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { sizeText } from "../../core/system/words.ts";
import { PENDING } from "../../core/store/uploads.ts";

const NAME_BYTES = 200;
const TICKET = /^([\da-f]{24})\/([^/\\]+)$/;

export class TooLarge extends InputError {}

export class Uploads {
  constructor(readonly folder: string, readonly limit: number) {}

  /** Streams a file to the disk, and gives a ticket for the form to send. What is refused leaves nothing behind. */
  async receive(name: string, request: Request): Promise<string> {
    const tooLarge = new TooLarge(
      `${name} is over the limit of ${
        sizeText(this.limit)
      }. Start the server with a larger --max-upload, or give its path.`,
    );
    if (Number(request.headers.get("content-length")) > this.limit) throw tooLarge;
    const ticket = `${randomBytes(12).toString("hex")}/${safeName(name)}`;
    const path = join(this.folder, PENDING + ticket);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    let size = 0;
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, output) =>
        (size += chunk.length) > this.limit ? output.error(tooLarge) : output.enqueue(chunk),
    });
    try {
      await Deno.writeFile(path, request.body?.pipeThrough(bounded) ?? new Uint8Array(), { mode: 0o600 });
      if (size === 0) throw new InputError(`${name} is empty. If it is a folder, pack it into a zip archive first.`);
      return ticket;
    } catch (error) {
      rmSync(dirname(path), { recursive: true, force: true });
      throw error instanceof InputError
        ? error
        : new InputError(`${name} could not be saved: ${messageOf(error)}. Try again.`);
    }
  }

  /** Where an upload will lie once `claim` has given it to the job. Throws `InputError` if it is not there. */
  pathFor(ticket: string, job: string): string {
    if (TICKET.test(ticket) && !ticket.endsWith("/..") && existsSync(join(this.folder, PENDING + ticket))) {
      return join(this.folder, job, ticket);
    }
    throw new InputError("An upload is no longer there. Choose the file again.");
  }

  claim(ticket: string, job: string): void {
    const target = dirname(this.pathFor(ticket, job));
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    renameSync(dirname(join(this.folder, PENDING + ticket)), target);
  }
}

/** Its end is kept, as that tells an archive from a paper. */
function safeName(name: string): string {
  const plain = name.toWellFormed().replace(/[/\\:*?"<>|\p{Cc}]/gu, "_").replace(/^[. ]+|(?<![. ])[. ]+$/g, "");
  const characters = [...plain].slice(-NAME_BYTES);
  while (new TextEncoder().encode(characters.join("")).length > NAME_BYTES) characters.shift();
  return characters.join("") || "upload";
}
