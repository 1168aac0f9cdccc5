import { countChanges, type FileChanges } from "../core/comparison.ts";
import type { Alteration } from "../core/store/verify.ts";
import { addFileChanges } from "./evidence.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { plural } from "./wording.ts";

/** What `evidence verify --format json` prints. */
export interface Verification {
  ok: boolean;
  runs: { id: string; digest: string; ok: boolean; alterations: Alteration[] }[];
  /** What SQLite finds wrong with the store's file. */
  damage: string[];
  /** With `--package`: how its files differ from those that were checked. */
  package?: FileChanges & { path: string };
}

export function verificationPage({ runs, damage, package: files }: Verification, screen: Screen): Page {
  const page = new Page(screen);
  if (damage.length > 0) {
    page.add(styled("red", "The store's file is damaged. A run that still verifies by its id can be exported."));
    for (const message of damage) page.add(message, { lead: "  " });
    return page;
  }
  const altered = runs.filter(({ ok }) => !ok);
  for (const { id, alterations } of altered) {
    page.add([styled("red", "ALTERED"), ` run ${id}`]);
    for (const { message } of alterations) page.add(message, { lead: "  " });
  }
  const [first] = runs;
  if (!first) page.add("The store holds no runs.");
  else if (altered.length > 0) page.add(`${altered.length} of ${plural(runs.length, "run")} failed verification.`);
  else if (runs.length > 1) page.add(styled("green", `All ${runs.length} runs are intact.`));
  else page.add(styled("green", `Run ${first.id} is intact.`)).addWhole(first.digest);
  if (!files) return page;
  const changes = countChanges(files);
  if (changes === 0) return page.add(styled("green", `${files.path} holds exactly the files that were checked.`));
  return addFileChanges(page.add(styled("red", `${plural(changes, "file")} changed in ${files.path}:`)), files);
}
