/** Whether what a package declares can be installed elsewhere, as far as its files tell. No registry is asked. */
import type { Defect } from "../../detector.ts";
import { DOCKERFILE } from "../code/recipes.ts";
import { normalName } from "../dependencies/declared.ts";
import { REQUIREMENTS_NAME } from "../dependencies/manifests.ts";
import { stopsReviewer } from "../dry-run/problems.ts";
import type { Run, Setup } from "../dry-run/trace.ts";
import { byDepth, depthOf, type Entry, type Place } from "../tree.ts";
import { uniqueBy } from "../words.ts";
import { buildsOf, dockerObstacles } from "./docker.ts";
import { type Install, installsOf } from "./installs.ts";
import { disagreements, type LanguageVersion, languageVersions } from "./languages.ts";
import type { EnvironmentInputs, Obstacle } from "./obstacle.ts";
import { otherManifestObstacles } from "./other-manifests.ts";
import type { PipContext } from "./pip.ts";
import { descriptionObstacles, installCallObstacles, renvObstacles } from "./r.ts";

export interface Environment {
  /** The manifests and install commands that were judged. */
  readonly declared: readonly Place[];
  /** The gravest first. */
  readonly problems: readonly (Defect & { place: Place })[];
}

type Family = "Python" | "Docker" | "R" | "Julia" | "other";

/** A command that installs or builds from a manifest. */
interface Use {
  setup: Setup;
  run: Run;
}

/** How a reader comes to install a manifest. */
interface Standing {
  /** The docs tell a reader to, or it is the only way in. */
  isSure: boolean;
  /** A reader may well. */
  isOffered: boolean;
  /** Another manifest of its kind may serve a reader on another system. */
  hasRival?: boolean;
  step?: number;
}

const MAX_MANIFESTS = 60;
const MAX_COMMANDS = 300;
/** Lists for work on the code, which a reviewer can do without. */
const FOR_DEVELOPERS = /(?:^|[/_.-])(?:dev|docs?|tests?|lint|ci|old|backup)(?:[/_.-]|$)|(?:^|\/)\./i;

export async function gatherEnvironment(given: EnvironmentInputs): Promise<Environment> {
  const installs = installsOf(given.dryRun.runs).filter(({ setup }) => setup.entry.role !== "aside");
  const builds = buildsOf(given);
  const used = new Map<Entry, Use[]>();
  for (const use of [...installs, ...builds]) {
    for (const entry of "dockerfile" in use ? [use.dockerfile] : use.manifests) used.getOrInsert(entry, []).push(use);
  }
  const families = manifestsOf(given, [
    ...installs.flatMap(({ manifests }) => manifests),
    ...builds.map(({ dockerfile }) => dockerfile),
  ]);
  const standings = new Map(
    [...families.keys()].map((entry) => [entry, standingOf(entry, families, used, installs, given)]),
  );
  const versions = languageVersions(given, [...families.keys()].filter((entry) => standings.get(entry)!.isOffered));
  const commands = installs.filter(({ operands }) => operands.length > 0).slice(0, MAX_COMMANDS);
  // Its library for versions takes longer to load than most packages take to judge.
  const python = commands.length > 0 || families.values().some((family) => family === "Python")
    ? await import("./python.ts")
    : undefined;

  const obstaclesIn = (entry: Entry, family: Family): Iterable<Obstacle> => {
    const use = mainUse(used.get(entry));
    if (family === "Python") {
      const install = installs.find((each) => each === use);
      return python!.manifestObstacles(entry, pipContext(install, installs, versions, given));
    }
    if (family === "Docker") return dockerObstacles(entry, builds.find((each) => each === use), given);
    if (family !== "R") return otherManifestObstacles(entry, given);
    return (entry.name === "DESCRIPTION" ? descriptionObstacles : renvObstacles)(entry, given);
  };
  const anywhere: Standing = { isSure: false, isOffered: true };
  const problems = [
    ...[...families].flatMap(([entry, family]) => weighed(obstaclesIn(entry, family), standings.get(entry)!)),
    ...commands.flatMap((install) =>
      weighed(python!.commandObstacles(install, pipContext(install, installs, versions, given)), standingBy(install))
    ),
    ...weighed([...installCallObstacles(given), ...disagreements(versions)], anywhere),
  ];
  const rank = ({ blocks, minor, certain }: Defect): number => blocks ? 0 : minor ? 3 : certain ? 1 : 2;
  const calls = given.dependencies.declared.filter(({ by }) => by !== undefined);
  return {
    declared: [...[...families.keys()].map((entry) => ({ entry })), ...commands.map(({ setup }) => setup), ...calls]
      .map(({ entry, line }: Place) => ({ entry, line })),
    problems: uniqueBy(
      problems.sort((a, b) => rank(a) - rank(b)),
      ({ kind, subject, place }) => `${kind} ${subject} ${place.entry.path}`,
    ),
  };
}

