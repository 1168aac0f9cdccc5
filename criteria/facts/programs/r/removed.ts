import type { Evaluator } from "../evaluator.ts";
import { compareVersions } from "../python/versions.ts";
import type { RPackage } from "./package.ts";

/** Packages that CRAN no longer serves, with the year in which they left and what took their place. */
const WITHDRAWN = new Map([
  ["rgdal", "2023 sf or terra"],
  ["rgeos", "2023 sf or terra"],
  ["maptools", "2023 sf"],
  ["ReporteRs", "2018 officer"],
  ["SDMTools", "2020 terra"],
  ["DMwR", "2021 DMwR2"],
]);

/** The package, the first version in which the call fails, and what to use. */
const REMOVED = new Map(
  `
  Matrix 1.3 cBind>cbind rBind>rbind
  R 3.0 real>double as.real>as.double is.real>is.double .find.package>find.package .path.package>path.package
  Seurat 3.0 FindVariableGenes>FindVariableFeatures SetAllIdent>Idents FilterCells>subset
  `.trim().split("\n").flatMap((line) => {
    const [from, version, ...names] = line.trim().split(" ") as [string, string, ...string[]];
    return names.map((pair) => [pair.split(">")[0]!, { from, version, replacement: pair.split(">")[1]! }] as const);
  }),
);

export function checkWithdrawn(run: Evaluator, context: RPackage, name: string, line: number): void {
  const [, year, successor] = /^(\d+) (.*)/.exec(WITHDRAWN.get(name) ?? "") ?? [];
  if (!year || context.holdsVersions) return;
  run.report(line, "import", {
    kind: "removed-api",
    message: `loads ${name}, which CRAN withdrew in ${year}, so install.packages() no longer finds it`,
    fix: `Use ${successor} instead, or record the version in an renv.lock, which installs from CRAN's archive.`,
    // A container or a system's own packages may still bring it.
    certain: false,
  });
}

/** Whether the name is one that a loaded package, or R, used to have. Reports it unless an older version is locked. */
export function checkRemoved(
  run: Evaluator,
  context: RPackage,
  attached: ReadonlySet<string>,
  name: string,
  line: number,
): boolean {
  const removal = REMOVED.get(name);
  if (!removal || !(removal.from === "R" || attached.has(removal.from)) || context.definersOf(name).length > 0) {
    return false;
  }
  const { from, version, replacement } = removal;
  const locked = context.lockedVersion(from);
  if (locked && compareVersions(locked.version.replace("-", "."), version) < 0) return true;
  run.report(line, "name", {
    kind: "removed-api",
    message: `calls ${name}, which was removed in ${from} ${version}, and ${
      locked ? `${locked.entry.path} asks for ${locked.version}` : `no lockfile holds ${from} to an older version`
    }`,
    fix: `Use ${replacement} instead, or record the older version in an renv.lock.`,
    certain: locked !== undefined,
  });
  return true;
}
