/** Whether what a package declares can be installed elsewhere, as far as its files tell. No registry is asked. */
import type { PlacedDefect } from "../../run-problems.ts";
import { normalName } from "../dependencies/declared.ts";
import type { Place } from "../tree.ts";
import { uniqueBy } from "../words.ts";
import { type Build, buildsOf, dockerObstacles } from "./docker.ts";
import { type Install, installsOf } from "./installs.ts";
import { disagreements, type LanguageVersion, languageVersions } from "./languages.ts";
import type { EnvironmentInputs, Obstacle } from "./obstacle.ts";
import { otherManifestObstacles } from "./other-manifests.ts";
import type { PipContext } from "./pip.ts";
import { descriptionObstacles, installCallObstacles, renvObstacles } from "./r.ts";
import { type Manifest, manifestsOf, type Route, routeBy, routeTo } from "./routes.ts";

export interface Environment {
  /** The manifests and install commands that were judged. */
  readonly declared: readonly Place[];
  /** The gravest first. */
  readonly problems: readonly PlacedDefect[];
}

const MAX_INSTALLS = 300;

export async function gatherEnvironment(given: EnvironmentInputs): Promise<Environment> {
  const { tree, dryRun, dependencies } = given;
  const all = installsOf(dryRun.runs).map((install) => ({ ...install, entry: install.setup.entry }));
  const installs = tree.upTo(MAX_INSTALLS, all.filter(({ entry }) => entry.role !== "aside"), "install commands");
  const commands = installs.filter(({ operands }) => operands.length > 0);
  const manifests = manifestsOf([...installs, ...buildsOf(given)], given);
  const routes = manifests.map((manifest) => routeTo(manifest, manifests, installs, given));
  const versions = languageVersions(
    given,
    manifests.filter((_, at) => routes[at]!.isOffered).map(({ entry }) => entry),
  );
  // Its library for versions takes longer to load than most packages take to judge.
  const python = commands.length > 0 || manifests.some(({ family }) => family === "Python")
    ? await import("./python.ts")
    : undefined;

  const contextOf = (install?: Install): PipContext => pipContext(install, installs, versions, given);
  const obstaclesIn = ({ entry, family, use }: Manifest): Iterable<Obstacle> => {
    if (family === "Python") return python!.manifestObstacles(entry, contextOf(use as Install | undefined));
    if (family === "Docker") return dockerObstacles(entry, use as Build | undefined, given);
    if (family !== "R") return otherManifestObstacles(entry, given);
    return (entry.name === "DESCRIPTION" ? descriptionObstacles : renvObstacles)(entry, given);
  };
  const problems = [
    ...manifests.flatMap((manifest, at) => weighed(obstaclesIn(manifest), routes[at]!)),
    ...commands.flatMap((install) => weighed(python!.commandObstacles(install, contextOf(install)), routeBy(install))),
    ...weighed([...installCallObstacles(given), ...disagreements(versions)], { isSure: false, isOffered: true }),
  ];
  const rank = ({ blocks, minor, certain }: PlacedDefect): number => blocks ? 0 : minor ? 3 : certain ? 1 : 2;
  const declared: Place[] = [
    ...manifests,
    ...commands.map(({ setup }) => setup),
    ...dependencies.declared.filter(({ by }) => by),
  ];
  return {
    declared: declared.map(({ entry, line }) => ({ entry, line })),
    problems: uniqueBy(
      problems.sort((a, b) => rank(a) - rank(b)),
      ({ kind, subject, place }) => `${kind} ${subject} ${place.entry.path}`,
    ),
  };
}

function pipContext(
  install: Install | undefined,
  installs: readonly Install[],
  versions: readonly LanguageVersion[],
  given: EnvironmentInputs,
): PipContext {
  const earlier = install ? installs.slice(0, installs.indexOf(install)).filter(({ run }) => run.step) : [];
  const named = new Set(
    earlier.flatMap(({ operands }) => operands).map((text) => normalName(text.split(/[=<>[]/, 1)[0]!)),
  );
  if (named.has("pytorch")) named.add("torch");
  if (install?.setup.context.environment.has("SKLEARN_ALLOW_DEPRECATED_SKLEARN_PACKAGE_INSTALL")) named.add("sklearn");
  const followsConda = earlier.some(({ tool, manifests }) => tool === "conda" && manifests.length > 0);
  return {
    ...given,
    install,
    python: install?.python,
    pythons: versions.filter(({ language }) => language === "Python"),
    mayHave: (name) => followsConda || named.has(name),
  };
}

function weighed(
  obstacles: Iterable<Obstacle>,
  { isSure, isOffered, hasRival, step }: Route,
): PlacedDefect[] {
  return [...obstacles].map(({ mayPass, minor, place: { entry, line }, ...obstacle }) => ({
    ...obstacle,
    place: { entry, line },
    blocks: obstacle.certain && isSure && !mayPass && !minor && !(hasRival && obstacle.kind === "one-system-export"),
    minor: minor || !isOffered,
    step,
  }));
}
