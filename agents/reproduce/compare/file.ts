/** Compares one output's shipped bytes with its regenerated ones. */
import { Buffer } from "node:buffer";
import { UnreadableContent } from "../../../core/package/bytes.ts";
import { latin1 } from "../../../core/package/decode.ts";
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
  if (shipped.length === 0) return { status: "new", message: "The shipped file is empty." };
  if (regenerated.length === 0) return { status: "differs", message: "The run left it empty." };
  const [a, b, c] = await Promise.allSettled(
    [shipped, regenerated, second].map((bytes) => bytes && contentOf(path, bytes)),
  );
  if (a!.status === "rejected" || b!.status === "rejected") {
    const { reason } = (a!.status === "rejected" ? a : b) as PromiseRejectedResult;
    const cause = reason instanceof UnreadableContent ? reason.message : "it is damaged";
    const side = a!.status === b!.status
      ? "it"
      : a!.status === "rejected"
      ? "the shipped file"
      : "the regenerated file";
    const repeats = !second
      ? ""
      : Buffer.compare(regenerated, second) === 0
      ? " Both runs gave the same bytes."
      : " So do those of two runs.";
    return { status: "needs-a-look", message: `The bytes differ, and ${side} cannot be compared: ${cause}.${repeats}` };
  }
  const again = c!.status === "fulfilled" ? c!.value : undefined;
  const findings = new Findings();
  compareSections(a!.value!.sections, b!.value!.sections, again?.sections, findings);
  if (a!.value!.figures.length === 0 && shipped.includes(13) !== regenerated.includes(13)) {
    findings.forgiven.add("line ends");
  }
  return findings.result();
}
