import { UnreadableContent } from "./bytes.ts";
import { memoryOf } from "./contents.ts";
import { documentRank } from "./documents/ranking.ts";
import { HEAD_BYTES, KIB, SAMPLE_BYTES, WHOLE_TEXT_BYTES } from "./limits.ts";
import type { ListedFile, Listing } from "./listing.ts";
import { isLongText, longText } from "./long-texts.ts";
import { isReadme, roleOf } from "./names.ts";
import { readNotebook } from "./read-notebooks.ts";

/** Enough for a table's header and first rows, once there is no room for more. */
const SHORT_SAMPLE_BYTES = 2 * KIB;

type Category = "readme" | "docs" | "code" | "long" | "document" | "data" | "short" | "head";

/**
 * Decides what stays in memory of archive members, which stream past only once. Each kind has room of its own,
 * so that no amount of data crowds out the docs and code that come after it.
 */
export class MemberCache {
  #listing: Listing;
  #room: Record<Category, number>;

  constructor(listing: Listing) {
    this.#listing = listing;
    const share = listing.limits.keptBytes / 19;
    this.#room = {
      readme: 2 * share,
      docs: 2 * share,
      code: 4 * share,
      long: 3 * share,
      document: 3 * share,
      data: 3 * share,
      short: share,
      head: share,
    };
  }

  /** `content` is the whole file or its start. What is kept is copied. */
  keep(file: ListedFile, content: Uint8Array): void {
    const isOwn = !this.#listing.isSetAsideByPath(file);
    const category = !isOwn ? "data" : isReadme(file.path) ? "readme" : roleOf(file.path);
    const isWhole = content.length === file.size;
    if (file.form === "text") {
      const long = isOwn && isWhole && isLongText(file.path, file.size) ? longText(file, content) : undefined;
      if (long && this.#take(memoryOf(long), category === "readme" ? category : "long")) {
        return void this.#listing.contents.converted.set(file, long);
      }
      const text = file.size > WHOLE_TEXT_BYTES ? content.subarray(0, SAMPLE_BYTES) : content;
      if (this.#put(file, text, category) || this.#put(file, text, "data")) return;
      if (!this.#put(file, text.subarray(0, SHORT_SAMPLE_BYTES), "short")) this.#leaveOut(file);
    } else if (file.form === "notebook") {
      const text = readNotebook(this.#listing, file, isWhole ? content : undefined);
      if (text && this.#take(memoryOf(text), category)) this.#listing.contents.converted.set(file, text);
      else if (text) this.#leaveOut(file);
    } else if (file.form === "document" || file.form === "workbook") {
      const wrapper = file.path.slice(0, file.path.indexOf("/") + 1);
      const rank = documentRank(file, wrapper, () => isWhole ? content : undefined);
      if (rank === "plot") this.#listing.contents.needNoText.add(file);
      else if (isOwn && isWhole && rank !== "output" && this.#put(file, content, rank === 0 ? "readme" : "document")) {
        return;
      }
      this.#put(file, content.subarray(0, SHORT_SAMPLE_BYTES), "head");
    } else {
      const isPicture = /\.(?:png|jpe?g|gif|tiff?|eps|bmp)$/i.test(file.path);
      this.#put(file, content.subarray(0, isOwn && !isPicture ? HEAD_BYTES : KIB / 2), "head");
    }
  }

  #put(file: ListedFile, bytes: Uint8Array, category: Category): boolean {
    if (!this.#take(bytes.length, category)) return false;
    this.#listing.contents.kept.set(file, new Uint8Array(bytes));
    return true;
  }

  #take(bytes: number, category: Category): boolean {
    if (bytes > this.#room[category]) return false;
    this.#room[category] -= bytes;
    return true;
  }

  #leaveOut(file: ListedFile): void {
    const cause = new UnreadableContent("too-large", "it is in an archive that holds more text than is kept in memory");
    this.#listing.markUnreadable(file, cause);
    this.#listing.warnOnce(
      "text-not-kept",
      "The archives hold more text than is kept in memory, so some files were hashed but not read. " +
        "Unpack them and check the folder to have all read.",
    );
  }
}
