/** The process that opens outputs. It may read the folders that hold them, and nothing else. */
import "../../check/reader/stray-failures.ts";
import { Buffer } from "node:buffer";
import { bytesOnDisk, chunksOf } from "../../../core/package/bytes.ts";
import { MIB } from "../../../core/package/limits.ts";
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import { contentOf, MAX_BYTES } from "./read.ts";
import { setKnownValues } from "../../../core/sensitive/masking.ts";
import type { ClaimSearch } from "./claims/search.ts";
import type { Content } from "./content.ts";
import { textSections } from "./formats/printed.ts";
import { compareBytes } from "./file.ts";
import type { ComparerCalls, OnDisk } from "./process.ts";

function bytesOf({ path, size }: OnDisk): Uint8Array {
  using bytes = bytesOnDisk(path, size);
  return bytes.slice(0, size);
}

function areIdentical(a: OnDisk, b: OnDisk): boolean {
  if (a.size !== b.size) return false;
  using first = bytesOnDisk(a.path, a.size);
  using second = bytesOnDisk(b.path, b.size);
  const others = chunksOf(second);
  return chunksOf(first).every((chunk) => Buffer.compare(chunk, others.next().value ?? new Uint8Array()) === 0);
}

async function outputContent(name: string, source: OnDisk | string): Promise<Content | undefined> {
  if (typeof source === "string") return { sections: textSections(source), figures: [] };
  return await contentOf(name, bytesOf(source)).catch(() => undefined);
}

let search: ClaimSearch | undefined;

async function claimSearch(): Promise<ClaimSearch> {
  return search ??= new (await import("./claims/search.ts")).ClaimSearch();
}

const calls: ComparerCalls = {
  mask: setKnownValues,
  async compare({ name, shipped, regenerated, second }) {
    if (areIdentical(shipped, regenerated)) return { status: "identical" };
    if (Math.max(shipped.size, regenerated.size) > MAX_BYTES) {
      return { status: "needs-a-look", message: `The bytes differ. Files over ${MAX_BYTES / MIB} MiB are not opened.` };
    }
    const again = second && second.size <= MAX_BYTES ? bytesOf(second) : undefined;
    return await compareBytes(name, bytesOf(shipped), bytesOf(regenerated), again);
  },
  async gather({ name, source }) {
    const content = await outputContent(name, source);
    return !content || (await claimSearch()).add(name, content);
  },
  async numbers({ name, source }) {
    const { sections = [], figures = [] } = await outputContent(name, source) ?? {};
    const { placedNumbers, shownValues } = await import("./placed-numbers.ts");
    return { placed: placedNumbers(sections), shown: shownValues({ sections, figures }) };
  },
  async claims({ paper, wantsOptions }) {
    const gathered = await claimSearch();
    search = undefined;
    return gathered.claims(paper, wantsOptions);
  },
  async picture({ name, file, figure }) {
    const { figures } = await contentOf(name, bytesOf(file));
    return await (await import("./figures.ts")).pictureOf(figures.find(({ name }) => name === figure)!);
  },
};
serveSupervisor(calls);
