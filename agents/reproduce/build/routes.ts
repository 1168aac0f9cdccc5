/** The ways to each language's packages, from the most faithful to the least. */
import { STANDARD_LIBRARY } from "../../../criteria/facts/dependencies/standard.ts";
import { NOT_FROM_PYPI, STANDARD_ON_PYPI } from "../../../criteria/facts/environment/known-names.ts";
import { uniqueBy } from "../../../criteria/facts/words.ts";
import { type Dating, versionOn } from "./calendar.ts";
import { knownPackage, pypiName } from "./names.ts";
import type { Plan } from "./plan.ts";
import type { PythonList } from "./python-lists.ts";
import type { BuildFailure, Lack, Part, RouteName, Wanted } from "./types.ts";

export interface Route {
  name: RouteName;
  description: string;
  /** From the language's own registry. R's may come from conda-forge instead. */
  packages: Wanted[];
  constraints?: Wanted[];
  conda: Wanted[];
  /** The minor version of the language that the package asks for. */
  version?: string;
  /** The range of Pythons that it allows. */
  pythons?: string;
  /** Nothing that came out later is installed, unless it is pinned. */
  day?: string;
  /** It is what the package says, word for word, so what cannot be met is the package's fault. */
  isAsWritten?: boolean;
  /** Its files are installed one after another, and need not agree. */
  isJoined?: boolean;
  /** Pins that cannot be met are dropped, and so are packages that cannot be had and that nothing imports. */
  loosens?: boolean;
  /** It is known to fail. */
  flaw?: BuildFailure;
}

const isForR = ({ name }: Wanted): boolean => /^(?:r|r-.*|bioconductor-.*|rstudio.*)$/.test(name);
const isBounded = ({ spec = "" }: Wanted): boolean => /^(?:\[[^\]]{0,200}\])? ?(?:=|~=|\d|[^;[]{0,200}<)/.test(spec);
const withoutBuild = (wanted: Wanted): Wanted => ({ ...wanted, spec: wanted.spec?.replace(/^(==?[^=]+)=.*/, "$1") });

/** Keeps the extras and the marker. */
export function unpinned(wanted: Wanted): Wanted {
  const [, extras = "", marker = ""] = /^(\[[^\]]*\])?[^;]*(;.*)?$/.exec(wanted.spec ?? "") ?? [];
  return { ...wanted, spec: extras + marker || undefined };
}

export function routesOf(plan: Plan, part: Part): Route[] {
  return (part === "Python" ? pythonRoutes : part === "R" ? rRoutes : juliaRoutes)(plan);
}

/** What no route can bring. */
export function lacksOf({ software, parts, added }: Plan): Lack[] {
  const lacks = [...software.lacks, ...software.pythonLists.flatMap(({ lacks }) => lacks)];
  return uniqueBy(lacks, ({ part, name }) => `${part} ${name}`)
    .filter(({ part, name }) => parts.includes(part) && !added.some((each) => each.name === name));
}

/** With a list, what it leaves out is left out here too, so that the run shows it. */
function fromImports(plan: Plan, part: Part, hasList: boolean): Wanted[] {
  const lacking = new Set(lacksOf(plan).map(({ name }) => name));
  return plan.imports.filter((each) => each.part === part).flatMap(({ name: loaded, spec, isNamed, path, line }) => {
    const known = knownPackage(part, loaded);
    const name = known ?? (part === "Python" ? pypiName(loaded) : loaded);
    return (isNamed || (known && !hasList)) && !lacking.has(name)
      ? [{ name, ...spec && !hasList && { spec }, path, line }]
      : [];
  });
}

function withAdded(
  plan: Plan,
  part: Part,
  listed: readonly Wanted[],
  hasList: boolean,
  others: readonly string[] = [],
): Wanted[] {
  const has = new Set([...listed.map(({ name }) => name), ...others]);
  const added = plan.added.filter((each) => each.part === part).map(({ name, spec }) => ({ name, spec }));
  return [
    ...listed,
    ...uniqueBy([...added, ...fromImports(plan, part, hasList)], ({ name }) => name).filter(({ name }) =>
      !has.has(name)
    ),
  ];
}

