import { CHECK, checkEntry } from "../../agents/check/record.ts";
import { startReader } from "../../agents/reader/client.ts";
import { compareFiles, countChanges, type FileChanges } from "../../core/comparison.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { Bundle, parseManifest, REVIEW, runIdOf, type SealedBundle } from "../../core/store/bundle.ts";
import { isDamage } from "../../core/store/fault.ts";
import { realPath } from "../../core/store/location.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { readExport } from "../../core/store/transfer.ts";
import { type Alteration, verifyBundle } from "../../core/store/verify.ts";
import { type Verification, verificationPage } from "../../reports/verification.ts";
import { callerPath } from "../paths.ts";
import { type ListOptions, printAs } from "../report-output.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";

interface Examined {
  sealed: SealedBundle;
  alterations: Alteration[];
}

export async function verify(target: string | undefined, options: ListOptions & { package?: string }): Promise<void> {
  const packagePath = options.package === undefined ? undefined : realPath(callerPath(options.package));
  const isFile = target !== undefined && (infoOf(callerPath(target))?.isDirectory === false || /[./\\]/.test(target));
  using store = isFile ? undefined : existingStore(options);
  const { examined, damage } = store
    ? examineStore(store, target, packagePath)
    : { examined: examineFile(callerPath(target!)), damage: [] };
  const result = summarize(examined, damage);
  if (packagePath !== undefined && result.ok) {
    const files = await changedFiles(examined, packagePath);
    result.package = { path: packagePath, ...files };
    result.ok = countChanges(files) === 0;
  }
  printAs(options, result, (screen) => verificationPage(result, screen));
  if (!result.ok) Deno.exitCode = EXIT_VERIFICATION_FAILED;
}

export function examineFile(path: string): Examined[] {
  return readExport(path).map((sealed) => ({ sealed, alterations: verifyBundle(sealed) }));
}

export function summarize(examined: Examined[], damage: string[] = []): Verification {
  const runs = examined.map(({ sealed: { digest }, alterations }) => ({
    id: runIdOf(digest),
    digest,
    ok: alterations.length === 0,
    alterations,
  }));
  return { ok: damage.length === 0 && runs.every(({ ok }) => ok), runs, damage };
}

function examineStore(store: Store, name?: string, packagePath?: string): { examined: Examined[]; damage: string[] } {
  try {
    const chosen = name !== undefined ? store.find(name) : packagePath && lastCheckOf(store, packagePath);
    const damage = chosen ? [] : store.damage();
    const runs = chosen
      ? [chosen, ...store.list({ kind: REVIEW, label: chosen.digest })]
      : damage.length > 0
      ? []
      : store.list();
    const examined = runs.map(({ digest }) => ({ sealed: store.sealed(digest), alterations: store.verify(digest) }));
    return { examined, damage };
  } catch (error) {
    if (!isDamage(error)) throw error;
    return { examined: [], damage: [messageOf(error)] };
  }
}

function lastCheckOf(store: Store, path: string): RunListing {
  const [last] = store.list({ kind: CHECK, label: path, limit: 1 });
  if (last) return last;
  throw new InputError(
    `No stored check is of ${path}. Name the run too: \`reprojury evidence verify RUN --package PATH\`.`,
  );
}

async function changedFiles(examined: Examined[], path: string): Promise<FileChanges> {
  const checks = examined.filter(({ sealed }) => parseManifest(sealed.manifest)?.kind === CHECK);
  if (checks.length !== 1) {
    throw new InputError(`--package compares a package with one check, and there are ${checks.length} here. Name one.`);
  }
  await using reader = startReader(path);
  const { files } = await reader.call("index", null);
  return compareFiles(checkEntry(new Bundle(checks[0]!.sealed), "files.json"), files);
}
