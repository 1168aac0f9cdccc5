import { countChanges } from "../core/model/comparison.ts";
import type { Verification } from "../core/store/verify.ts";
import { addFileChanges } from "./evidence.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { plural } from "./wording.ts";

export function verificationPage(verification: Verification, screen: Screen): Page {
  const { runs, damage, memory, package: files } = verification;
  const page = addSignatures(new Page(screen), verification);
  if (damage.length > 0) {
    page.add(styled("red", "The store's file is damaged. A run that still verifies by its id can be exported."));
    for (const message of damage) page.add(message, { lead: "  " });
    return page;
  }
  const altered = runs.filter(({ ok }) => !ok);
  for (const { id, alterations } of altered) {
    page.add([styled("red", "ALTERED"), ` run ${id}`]);
    for (const message of new Set(alterations.map(({ message }) => message))) page.add(message, { lead: "  " });
  }
  if (memory.length > 0) {
    page.add([
      styled("red", "ALTERED"),
      ` ${plural(memory.length, "remembered answer")} of a model, which will not be reused`,
    ]);
  }
  const [first] = runs;
  if (!first) return verification.files ? page : page.add("The store holds no runs.");
  if (verification.files?.some(({ ok }) => !ok) && altered.length === 0) return page;
  if (altered.length > 0) page.add(`${altered.length} of ${plural(runs.length, "run")} failed verification.`);
  else if (runs.length > 1) page.add(styled("green", `All ${runs.length} runs are intact.`));
  else page.add(styled("green", `Run ${first.id} is intact.`)).addWhole(first.digest);
  if (!files) return page;
  const changes = countChanges(files);
  if (changes === 0) return page.add(styled("green", `${files.path} holds exactly the files that were checked.`));
  return addFileChanges(page.add(styled("red", `${plural(changes, "file")} changed in ${files.path}:`)), files);
}

export function addSignatures(page: Page, { files = [] }: Verification): Page {
  for (const { path, ok, signatures } of files) {
    for (const { ok, fingerprint, signers } of signatures) {
      if (!ok) {
        page.add([styled("red", "BAD SIGNATURE"), ` on ${path}: it was altered, or the signature is not of it.`]);
      } else if (signers.length > 0) page.add(styled("green", `${path} is signed by ${signers.join(", ")}.`));
      else page.add(`${path} is signed with this key, for which no --allowed-signers file vouches:`);
      if (fingerprint) page.addWhole(`  ${fingerprint}`);
    }
    if (!ok && signatures.every(({ ok }) => ok)) {
      page.add([styled("red", "NOT SIGNED"), ` by an allowed signer: ${path}`]);
    }
  }
  return page;
}