function statedVersion({ software }: Plan, part: Part): string | undefined {
  const stated = software.versions[part];
  return stated?.orLater ? undefined : stated?.version;
}

function versionsText(dating: Dating | undefined, of = ""): string {
  return dating ? `the versions${of} on ${dating.day}, the date of ${dating.basis}` : `today's versions${of}`;
}

function pythonRoutes(plan: Plan): Route[] {
  const { software, dating } = plan;
  const lists = software.pythonLists.map((list) => ({ ...list, conda: list.conda.filter((wanted) => !isForR(wanted)) }))
    .filter(({ pip, conda, flaw, lacks }) => pip.length + conda.length + lacks.length > 0 || flaw);
  const { Python: stated } = software.versions;
  const languageOf = (list?: PythonList): Pick<Route, "version" | "pythons"> => ({
    version: /^ ?=?=? ?([23]\.\d+)/.exec(list?.conda.find(({ name }) => name === "python")?.spec ?? "")?.[1] ??
      statedVersion(plan, "Python"),
    pythons: list?.pythons ?? (stated?.orLater ? `>=${stated.version}` : undefined),
  });
  const complete = (pip: readonly Wanted[], conda: readonly Wanted[] = []): Wanted[] =>
    withAdded(plan, "Python", pip, lists.length > 0, conda.map(({ name }) => pypiName(name)));
  // Figures have the same pixels only with the same matplotlib.
  const drewWith = software.stamps.versions.matplotlib;
  const asDrawn = drewWith ? [{ name: "matplotlib", spec: `==${drewWith}` }] : [];
  const asWritten = lists.map((list): Route => {
    const isPinned = list.isLock || [...list.pip, ...list.conda, ...list.constraints].some(isBounded);
    const day = isPinned || list.conda.length > 0 ? undefined : dating?.day;
    return {
      name: list.isLock ? "lock" : isPinned ? "pins" : day ? "dated" : "today",
      description: isPinned
        ? `the versions in ${list.label}`
        : versionsText(day ? dating : undefined, ` for ${list.label}`),
      packages: complete(list.pip, list.conda),
      constraints: [...list.constraints, ...day ? asDrawn : []],
      conda: list.conda,
      ...languageOf(list),
      day,
      isAsWritten: !list.hasOwnSources,
      isJoined: list.isJoined,
      flaw: list.flaw,
    };
  });

  // The rest is from PyPI, which has every old release. conda's name is taken for PyPI's only if it is well known.
  const [main] = lists;
  const isUsed = ({ name }: Wanted): boolean => plan.imports.some((each) => pypiName(each.name) === pypiName(name));
  const translated = (main?.conda ?? []).filter((wanted) =>
    knownPackage("Python", wanted.name) &&
    (!main!.isLock || isUsed(wanted) || /^(?:numpy|scipy|pandas)$/.test(wanted.name))
  )
    .map(withoutBuild).map((wanted) => {
      const version = /^==?(\d[\d.]*?)(?:\.?\*)?$/.exec(wanted.spec ?? "")?.[1];
      return { ...wanted, name: pypiName(wanted.name), spec: version && `==${version}.*` };
    });
  const listed = complete([...uniqueBy(translated, ({ name }) => name), ...main?.pip ?? []]).filter(({ name }) =>
    !NOT_FROM_PYPI.has(name) && (!STANDARD_LIBRARY.Python.has(name) || STANDARD_ON_PYPI.has(name))
  );
  const base = { conda: [], ...languageOf(main) };
  if (listed.length === 0 && !main) return [{ ...base, name: "installed", description: "no packages", packages: [] }];
  const hasPins = listed.some(isBounded);
  const source = main?.label ?? "the docs";
  const stamped = listed.some((each) => each.name === "matplotlib" && isBounded(each)) || main?.constraints.length
    ? []
    : asDrawn;
  const what = main ? ` for ${main.label}` : " of what the code imports";
  const loose: Route = {
    ...base,
    name: hasPins && !(main && dating) ? "pins" : dating ? "dated" : "today",
    description: hasPins
      ? `the versions in ${source} as far as they can be met${dating ? `, and otherwise ${versionsText(dating)}` : ""}`
      : versionsText(dating, what),
    packages: listed,
    constraints: [...main?.constraints ?? [], ...stamped],
    day: dating?.day,
    loosens: true,
  };
  const usedOnly = listed.filter((wanted) => !main?.isLock || isUsed(wanted) || !wanted.path).map(unpinned);
  const today: Route = {
    conda: [],
    name: "today",
    description: versionsText(undefined, what),
    packages: usedOnly,
    loosens: true,
  };
  const condaByName = main?.conda.filter((wanted) => !main.isLock || isUsed(wanted)).map(({ name }) => ({ name })) ??
    [];
  const isTranslated = condaByName.every(({ name }) => /^(?:python|pip)$/.test(name) || knownPackage("Python", name));
  return [
    ...asWritten,
    // PyPI cannot stand in for what only conda has.
    ...!isTranslated && main!.isLock
      ? [{
        ...asWritten[0]!,
        name: "pins" as const,
        description: `the versions in ${source} of what the code imports`,
        isAsWritten: false,
        flaw: undefined,
        conda: main!.conda.filter(isUsed).map(withoutBuild),
      }]
      : [],
    loose,
    ...isTranslated ? [] : [{ ...today, conda: condaByName, packages: complete(main!.pip, condaByName).map(unpinned) }],
    ...loose.name === "today" && !base.version ? [] : [today],
  ];
}

