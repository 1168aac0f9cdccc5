import { verifyFile, verifyStore } from "../../agents/evidence/verify.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { realPath } from "../../core/store/location.ts";
import { verificationPage } from "../../reports/verification.ts";
import { callerPath } from "../options/paths.ts";
import { type ListOptions, printAs } from "../output/report.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "./existing-store.ts";

export async function verify(target: string | undefined, options: ListOptions & { package?: string }): Promise<void> {
  const packagePath = options.package === undefined ? undefined : realPath(callerPath(options.package));
  const isFile = target !== undefined && (infoOf(callerPath(target))?.isDirectory === false || /[./\\]/.test(target));
  using store = isFile ? undefined : existingStore(options);
  const result = await (store ? verifyStore(store, target, packagePath) : verifyFile(callerPath(target!), packagePath));
  printAs(options, result, (screen) => verificationPage(result, screen));
  if (!result.ok) Deno.exitCode = EXIT_VERIFICATION_FAILED;
}
