import { UnreadableContent } from "../bytes.ts";
import type { Signature } from "../form.ts";
import { GIB, MIB } from "../limits.ts";

const COST_PER_BYTE: Partial<Record<Signature, number>> = { bzip2: 16, xz: 4, "7z": 4, rar: 4 };
/** What one archive inside the package may unpack to: this multiple of its size, or the floor if that is more. */
const [MAX_RATIO, FLOOR_BYTES] = [200, 256 * MIB];

/** What is left to unpack of the source archive, or of all the archives inside the package. */
export class Budget {
  #bytes: number;
  #members: number;
  /** Worded on demand: the first use of a locale costs 20 ms. */
  #limit: () => string;
  #whole?: Budget;

  constructor(bytes: number, members: number) {
    this.#bytes = bytes;
    this.#members = members;
    const size = bytes >= GIB ? `${Math.round(bytes / GIB)} GiB` : `${Math.ceil(bytes / MIB)} MiB`;
    this.#limit = () => `${size} or ${members.toLocaleString("en")} files`;
  }

  /** Slow formats use a budget up sooner. */
  static costPerByte(signature: Signature | undefined): number {
    return (signature && COST_PER_BYTE[signature]) ?? 1;
  }

  /** One archive's share, so that a bomb leaves the rest to the others. */
  shareFor(size: number, signature: Signature | undefined): Budget {
    const share = new Budget(Math.max(FLOOR_BYTES, MAX_RATIO * size * Budget.costPerByte(signature)), Infinity);
    share.#limit = () => `${MAX_RATIO} times its own size`;
    share.#whole = this;
    return share;
  }

  countMember(): void {
    this.#whole?.countMember();
    if (--this.#members < 0) throw this.#exceeded();
  }

  spend(bytes: number): void {
    if (bytes > this.#bytes) throw this.#exceeded();
    this.#whole?.spend(bytes);
    this.#bytes -= bytes;
  }

  #exceeded(): UnreadableContent {
    return new UnreadableContent("too-large", `unpacking it passes the limit of ${this.#limit()}`);
  }
}
