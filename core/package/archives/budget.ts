import { UnreadableContent } from "../bytes.ts";
import type { Signature } from "../form.ts";
import { GIB, MIB } from "../limits.ts";

const COST_PER_BYTE: Partial<Record<Signature, number>> = { bzip2: 16, xz: 4 };

/** What is left to unpack of the source archive, or of all the archives inside the package. */
export class Budget {
  #bytes: number;
  #members: number;
  #limit: string;

  constructor(bytes: number, members: number) {
    this.#bytes = bytes;
    this.#members = members;
    const size = bytes >= GIB ? `${Math.round(bytes / GIB)} GiB` : `${Math.ceil(bytes / MIB)} MiB`;
    this.#limit = `${size} or ${members.toLocaleString("en")} files`;
  }

  /** Slow formats use a budget up sooner. */
  static costPerByte(signature: Signature | undefined): number {
    return (signature && COST_PER_BYTE[signature]) ?? 1;
  }

  countMember(): void {
    if (--this.#members < 0) throw this.#exceeded();
  }

  spend(bytes: number): void {
    if (bytes > this.#bytes) throw this.#exceeded();
    this.#bytes -= bytes;
  }

  #exceeded(): UnreadableContent {
    return new UnreadableContent("too-large", `unpacking it passes the limit of ${this.#limit}`);
  }
}
