import { countChanges } from "../core/model/comparison.ts";
import type { Verification } from "../core/store/verify.ts";
import { addFileChanges } from "./evidence.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { plural } from "./wording.ts";

export function verificationPage({ runs, damage, memory, package: files }: Verification, screen: Screen): Page {
  const page = new Page(screen);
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
  if (!first) page.add("The store holds no runs.");
  else if (altered.length > 0) page.add(`${altered.length} of ${plural(runs.length, "run")} failed verification.`);
  else if (runs.length > 1) page.add(styled("green", `All ${runs.length} runs are intact.`));
  else page.add(styled("green", `Run ${first.id} is intact.`)).addWhole(first.digest);
  if (!files) return page;
  const changes = countChanges(files);
  if (changes === 0) return page.add(styled("green", `${files.path} holds exactly the files that were checked.`));
  return addFileChanges(page.add(styled("red", `${plural(changes, "file")} changed in ${files.path}:`)), files);
}
