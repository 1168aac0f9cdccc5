import { createHash } from "node:crypto";
import { sha256Hex } from "../../system/hash.ts";
import { type Bytes, bytesOf, type Chunks, UnreadableContent } from "../bytes.ts";
import { isNamedAsArchive } from "../names.ts";
import { signatureOf } from "../form.ts";
import { MIB, WHOLE_DOCUMENT_BYTES, WHOLE_TEXT_BYTES } from "../limits.ts";
import type { ListedFile, Listing } from "../listing.ts";
import { isLongText } from "../long-texts.ts";
import { MemberCache } from "../member-cache.ts";
import { Budget } from "./budget.ts";
import type { Member } from "./member.ts";
import { asUnreadable, membersOf } from "./members.ts";
import { ArchiveTree } from "./tree.ts";

interface Expansion {
  readonly tree: ArchiveTree;
  /** 0 for the source. */
  readonly depth: number;
  readonly budget: Budget;
  /** What a byte costs: slow formats use the budget up sooner. */
  readonly cost: number;
  /** Work that must wait until the xz archive around this one is closed: the library reads one at a time. */
  readonly afterXz?: (() => Promise<void>)[];
}

/** Lists archives' members as files of the package. Nothing is written to the disk. */
export class Expander {
  #listing: Listing;
  #cache: MemberCache;
  #innerBudget: Budget;
  /** Bytes of inner archives that are in memory now. */
  #held = 0;

  constructor(listing: Listing) {
    this.#listing = listing;
    this.#cache = new MemberCache(listing);
    this.#innerBudget = new Budget(listing.limits.innerBytes, listing.limits.files);
  }

  /** Lists the members as the package's own files. Throws `UnreadableContent`. */
  async addSource(members: AsyncIterable<Member> | Iterable<Member>, size: number, isXz = false): Promise<void> {
    const { sourceBytes, sourceRatio, files } = this.#listing.limits;
    const budget = new Budget(Math.max(sourceBytes, sourceRatio * size), files);
    await this.#addMembers(members, { tree: new ArchiveTree(this.#listing), depth: 0, budget, cost: 1 }, isXz);
  }

  /** Lists the members under the archive's path. What goes wrong is a warning, and members read so far stay. */
  async addInner(archive: ListedFile, bytes: Bytes, outer?: Expansion): Promise<void> {
    const depth = (outer?.depth ?? 0) + 1;
    const signature = signatureOf(bytes.slice(0, 512));
    const expansion: Expansion = {
      tree: new ArchiveTree(this.#listing, archive),
      depth,
      budget: (outer?.depth ? outer.budget : this.#innerBudget).shareFor(bytes.size, signature),
      cost: Budget.costPerByte(signature),
      afterXz: outer?.afterXz,
    };
    try {
      const { archiveDepth } = this.#listing.limits;
      if (depth > archiveDepth) {
        throw new UnreadableContent("too-large", `it lies inside ${archiveDepth} other archives`);
      }
      await this.#addMembers(membersOf(archive.path, bytes), expansion, signature === "xz");
      this.#listing.contents.needNoText.add(archive);
    } catch (error) {
      this.#giveUp(archive, asUnreadable(error, archive.path), expansion.tree.isEmpty ? "none" : "part");
    }
  }

  async #addMembers(
    members: AsyncIterable<Member> | Iterable<Member>,
    within: Expansion,
    isXz: boolean,
  ): Promise<void> {
    const afterXz: Expansion["afterXz"] = [];
    const expansion = isXz ? { ...within, afterXz } : within;
    try {
      for await (const member of members) {
        expansion.budget.countMember();
        const path = expansion.tree.place(member);
        if (member.kind !== "file") continue;
        if (path !== undefined) await this.#addFile(path, member, expansion);
        // Skipping a tar's member means unpacking it all the same.
        else spend(expansion, member.size ?? 0);
      }
    } catch (error) {
      throw asUnreadable(error);
    } finally {
      expansion.tree.close();
      for (const work of afterXz) await work();
    }
  }

  async #addFile(path: string, member: Member & { kind: "file" }, expansion: Expansion): Promise<void> {
    // A size that is declared is refused before any work is done. Readers fail where the content exceeds it.
    if (member.size !== undefined) spend(expansion, member.size);
    const content = member.content();
    const { start, size, sha256 } = content instanceof Uint8Array
      ? { start: content, size: content.length, sha256: sha256Hex(content) }
      : await this.#digest(path, content, member.size, expansion);
    const file = this.#listing.add(path, size, sha256, start);
    expansion.tree.record(file);
    this.#cache.keep(file, start);
    if (file.form !== "archive" || this.#listing.isSetAsideByPath(file)) return;
    if (start.length < size) {
      const cause = `it is inside another archive, where at most ${
        this.#listing.limits.heldBytes / MIB
      } MiB can be opened`;
      return this.#giveUp(file, new UnreadableContent("too-large", cause));
    }
    this.#held += size;
    const expand = async (outer: Expansion): Promise<void> => {
      await this.addInner(file, bytesOf(start), outer);
      this.#held -= size;
    };
    if (expansion.afterXz && signatureOf(start) === "xz") {
      expansion.afterXz.push(() => expand({ ...expansion, afterXz: undefined }));
    } else await expand(expansion);
  }

  /** Hashes all of a member, and holds as much of its start as its kind needs. */
  async #digest(path: string, chunks: Chunks, declared: number | undefined, expansion: Expansion) {
    const start = new Uint8Array(wantedBytes(path, declared, this.#listing.limits.heldBytes - this.#held));
    const whole = createHash("sha256");
    let size = 0;
    for await (const chunk of chunks) {
      if (size < start.length) start.set(chunk.subarray(0, start.length - size), size);
      size += chunk.length;
      whole.update(chunk);
      if (declared === undefined) spend(expansion, chunk.length);
      else if (size > declared) break;
    }
    if (declared !== undefined && size !== declared) {
      throw new UnreadableContent("corrupt", "a member has the wrong size");
    }
    return { start: start.subarray(0, size), size, sha256: whole.digest("hex") };
  }

  #giveUp(archive: ListedFile, cause: UnreadableContent, read: "part" | "none" = "none"): void {
    const { reason, message } = cause;
    this.#listing.markUnreadable(archive, cause, read);
    const next = reason === "corrupt" ? "Pack it again" : "Unpack it to have its files checked";
    const state = reason === "corrupt" ? "is corrupt" : "was not fully read";
    this.#listing.warn(cause.archiveCode, archive.path, `${archive.path} ${state}: ${message}. ${next}.`);
  }
}

function spend({ budget, cost }: Expansion, bytes: number): void {
  budget.spend(bytes * cost);
}

/** Archives, notebooks and documents are of use only whole. Of anything else the start will do. */
function wantedBytes(path: string, size: number | undefined, roomForArchives: number): number {
  const isDocument = /\.(?:ipynb|pdf|doc[xm]|odt|rtf|mlx|xls[xm]|ods)$/i.test(path) ||
    isLongText(path, size ?? WHOLE_DOCUMENT_BYTES);
  const most = Math.max(
    WHOLE_TEXT_BYTES,
    isNamedAsArchive(path) ? roomForArchives : isDocument ? WHOLE_DOCUMENT_BYTES : 0,
  );
  return size === undefined ? most : size <= most ? size : WHOLE_TEXT_BYTES;
}
