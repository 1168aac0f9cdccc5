import { Budget } from "./archives/budget.ts";
import type { Member } from "./archives/member.ts";
import { asUnreadable, membersOf, streamedMembersOf } from "./archives/members.ts";
import { segmentsOf } from "./archives/tree.ts";
import { asChunks, type Bytes, bytesOf, chunksOf, UnreadableContent } from "./bytes.ts";
import { FORM_BYTES, type Signature, signatureOf } from "./form.ts";
import { MIB } from "./limits.ts";
import type { Listing } from "./listing.ts";
import { INSIDE, isLitter, isNamedAsArchive, isRepositorySettings } from "./names.ts";
import type { FileStream, PackageFile } from "./types.ts";
import type { Unread } from "./unread.ts";

type FileMember = Member & { kind: "file" };

interface Level {
  /** Empty for the source, and `code.zip!/` for an archive inside it. */
  prefix: string;
  depth: number;
  budget?: Budget;
  cost: number;
  /** Archives that must wait until the xz archive around them is closed: the library reads one at a time. */
  afterXz?: (() => AsyncGenerator<FileStream | Unread>)[];
}

/** A second pass over the source, which hands out every file's bytes and keeps none. */
export class Streams {
  #listing: Listing;
  #indexed: Map<string, PackageFile>;
  #innerBudget: Budget;
  /** Bytes that are held in memory now. */
  #held = 0;

  constructor(listing: Listing) {
    this.#listing = listing;
    this.#indexed = new Map(listing.files.map((file) => [file.path, file]));
    this.#innerBudget = new Budget(listing.limits.innerBytes, listing.limits.files);
  }

  async *all(): AsyncGenerator<FileStream | Unread> {
    const afterXz: Level["afterXz"] = this.#listing.isSourceXz ? [] : undefined;
    yield* this.#members(this.#listing.sourceMembers(), { prefix: "", depth: 0, cost: 1, afterXz });
    for (const archive of afterXz ?? []) yield* archive();
  }

  async *#members(members: AsyncIterable<Member> | Iterable<Member>, level: Level) {
    for await (const member of members) {
      level.budget?.countMember();
      if (member.kind !== "file") continue;
      level.budget?.spend((member.size ?? 0) * level.cost);
      const { segments } = segmentsOf(member.name);
      const path = level.prefix + (member.open ? member.name : segments.join("/"));
      if (!segments.some(isLitter) || isRepositorySettings(path)) yield* this.#file(path, member, level);
    }
  }

  async *#file(path: string, member: FileMember, level: Level): AsyncGenerator<FileStream | Unread> {
    const file = this.#indexed.get(path);
    const kept = file && this.#listing.replaced.size === 0 ? this.#listing.contents.kept.get(file) : undefined;
    let failure: UnreadableContent | undefined;
    let delivered = 0;
    let opened: (Bytes & Disposable) | undefined;
    let held = 0;
    const direct = (): Bytes | undefined =>
      kept && kept.length === member.size ? bytesOf(kept) : opened ??= member.open?.();
    const chunks = async function* (): AsyncGenerator<Uint8Array> {
      try {
        const bytes = direct();
        for await (const chunk of bytes ? chunksOf(bytes) : asChunks(member.content())) {
          if (member.size === undefined) level.budget?.spend(chunk.length * level.cost);
          delivered += chunk.length;
          yield chunk;
        }
      } catch (error) {
        failure = asUnreadable(error);
      }
    };
    const whole = async (): Promise<Bytes | undefined> => {
      try {
        const bytes = direct();
        if (bytes) return bytes;
        const content = await this.#hold(chunks(), member.size);
        this.#held += held = content.length;
        return failure ? undefined : bytesOf(content);
      } catch (error) {
        failure = asUnreadable(error);
        delivered = 0;
      }
    };
    try {
      if (file ? file.form !== "archive" : !isNamedAsArchive(path)) {
        yield { path, file, size: member.size, chunks, whole };
      } else {
        const fits = member.open || (member.size ?? 0) <= this.#listing.limits.heldBytes - this.#held;
        const streamed = fits ? undefined : streamedMembersOf(path, chunks());
        if (streamed) yield* this.#archive(path, streamed, { size: member.size!, signature: undefined }, level);
        const bytes = streamed ? undefined : await whole();
        if (bytes) {
          const packed = { size: bytes.size, signature: signatureOf(bytes.slice(0, FORM_BYTES)) };
          const expand = (outer: Level) => this.#archive(path, membersOf(path, bytes), packed, outer);
          if (level.afterXz && packed.signature === "xz") {
            level.afterXz.push(() => expand({ ...level, afterXz: undefined }));
            held = 0;
          } else yield* expand(level);
        }
      }
    } finally {
      this.#held -= held;
      opened?.[Symbol.dispose]();
    }
    if (failure) yield { path, read: delivered > 0 ? "part" : "none", reason: failure.afterPath };
  }

  async *#archive(
    path: string,
    members: AsyncIterable<Member>,
    { size, signature }: { size: number; signature: Signature | undefined },
    outer: Level,
  ): AsyncGenerator<FileStream | Unread> {
    const { archiveDepth } = this.#listing.limits;
    const afterXz: Level["afterXz"] = [];
    const level: Level = {
      prefix: path + INSIDE,
      depth: outer.depth + 1,
      budget: (outer.budget ?? this.#innerBudget).shareFor(size, signature),
      cost: Budget.costPerByte(signature),
      afterXz: signature === "xz" ? afterXz : outer.afterXz,
    };
    let read: Unread["read"] = "none";
    try {
      if (level.depth > archiveDepth) {
        throw new UnreadableContent("too-large", `it lies inside ${archiveDepth} other archives`);
      }
      for await (const item of this.#members(members, level)) {
        read = "part";
        yield item;
      }
    } catch (error) {
      yield { path, read, reason: asUnreadable(error, path).afterPath };
    }
    for (const archive of afterXz) yield* archive();
  }

  async #hold(chunks: AsyncIterable<Uint8Array>, size: number | undefined): Promise<Uint8Array> {
    const { heldBytes } = this.#listing.limits;
    const tooLarge = () =>
      new UnreadableContent("too-large", `it is inside an archive, where at most ${heldBytes / MIB} MiB can be opened`);
    const room = heldBytes - this.#held;
    if ((size ?? 0) > room) throw tooLarge();
    const content = new Uint8Array(size ?? room);
    let length = 0;
    for await (const chunk of chunks) {
      if (length + chunk.length > content.length) throw tooLarge();
      content.set(chunk, length);
      length += chunk.length;
    }
    return content.subarray(0, length);
  }
}
