/** Checks stored and exported runs against their digests. */
import { compareFiles, countChanges, type FileChanges } from "../../core/model/comparison.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { Bundle, parseManifest, runIdOf, type SealedBundle } from "../../core/store/bundle.ts";
import { isDamage } from "../../core/store/fault.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { readExport } from "../../core/store/transfer.ts";
import { type Alteration, gapsBefore, linkOf, type Verification, verifyBundle } from "../../core/store/verify.ts";
import { CHECK } from "../check/record.ts";
import { type PackageIndex, startReader } from "../check/reader/client.ts";

interface Examined {
  sealed: SealedBundle;
  alterations: Alteration[];
}

export interface Imported extends RunListing {
  already_stored: boolean;
}

/** One run with its reviews, or else every run and the store's file. `packagePath` is read again and compared. */
export async function verifyStore(store: Store, name?: string, packagePath?: string): Promise<Verification> {
  try {
    const chosen = name !== undefined ? store.find(name) : packagePath && lastCheckOf(store, packagePath);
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

export async function verifyFile(path: string, packagePath?: string): Promise<Verification> {
  const examined = examineFiles([path]);
  return await withPackage(summarize(examined), examined, packagePath);
}

/** Stores the files' runs, unless any is altered. Only then is the store opened, so that a refusal creates none. */
export function importFiles(paths: string[], open: () => Store): { verification: Verification; imported: Imported[] } {
  const examined = examineFiles(paths);
  const verification = summarize(examined);
  if (!verification.ok) return { verification, imported: [] };
  using store = open();
  const imported = store.transaction(() =>
    examined.map(({ sealed }) => {
      const already_stored = store.has(sealed.digest);
      return { ...store.add(sealed), already_stored };
    })
  );
  return { verification, imported };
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
  { damage = [], memory = [] }: Partial<Pick<Verification, "damage" | "memory">> = {},
): Verification {
  const runs = examined.map(({ sealed: { digest }, alterations }) => ({
    id: runIdOf(digest),
    digest,
    ok: alterations.length === 0,
    alterations,
  }));
  return { ok: damage.length + memory.length === 0 && runs.every(({ ok }) => ok), runs, damage, memory };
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
  const checks = examined.filter(({ sealed }) => [CHECK, REPRODUCTION].includes(parseManifest(sealed.manifest)!.kind));
  if (checks.length !== 1) {
    throw new InputError(`--package compares a package with one check, and there are ${checks.length} here. Name one.`);
  }
  await using reader = startReader(path);
  const { files } = await reader.call("index", null);
  return compareFiles(new Bundle(checks[0]!.sealed).json("files.json") as PackageIndex["files"], files);
}