function rRoutes(plan: Plan): Route[] {
  const { software: { rLock, rList, pythonLists, stamps }, dating } = plan;
  const list = pythonLists.find(({ conda }) => conda.some(isForR));
  const conda =
    list?.conda.filter((wanted) => isForR(wanted) && !wanted.name.startsWith("rstudio")).map(withoutBuild) ?? [];
  const isImported = (name: string): boolean => plan.imports.some((each) => each.part === "R" && each.name === name);
  const inConda = plan.imports.filter(({ part, name }) =>
    part === "R" && conda.some((each) => each.name.replace(/^\w+-/, "") === name.toLowerCase())
  ).map(({ name }) => ({ name }));
  const direct = [
    ...rLock?.packages.filter(({ name }) => isImported(name)).map(unpinned) ?? [],
    ...rList?.packages ?? [],
    ...inConda,
  ];
  const packages = withAdded(plan, "R", uniqueBy(direct, ({ name }) => name), Boolean(rLock ?? rList ?? list))
    .filter(({ name }) => !STANDARD_LIBRARY.R.has(name));
  const version = statedVersion(plan, "R");
  const base = { packages, conda: [] };
  const routes: (Route | undefined)[] = [
    rLock && {
      ...base,
      name: "lock",
      description: `the versions in ${rLock.path}`,
      packages: withAdded(plan, "R", rLock.packages, true),
      version,
      isAsWritten: true,
    },
    list && { ...base, name: "pins", description: `the versions in ${list.label}`, conda },
    { ...base, name: "installed", description: "the packages that are installed here" },
    dating && {
      ...base,
      name: "dated",
      description: versionsText(dating),
      day: dating.day,
      version: version ?? stamps.versions["r-base"] ?? versionOn("r-base", dating.day),
    },
    { ...base, name: "today", description: "today's versions", loosens: true },
  ];
  return routes.filter((route) => route !== undefined);
}

function juliaRoutes(plan: Plan): Route[] {
  const { julia } = plan.software;
  const base = {
    conda: [],
    packages: withAdded(plan, "Julia", [], julia !== undefined),
    version: statedVersion(plan, "Julia"),
  };
  if (!julia) {
    const hasPackages = base.packages.length > 0;
    return [{
      ...base,
      name: hasPackages ? "today" : "installed",
      description: hasPackages ? "today's versions" : "no packages",
    }];
  }
  const pins: Route = {
    ...base,
    name: "pins",
    description: `the versions that ${julia.path} allows`,
    isAsWritten: true,
  };
  return julia.manifest ? [{ ...pins, name: "lock", description: "the versions in Manifest.toml" }, pins] : [pins];
}