/** The authors' own manifests, and any other file of theirs that a command installs. */
function manifestsOf({ tree, dependencies }: EnvironmentInputs, installed: readonly Entry[]): Map<Entry, Family> {
  const listing = new Set(dependencies.declared.map(({ entry }) => entry));
  const familyOf = (entry: Entry): Family | undefined => {
    const { name, ending, role } = entry;
    if (DOCKERFILE.test(name)) return role === "settings" && ending !== "dockerignore" ? "Docker" : undefined;
    if (/^(?:renv\.lock|DESCRIPTION)$/.test(name)) return "R";
    if (/^(?:Julia)?(?:Project|Manifest)\.toml$/.test(name)) return "Julia";
    if (/^(?:Cargo\.toml|package\.json)$/.test(name)) return "other";
    const isList = /^ya?ml$/.test(ending)
      ? listing.has(entry) && !/lock/.test(name) || /^environment\./.test(name)
      : /^requirements?\b.*\.txt$/i.test(name) ||
        listing.has(entry) && REQUIREMENTS_NAME.test(name) && ending === "txt";
    return isList || /^(?:setup\.(?:py|cfg)|pyproject\.toml)$/.test(name) ? "Python" : undefined;
  };
  const own = [...tree.withRole("settings"), ...tree.named("setup.py")].filter((entry) =>
    !entry.traits.tests && !entry.traits.hidden && familyOf(entry)
  ).sort(byDepth);
  const all = [...new Set([...installed, ...own])].filter((entry) => entry.role !== "aside" && tree.text(entry));
  for (const entry of all.slice(MAX_MANIFESTS)) {
    tree.passOver(entry, "part", "is past the limit on how many manifests are judged");
  }
  return new Map(
    all.slice(0, MAX_MANIFESTS).map((
      entry,
    ) => [entry, familyOf(entry) ?? (/^FROM /im.test(tree.content(entry)) ? "Docker" : "Python")]),
  );
}

function mainUse(uses: readonly Use[] = []): Use | undefined {
  return uses.find((use) => standingBy(use).isSure) ?? uses.find(({ run }) => run.step?.number) ?? uses[0];
}

function standingBy({ setup, run }: Use): Standing {
  const { step } = run;
  return {
    isSure: stopsReviewer(setup, run) && !setup.unreached,
    isOffered: setup.reach !== "guarded" &&
      (step ? /^(?:route|alternative)$/.test(step.purpose) : depthOf(setup.entry) <= 1),
    step: step?.number,
  };
}

function standingOf(
  entry: Entry,
  families: ReadonlyMap<Entry, Family>,
  used: ReadonlyMap<Entry, readonly Use[]>,
  installs: readonly Install[],
  { docs, dryRun, code }: EnvironmentInputs,
): Standing {
  const use = mainUse(used.get(entry));
  const family = families.get(entry)!;
  const isMain = (each: Entry): boolean => depthOf(each) <= 1 && !FOR_DEVELOPERS.test(each.path);
  const isDocumented = (each: Entry): boolean => mainUse(used.get(each))?.run.step?.number !== undefined;
  const rivals = [...families].filter(([other, kin]) =>
    other !== entry && isMain(other) && (kin === family || kin === "Docker")
  )
    .map(([other]) => other);
  if (use?.run.step) return { ...standingBy(use), hasRival: rivals.length > 0 };
  const hasOtherWay = rivals.some(isDocumented) ||
    (family === "Python" &&
      installs.some(({ run, operands }) =>
        run.step?.number && operands.some((text) => !/^(?:python|pip)\b/.test(text))
      ));
  const isNamed = dryRun.explanations.passagesNaming(entry.name).length > 0;
  const isOffered = isMain(entry) && (isNamed || !hasOtherWay);
  const isRestored = family === "R"
    ? entry.name === "renv.lock" && docs.find(/renv::restore/, { code: true, most: 1 }).length > 0
    : family === "Julia" && docs.find(/\binstantiate\b/, { code: true, most: 1 }).length > 0;
  // A project's own files serve an install only if the docs ask for one: its scripts run without.
  const isOnlyList = family === "Python" && /^(?:txt|ya?ml)$/.test(entry.ending) && code.languages[0] === "Python" &&
    rivals.length === 0 && !hasOtherWay &&
    !dryRun.runs.some(({ step, setups }) => step && setups.some(({ program }) => !/pip|conda|mamba/.test(program)));
  return { isOffered, isSure: isOffered && entry.folder === "" && (isRestored || isOnlyList) };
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
  { isSure, isOffered, hasRival, step }: Standing,
): (Defect & { place: Place })[] {
  return [...obstacles].map(({ mayPass, minor, place: { entry, line }, ...obstacle }) => ({
    ...obstacle,
    place: { entry, line },
    blocks: obstacle.certain && isSure && !mayPass && !minor && !(hasRival && obstacle.kind === "one-system-export"),
    minor: minor || !isOffered,
    step,
  }));
}
