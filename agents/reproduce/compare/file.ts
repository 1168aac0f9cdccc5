/** Compares one output's shipped bytes with its regenerated ones. */
import { Buffer } from "node:buffer";
import { UnreadableContent } from "../../../core/package/bytes.ts";
import { latin1 } from "../../../core/package/decode.ts";
import type { Content } from "./content.ts";
import { type Comparison, Findings } from "./findings.ts";
import { contentOf } from "./read.ts";
import { compareSections } from "./sections.ts";

export async function compareBytes(
  path: string,
  shipped: Uint8Array,
  regenerated: Uint8Array,
  second?: Uint8Array,
): Promise<Comparison> {
  if (Buffer.compare(shipped, regenerated) === 0) return { status: "identical" };
  if (latin1(shipped.subarray(0, 60)).startsWith("version https://git-lfs.")) {
    return { status: "new", message: "The shipped file is only a Git LFS pointer." };
  }
  if (regenerated.length === 0) return { status: "differs", message: "The run left it empty." };
  const read = (bytes: Uint8Array): Promise<Content | string> =>
    contentOf(path, bytes).catch((error: unknown) =>
      error instanceof UnreadableContent ? error.message : "it is damaged"
    );
  const [a, b, again] = [await read(shipped), await read(regenerated), second && await read(second)];
  if (typeof a === "string" || typeof b === "string") {
    const [side, cause] = typeof a === "string" ? ["shipped", a] : ["regenerated", b];
    return { status: "needs-a-look", message: `The bytes differ, and the ${side} file cannot be compared: ${cause}.` };
  }
  const isEmpty = ({ sections, figures, unread }: Content): boolean =>
    !unread && figures.length === 0 && sections.every(({ rows, header = [] }) => rows.length + header.length === 0);
  if (isEmpty(a)) return { status: "new", message: "The shipped file holds no results." };
  const c = typeof again === "object" ? again : undefined;
  const findings = new Findings();
  compareSections(a.sections, b.sections, c?.sections, findings);
  if (a.figures.length + b.figures.length > 0) {
    await (await import("./figures.ts")).compareFigures(a.figures, b.figures, c?.figures, findings);
  } else if (!shipped.includes(0) && shipped.includes(13) !== regenerated.includes(13)) {
    findings.forgiven.add("line ends");
  }
  if (a.unread !== b.unread && findings.status === "equivalent") {
    const what = a.sections.length + a.figures.length > 0
      ? "What can be read agrees, but another part differs"
      : "The bytes differ, and this format is not read";
    findings.note(
      "needs-a-look",
      `${what}.${!c ? "" : c.unread === b.unread ? " Both runs gave the same." : " Two runs differ too."}`,
    );
  }
  return findings.result();
}
