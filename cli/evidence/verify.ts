import { signaturePathOf, signFile } from "../../agents/evidence/signature.ts";
import { verifyFile, verifyStore } from "../../agents/evidence/verify.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { realPath } from "../../core/store/location.ts";
import { InputError } from "../../core/system/errors.ts";
import { Page } from "../../reports/layout.ts";
import { verificationPage } from "../../reports/verification.ts";
import { callerPath } from "../options/paths.ts";
import { type ListOptions, printAs } from "../output/report.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";
import { runNamed } from "./names.ts";

export interface SignersOption {
  allowedSigners?: string;
}

export async function verify(
  target: string | undefined,
  options: ListOptions & SignersOption & { package?: string },
): Promise<void> {
  const packagePath = options.package === undefined ? undefined : realPath(callerPath(options.package));
  const allowedSigners = options.allowedSigners && callerPath(options.allowedSigners);
  const isFile = target !== undefined &&
    (infoOf(callerPath(target))?.isDirectory === false || (/[./\\]/.test(target) && !target.includes("#")));
  if (allowedSigners && !isFile) {
    throw new InputError("Only a file has a signature. Name one, or leave out --allowed-signers.");
  }
  using store = isFile ? undefined : existingStore(options);
  const result = store
    ? await verifyStore(store, target, packagePath, (name) => runNamed(store, name))
    : await verifyFile(callerPath(target!), { packagePath, allowedSigners });
  printAs(options, result, (screen) => verificationPage(result, screen));
  if (!result.ok) Deno.exitCode = EXIT_VERIFICATION_FAILED;
}

export async function sign(files: string[], options: ListOptions & { key?: string }): Promise<void> {
  const signed: { path: string; signature: string; fingerprint: string | null }[] = [];
  for (const path of files.map(callerPath)) {
    const { fingerprint } = await signFile(path, options.key && callerPath(options.key));
    signed.push({ path, signature: signaturePathOf(path), fingerprint });
  }
  printAs(options, { signed }, (screen) => {
    const page = new Page(screen);
    for (const { signature } of signed) page.addWhole(`Wrote ${signature}`);
    return page.add("Send it with the file. Your key is:").addWhole(`  ${signed[0]!.fingerprint}`);
  });
}
