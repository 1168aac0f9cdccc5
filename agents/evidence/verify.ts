/** Checks stored and exported runs against their digests. */
import { compareFiles, countChanges, type FileChanges } from "../../core/model/comparison.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import type { ChainLink } from "../../core/model/review.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { isOwnFile } from "../../core/system/output-file.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { Bundle, ifIntact, parseManifest, runIdOf, type SealedBundle } from "../../core/store/bundle.ts";
import { isDamage } from "../../core/store/fault.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { readExport } from "../../core/store/transfer.ts";
import { type Alteration, gapsBefore, linkOf, type Verification, verifyBundle } from "../../core/store/verify.ts";
import { CHECK } from "../check/record.ts";
import { type PackageIndex, startReader } from "../check/reader/client.ts";
import { readReviews } from "../committee/decisions.ts";
import { signaturePathOf, verifySignatures } from "./signature.ts";

interface Examined {
  sealed: SealedBundle;
  alterations: Alteration[];
}

export interface Imported extends RunListing {
  already_stored: boolean;
}

/** One run with its reviews, or else every run and the store's file. `packagePath` is read again and compared. */
export async function verifyStore(
  store: Store,
  name?: string,
  packagePath?: string,
  find = (name: string): RunListing => store.find(name),
): Promise<Verification> {
  try {
    const chosen = name !== undefined ? find(name) : packagePath && lastCheckOf(store, packagePath);
    const damage = chosen ? [] : store.damage();
    if (damage.length > 0) return summarize([], { damage });
    const digests = chosen
      ? [chosen.digest, ...store.reviewsOf(chosen.digest).filter((digest) => store.has(digest))]
      : store.list().map(({ digest }) => digest);
    const examined = digests.map((digest) => ({ sealed: store.sealed(digest), alterations: store.verify(digest) }));
    return await withPackage(
      summarize(examined, { memory: chosen ? [] : store.juryMemory.verify() }),
      examined,
      packagePath,
    );
  } catch (error) {
    if (!isDamage(error)) throw error;
    return summarize([], { damage: [messageOf(error)] });
  }
}

/** An export, or any file that is signed. With `allowedSigners`, someone in that file must have signed it. */
export async function verifyFile(
  path: string,
  { packagePath, allowedSigners }: { packagePath?: string; allowedSigners?: string } = {},
): Promise<Verification> {
  const signed = await signaturesOf([path], allowedSigners);
  let examined: Examined[] = [];
  try {
    examined = examineFiles([path]);
  } catch (error) {
    const isReport = isOwnFile("report", path);
    if (signed.length === 0 && isReport) {
      throw new InputError(`${path} is a report, and its signature ${signaturePathOf(path)} is not there.`);
    }
    if (signed.length === 0 || !infoOf(path) || (signed[0]!.ok && isOwnFile("export", path))) throw error;
  }
  return await withPackage(summarize(examined, { files: signed }), examined, packagePath);
}

/** Stores the files' runs, unless any is altered. Only then is the store opened, so that a refusal creates none. */
export async function importFiles(
  paths: string[],
  open: () => Store,
  allowedSigners?: string,
): Promise<{ verification: Verification; imported: Imported[] }> {
  const examined = examineFiles(paths);
  const verification = summarize(examined, { files: await signaturesOf(paths, allowedSigners) });
  if (!verification.ok) return { verification, imported: [] };
  using store = open();
  const imported = store.transaction(() =>
    examined.map(({ sealed }) => {
      const link = linkOf(sealed);
      // A copy that comes home adds nothing, and one of an earlier round's decision could outlive its reversal.
      const isCopy = link?.copy_of !== undefined && hasIntactReview(store, link);
      const already_stored = isCopy || store.has(sealed.digest);
      return { ...isCopy ? new Bundle(sealed).listing : store.add(sealed), already_stored };
    })
  );
  return { verification, imported };
}

/** Whether the store has the review that a copy stands for. One that is carried lies on an earlier check. */
function hasIntactReview(store: Store, { copy_of, carried }: ChainLink): boolean {
  if (!carried) return store.has(copy_of!) && verifyBundle(store.sealed(copy_of!)).length === 0;
  const earlier = store.reviewed().find((digest) => runIdOf(digest) === carried.run_id);
  return earlier !== undefined &&
    (ifIntact(() => readReviews(store, earlier).some(({ digest }) => digest === copy_of)) ?? false);
}

async function signaturesOf(paths: string[], allowedSigners?: string): Promise<NonNullable<Verification["files"]>> {
  const files = [];
  for (const path of paths) {
    const signatures = await verifySignatures(path, allowedSigners) ?? [];
    const isVouched = allowedSigners === undefined || signatures.some(({ signers }) => signers.length > 0);
    if (signatures.length > 0 || !isVouched) {
      files.push({ path, ok: isVouched && signatures.every(({ ok }) => ok), signatures });
    }
  }
  return files;
}

function examineFiles(paths: string[]): Examined[] {
  const bundles = paths.flatMap(readExport);
  const present = new Set(bundles.flatMap((sealed) => [sealed.digest, linkOf(sealed)?.copy_of]));
  return bundles.map((sealed) => ({
    sealed,
    alterations: [...verifyBundle(sealed), ...gapsBefore(sealed, (digest) => present.has(digest))],
  }));
}

function summarize(
  examined: Examined[],
  { damage = [], memory = [], files = [] }: Partial<Pick<Verification, "damage" | "memory" | "files">> = {},
): Verification {
  const runs = examined.map(({ sealed: { digest }, alterations }) => ({
    id: runIdOf(digest),
    digest,
    ok: alterations.length === 0,
    alterations,
  }));
  const ok = damage.length + memory.length === 0 && [...runs, ...files].every(({ ok }) => ok);
  return { ok, runs, damage, memory, ...files.length > 0 && { files } };
}

function lastCheckOf(store: Store, path: string): RunListing {
  const [last] = store.list({ kind: CHECK, label: path, limit: 1 });
  if (last) return last;
  throw new InputError(
    `No stored check is of ${path}. Name the run too: \`reprojury evidence verify RUN --package PATH\`.`,
  );
}

async function withPackage(result: Verification, examined: Examined[], path?: string): Promise<Verification> {
  if (path === undefined || !result.ok) return result;
  const files = await changedFiles(examined, path);
  return { ...result, ok: countChanges(files) === 0, package: { path, ...files } };
}

async function changedFiles(examined: Examined[], path: string): Promise<FileChanges> {
  const byKind = Map.groupBy(examined, ({ sealed }) => parseManifest(sealed.manifest)!.kind);
  const checks = byKind.get(CHECK) ?? byKind.get(REPRODUCTION) ?? [];
  if (checks.length !== 1) {
    throw new InputError(`--package compares a package with one check, and there are ${checks.length} here. Name one.`);
  }
  await using reader = startReader(path);
  const { files } = await reader.call("index", null);
  return compareFiles(new Bundle(checks[0]!.sealed).json("files.json") as PackageIndex["files"], files);
}
