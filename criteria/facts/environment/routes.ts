/** The manifests of a package, and how a reader who follows the docs comes to install each. */
import { DOCKERFILE } from "../code/recipes.ts";
import { REQUIREMENTS_NAME } from "../dependencies/manifests.ts";
import { stopsReviewer } from "../dry-run/problems.ts";
import { byDepth, depthOf, type Entry } from "../tree.ts";
import type { Build } from "./docker.ts";
import type { Install } from "./installs.ts";
import type { EnvironmentInputs } from "./obstacle.ts";

type Family = "Python" | "Docker" | "R" | "Julia" | "other";

export interface Route {
  /** The docs tell a reader to install it, or it is the only way in. */
  isSure: boolean;
  /** A reader may well install it. */
  isOffered: boolean;
  /** Another manifest may serve a reader on another system. */
  hasRival?: boolean;
  step?: number;
}

export interface Manifest {
  entry: Entry;
  family: Family;
  /** Of the commands that install it, the one that a reader is likeliest to run. */
  use?: Install | Build;
}

const MAX_MANIFESTS = 80;
/** Lists for work on the code, which a reviewer can do without. */
const FOR_DEVELOPERS = /(?:^|[/_.-])(?:dev|docs?|tests?|lint|ci|old|backup)(?:[/_.-]|$)|(?:^|\/)\./i;

/** The authors' own manifests, and any other file of theirs that a command installs. */
export function manifestsOf(uses: readonly (Install | Build)[], { tree, dependencies }: EnvironmentInputs): Manifest[] {
  const listing = new Set(dependencies.declared.map(({ entry }) => entry));
  const manifests = new Map<Entry, Manifest>();
  const rank = (use: Install | Build): number =>
    routeBy(use).isSure ? 0 : use.run.step?.number ? 1 : use.run.step ? 2 : 3;
  for (const use of uses.toSorted((a, b) => rank(a) - rank(b))) {
    if ("dockerfile" in use) manifests.getOrInsert(use.dockerfile, { entry: use.dockerfile, family: "Docker", use });
    else for (const entry of use.manifests) manifests.getOrInsert(entry, { entry, family: "Python", use });
  }
  for (const entry of [...tree.withRole("settings"), ...tree.named("setup.py")].sort(byDepth)) {
    const family = entry.traits.tests || entry.traits.hidden ? undefined : familyOf(entry, listing.has(entry));
    if (family) manifests.getOrInsert(entry, { entry, family });
  }
  const own = [...manifests.values()].filter(({ entry }) => entry.role !== "aside" && entry.file.form === "text");
  return tree.upTo(MAX_MANIFESTS, own, "how many manifests are judged");
}

function familyOf({ name, ending }: Entry, listsPackages: boolean): Family | undefined {
  if (DOCKERFILE.test(name)) return ending === "dockerignore" ? undefined : "Docker";
  if (/^(?:renv\.lock|DESCRIPTION)$/.test(name)) return "R";
  if (/^(?:Julia)?(?:Project|Manifest)\.toml$/.test(name)) return "Julia";
  if (/^(?:Cargo\.toml|package\.json)$/.test(name)) return "other";
  const isList = /^ya?ml$/.test(ending)
    ? name.startsWith("environment.") || (listsPackages && !name.includes("lock"))
    : ending === "txt" && (/^requirements?\b/i.test(name) || (listsPackages && REQUIREMENTS_NAME.test(name)));
  return isList || /^(?:setup\.(?:py|cfg)|pyproject\.toml)$/.test(name) ? "Python" : undefined;
}

export function routeBy(use: Install | Build): Route {
  const { setup, run: { step } } = use;
  // An image or a virtual machine that the docs give may have it all installed.
  const mayBeDone = step?.isInImage && !("dockerfile" in use);
  return {
    isSure: stopsReviewer(setup, use.run) && !setup.unreached && !mayBeDone,
    isOffered: setup.reach !== "guarded" &&
      (step ? /^(?:route|alternative)$/.test(step.purpose) : depthOf(setup.entry) <= 1),
    step: step?.number,
  };
}

export function routeTo(
  { entry, family, use }: Manifest,
  manifests: readonly Manifest[],
  installs: readonly Install[],
  given: EnvironmentInputs,
): Route {
  const { docs, dryRun } = given;
  const rivals = manifests.filter((other) =>
    other.entry !== entry && isMain(other.entry) && (other.family === family || other.family === "Docker")
  );
  if (use?.run.step) return { ...routeBy(use), hasRival: rivals.length > 0 };
  const namesPackages = ({ run, operands }: Install): boolean =>
    run.step?.number !== undefined && operands.some((text) => !/^(?:python|pip)\b/.test(text));
  const hasOtherWay = rivals.some(({ use }) => use?.run.step?.number) ||
    (family === "Python" && installs.some(namesPackages));
  const isNamed = dryRun.explanations.passagesNaming(entry.name).length > 0;
  const isOffered = isMain(entry) && (isNamed || !hasOtherWay);
  const says = (words: RegExp): boolean => docs.find(words, { code: true, most: 1 }).length > 0;
  const isNeeded = family === "Python"
    ? rivals.length === 0 && !hasOtherWay && isOnlyList(entry, isNamed, given)
    : family === "Julia"
    ? says(/\binstantiate\b/)
    : entry.name === "renv.lock" && says(/renv::restore/);
  const isSure = isOffered && isNeeded && entry.folder === "" && !dryRun.steps.some(({ isInImage }) => isInImage);
  return { isOffered, isSure };
}

function isMain(entry: Entry): boolean {
  return depthOf(entry) <= 1 && !FOR_DEVELOPERS.test(entry.path);
}

/** Nothing else says what to install. A setup.py does not count, as a project's scripts run without an install. */
function isOnlyList({ ending }: Entry, isNamed: boolean, { code, dependencies }: EnvironmentInputs): boolean {
  const isListedInDocs = dependencies.declared.some(({ entry, ecosystem }) =>
    entry.role === "doc" && ecosystem === "Python"
  );
  return /^(?:txt|ya?ml)$/.test(ending) && code.languages[0] === "Python" && (isNamed || !isListedInDocs);
}
