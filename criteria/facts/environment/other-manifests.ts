/** What stops Julia's package manager, Cargo and npm: a file that does not parse, or a folder that is not there. */
import { parse as parseToml } from "smol-toml";
import { tableAt } from "../dependencies/manifests.ts";
import { isAbsolute, joinPath } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { type EnvironmentInputs, type Obstacle, onAuthorsDisk, unreadable } from "./obstacle.ts";

const MAX_DEPENDENCIES = 2000;

export function* otherManifestObstacles(entry: Entry, { tree, dryRun }: EnvironmentInputs): Generator<Obstacle> {
  const isJson = entry.ending === "json";
  let file: unknown;
  try {
    const content = tree.content(entry);
    file = isJson ? JSON.parse(content) : parseToml(content, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    return yield unreadable({ entry }, isJson ? "JSON" : "TOML", error);
  }
  // Julia's first format of a Manifest has the packages at its top.
  const isJulia = /Manifest/.test(entry.name);
  const packages = { ...isJulia && tableAt(file), ...tableAt(file, "deps"), ...tableAt(file, "dependencies") };
  for (const [name, wanted] of Object.entries(packages).slice(0, MAX_DEPENDENCIES)) {
    const path = typeof wanted === "string" ? /^file:(.+)/.exec(wanted)?.[1] : tableAt([wanted].flat()[0]).path;
    if (typeof path !== "string" || dryRun.isInImage(path)) continue;
    const inPackage = joinPath(entry.folder, path);
    if (!isAbsolute(path) && (dryRun.shipped.has(inPackage) || dryRun.shipped.isUnseen(inPackage))) continue;
    const fix = `Take ${name} from a registry or a repository, or ship it with the package.`;
    const obstacle = onAuthorsDisk(tree.placeOf(entry, path), name, path, fix);
    if (isAbsolute(path)) yield obstacle;
    else if (dryRun.explanations.passagesNaming(name).length === 0) {
      const message = `takes ${name} from ${path}, which is not in the package`;
      yield { ...obstacle, message, certain: false, absent: inPackage };
    }
  }
}
