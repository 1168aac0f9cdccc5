import { Buffer, constants } from "node:buffer";
import { InputError } from "../system/errors.ts";
import { decodeText } from "../package/decode.ts";
import { readBytes } from "../system/table-text.ts";
import { Bundle, type SealedBundle } from "./bundle.ts";

const FORMAT = "reprojury-evidence";
const VERSION = 1;

/** JSON entries travel as text, so that a person can read and search the file. */
type EncodedBlob = { text: string } | { base64: string };

interface ExportFile {
  format: typeof FORMAT;
  version: number;
  bundles: { digest: string; manifest: string }[];
  blobs: Record<string, EncodedBlob>;
}

/** One self-contained JSON text that holds the bundles. Throws `AlteredEvidence` rather than pass on damage. */
export function exportBundles(bundles: readonly SealedBundle[]): string {
  const blobs: ExportFile["blobs"] = {};
  for (const sealed of bundles) {
    const bundle = new Bundle(sealed);
    for (const { name, type, sha256 } of bundle.entries) blobs[sha256] ??= encode(bundle.bytes(name)!, type);
  }
  const listed = bundles.map(({ digest, manifest }) => ({ digest, manifest }));
  try {
    return JSON.stringify({ format: FORMAT, version: VERSION, bundles: listed, blobs } satisfies ExportFile, null, 1) +
      "\n";
  } catch (error) {
    const limit = Math.floor(constants.MAX_STRING_LENGTH / 1e6);
    throw new InputError(`An exported file holds at most ${limit} MB. Export fewer runs at once.`, { cause: error });
  }
}

function encode(content: Uint8Array, type: "json" | "bytes"): EncodedBlob {
  const buffer = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  return type === "json" ? { text: buffer.toString("utf8") } : { base64: buffer.toString("base64") };
}

/** The bundles in an exported file, unchecked: pass each to `verifyBundle`. */
export function readExport(path: string): SealedBundle[] {
  return bundlesIn(decodeText(readBytes(path)), path);
}

/** As `readExport`, for its text. Errors call it `name`. */
export function bundlesIn(text: string, name: string): SealedBundle[] {
  const { bundles, blobs } = parseExport(text, name);
  return bundles.map(({ digest, manifest }) => ({ digest, manifest, blob: (sha256) => decode(blobs[sha256]) }));
}

function decode(blob: unknown): Uint8Array | undefined {
  const { text, base64 } = (blob ?? {}) as { text?: unknown; base64?: unknown };
  // With both, a person could read one and the check another.
  if (typeof text === "string" && base64 === undefined) return new TextEncoder().encode(text);
  if (typeof base64 === "string" && text === undefined) return Buffer.from(base64, "base64");
  return undefined;
}

function parseExport(text: string, path: string): ExportFile {
  const refuse = (cause: string): InputError =>
    new InputError(`${path} is not a whole evidence file: ${cause}. Make one with \`reprojury evidence export\`.`);
  let file: ExportFile | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw refuse("it is not JSON, or was cut short");
  }
  if (file?.format !== FORMAT) throw refuse(`its format is not "${FORMAT}"`);
  if (file.version > VERSION) {
    throw new InputError(
      `${path} is from a newer reprojury (format ${file.version}; this one reads up to ${VERSION}). Upgrade reprojury.`,
    );
  }
  const { version, bundles, blobs } = file;
  const whole = version === VERSION && typeof blobs === "object" && blobs !== null && Array.isArray(bundles) &&
    bundles.length > 0 &&
    bundles.every((bundle) => typeof bundle?.digest === "string" && typeof bundle.manifest === "string");
  if (!whole) throw refuse("its version, bundles or blobs are missing");
  return file;
}
