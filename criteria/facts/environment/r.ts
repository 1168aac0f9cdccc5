/** What stops an install of R packages. */
import { tableAt } from "../dependencies/manifests.ts";
import { isAbsolute } from "../paths.ts";
import type { Entry, Place } from "../tree.ts";
import { ARCHIVED_ON_CRAN, ON_BIOCONDUCTOR } from "./known-names.ts";
import { type EnvironmentInputs, type Obstacle, onAuthorsDisk, unreadable } from "./obstacle.ts";

const MAX_PACKAGES = 2000;
const NAMES_A_REPOSITORY =
  /setRepositories|BiocManager::repositories|bioconductor\.org\/packages|\/(?:cran|snapshot)\/\S{0,40}20\d\d-|checkpoint\(/;

export function* renvObstacles(entry: Entry, { tree }: EnvironmentInputs): Generator<Obstacle> {
  let lock: unknown;
  try {
    lock = JSON.parse(tree.content(entry));
  } catch (error) {
    return yield unreadable({ entry }, "JSON", error);
  }
  const hasCellar = tree.folders.values().some((folder) => /renv\/(?:cellar|local)$/.test(folder));
  for (const [name, record] of Object.entries(tableAt(lock, "Packages")).slice(0, MAX_PACKAGES)) {
    const { Source: source, RemoteUrl: url } = tableAt(record);
    if (!/^(?:local|unknown)$/i.test(String(source)) || hasCellar) continue;
    const place = tree.placeOf(entry, `"${name}": {`);
    const fix = `Install ${name} from a repository and run \`renv::snapshot()\`, or ship it in renv/cellar.`;
    if (typeof url === "string" && isAbsolute(url)) yield onAuthorsDisk(place, name, url, fix);
    else if (source === "unknown") {
      const message = `has no source for ${name}, so renv can only try the usual repositories`;
      yield { kind: "local-requirement", subject: name, place, message, fix, certain: false };
    }
  }
}

/** R looks in Bioconductor for a package's dependencies only if it has `biocViews` or `Remotes`. */
export function descriptionObstacles(entry: Entry, { tree, dependencies }: EnvironmentInputs): Obstacle[] {
  const content = tree.content(entry);
  if (/^(?:biocViews|Remotes|Additional_repositories):/m.test(content)) return [];
  const needed = [...content.matchAll(/^(?:Depends|Imports):(.*(?:\n[ \t].*)*)/gm)].flatMap(([, list]) =>
    list!.match(/[\w.]+/g) ?? []
  );
  return dependencies.declared.filter((declared) => declared.entry === entry && needed.includes(declared.name))
    .flatMap((declared) =>
      notOnCran(declared.name, declared, "Add a `biocViews:` line, and install with BiocManager.") ?? []
    )
    .map((obstacle) => ({ ...obstacle, certain: false }));
}

/** For calls of `install.packages` in the docs and the code. */
export function installCallObstacles({ tree, dependencies: { declared } }: EnvironmentInputs): Obstacle[] {
  const known = declared.filter(({ name }) => ON_BIOCONDUCTOR.has(name) || ARCHIVED_ON_CRAN.has(name));
  const gotOtherwise = new Set(
    known.filter(({ by, locked }) => locked || (by !== undefined && by !== "install.packages")).map(({ name }) => name),
  );
  return known.filter(({ name, by }) => by === "install.packages" && !gotOtherwise.has(name)).slice(0, 100)
    .filter(({ entry }) => !NAMES_A_REPOSITORY.test(tree.content(entry)))
    .map(({ name, entry, line }) =>
      notOnCran(name, { entry, line }, `Install it with \`BiocManager::install("${name}")\`.`)!
    );
}

function notOnCran(name: string, place: Place, fixForBioconductor: string): Obstacle | undefined {
  const isArchived = ARCHIVED_ON_CRAN.has(name);
  return !isArchived && !ON_BIOCONDUCTOR.has(name) ? undefined : {
    kind: "uninstallable-name",
    subject: name,
    place,
    message: `takes ${name} from CRAN, which ${isArchived ? "has archived it" : "lacks it, as it is Bioconductor's"}`,
    fix: isArchived
      ? `Install the version that you used, with \`remotes::install_version("${name}", …)\`.`
      : fixForBioconductor,
    certain: true,
    // R warns and goes on, and the package may come with another.
    mayPass: true,
  };
}
