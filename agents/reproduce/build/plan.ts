/** What to build for the steps that will run, and the changes to that which count as repairs. */
import { InputError } from "../../../core/system/errors.ts";
import { listOf } from "../../../core/system/words.ts";
import { DISTRIBUTIONS } from "../../../criteria/facts/dependencies/knowledge.ts";
import { dateOf, type Dating } from "./calendar.ts";
import { knownPackage, PROGRAMS, pypiName } from "./names.ts";
import { lacksOf, routesOf } from "./routes.ts";
import type { Import, Software } from "./software.ts";
import type { BuildRepair, BuildResult, Part, Wanted } from "./types.ts";

export interface PlanOptions {
  /** Of the steps that will run. */
  commands: readonly string[];
  /** The day of the package's last commit. */
  date?: string;
  /** The paths of the user's own programs. */
  stata?: string;
  matlab?: string;
  octaveForMatlab?: boolean;
  /** Packages that the user vouches for. */
  extra?: readonly string[];
  /** No repair is wanted, so Python gets the versions that a reader gets, and not those of the package's date. */
  asDocumented?: boolean;
}

export interface Plan extends Pick<PlanOptions, "stata" | "matlab" | "octaveForMatlab"> {
  software: Software;
  /** The languages to build. */
  parts: Part[];
  /** The other programs that steps call. */
  programs: string[];
  /** The languages of the Jupyter notebooks that run. */
  kernels: string[];
  imports: Import[];
  /** Installed on every route. */
  added: (Wanted & { part: Part })[];
  dating?: Dating;
  /** How many routes of each part a repair has left behind. */
  passed: Partial<Record<Part, number>>;
}

const CALLS: readonly (readonly [Part, RegExp])[] = [
  ["Python", /^(?:python[\d.]*|pytest|snakemake|.*\.py)$/],
  ["R", /^(?:R|Rscript|.*\.[Rr](?:md|nw)?)$/],
  ["Julia", /^(?:julia|.*\.jl)$/],
];

export function planEnvironment(software: Software, options: PlanOptions): Plan {
  const { commands, date, extra = [], stata, matlab, octaveForMatlab } = options;
  const words = new Set([...commands.flatMap((command) => command.split(/[\s"'`;&|()=/]+/)), ...software.called]);
  const isNamed = (path: string): boolean => commands.some((command) => command.includes(path.split("/").at(-1)!));
  const hasDocument = (ending: string): boolean =>
    software.documents.includes(ending) || words.values().some((word) => word.toLowerCase().endsWith(`.${ending}`));
  const named = Object.entries(software.notebooks).filter(([path]) => isNamed(path));
  const kernels = [
    ...new Set(
      (named.length > 0 || !hasDocument("ipynb") ? named : Object.entries(software.notebooks)).map(([, language]) =>
        language
      ),
    ),
  ];
  const imports = software.imports.filter(({ onlyIn }) => onlyIn?.some(isNamed) ?? true);
  const parts = CALLS.filter(([part, call]) =>
    [...software.languages, ...kernels].includes(part) || words.values().some((word) => call.test(word)) ||
    (part === "Python" && software.languages.length === 0 && software.pythonLists.length > 0)
  ).map(([part]) => part);

  const knits = parts.includes("R") && (hasDocument("rmd") || hasDocument("qmd"));
  if (knits && hasDocument("rmd")) words.add("pandoc");
  if (octaveForMatlab && !matlab && (words.has("matlab") || software.languages.includes("MATLAB"))) words.add("octave");
  const added: Plan["added"] = [
    ...["pytest", "snakemake"].filter((name) => words.has(name)).map((name) => ({ part: "Python" as const, name })),
    ...[knits && "rmarkdown", hasDocument("rnw") && "knitr", kernels.includes("R") && "IRkernel"].filter((name) =>
      name !== false
    )
      .map((name) => ({ part: "R" as const, name })),
    ...extra.map((given) => vouchedFor(given, software, parts)),
  ];
  const programs = [...words].filter((word) => PROGRAMS.has(word));
  const plan: Plan = {
    software,
    parts,
    programs,
    kernels,
    imports,
    added,
    dating: dateOf(software, date),
    passed: {},
    stata,
    matlab,
    octaveForMatlab,
  };
  const routes = options.asDocumented ? routesOf(plan, "Python").map(({ name }) => name) : [];
  return routes[0] === "dated" ? { ...plan, dating: undefined } : plan;
}

function vouchedFor(given: string, { imports }: Software, parts: readonly Part[]): Plan["added"][number] {
  const [, language, name, spec] = /^(?:(python|r|julia):)?([a-z\d][\w.-]{0,80})(==\d[\w.]{0,30})?$/i.exec(given) ?? [];
  if (!name) {
    throw new InputError(
      `--with ${given} is not a package's name. Give one such as pyreadr, pyreadr==0.5.2 or R:likert.`,
    );
  }
  const part = CALLS.find(([part]) => part.toLowerCase() === language?.toLowerCase())?.[0] ??
    imports.find((each) => each.name === name)?.part ?? parts[0] ?? "Python";
  return { part, name, ...spec && part === "Python" && { spec } };
}

/** Lines to show before the user agrees. */
export function describePlan(plan: Plan): string[] {
  const routes = plan.parts.map((part) => [part, routesOf(plan, part).slice(plan.passed[part])] as const);
  const { dockerfile } = plan.software;
  const asksRegistry = dockerfile !== undefined || plan.programs.length + plan.kernels.length > 0 ||
    routes.some(([, all]) => all.some(({ packages, conda, version }) => packages.length + conda.length > 0 || version));
  return [
    ...dockerfile
      ? [
        `${dockerfile.path} is built ${
          dockerfile.isDocumented ? "first" : "if all else fails"
        }, where its base image is on this machine.`,
      ]
      : [],
    ...routes.map(([part, all]) =>
      `${part}: ${[...new Set(all.map(({ description }) => description))].join("; failing that, ")}.`
    ),
    ...lacksOf(plan).map(({ reason }) => reason),
    ...plan.octaveForMatlab && !plan.matlab && plan.programs.includes("octave") ? ["Octave stands in for MATLAB."] : [],
    ...asksRegistry
      ? [
        "What is not installed or cached yet is downloaded from the package registries, which thereby learn the names and " +
        "versions of the dependencies. None of the package's files is sent.",
      ]
      : [],
  ];
}

/** The well-known libraries that these scripts import and that are not installed. Each would cost a build of its own. */
export function absentImports(
  { imports }: Plan,
  scripts: readonly string[],
  installed: Record<string, string>,
): string[] {
  const has = new Set(Object.keys(installed).map(pypiName));
  const isThere = (name: string): boolean =>
    has.has(name) ||
    [...DISTRIBUTIONS.values()].some((names) => names.includes(name) && names.some((each) => has.has(each)));
  return imports.filter(({ part, path }) => part === "Python" && scripts.includes(path!))
    .flatMap(({ name }) => knownPackage("Python", name) ?? []).filter((name) => !isThere(name));
}

/** For a step that could not load `loaded`. `others` are added with it. */
export function withPackage(
  plan: Plan,
  part: Part,
  loaded: string,
  others: readonly string[] = [],
): { plan: Plan; repair: BuildRepair } | { refusal: string } {
  const name = knownPackage(part, loaded);
  const lack = lacksOf(plan).find((lack) => lack.part === part && [name, loaded].includes(lack.name));
  if (lack) return { refusal: lack.reason };
  if (!name) {
    return {
      refusal: `${loaded} is not a well-known library, and a registry's package of that name may be a stranger's. ` +
        `If you trust one, add it with --with NAME.`,
    };
  }
  if (plan.added.some((each) => each.part === part && each.name === name)) {
    return { refusal: `${name} was added already.` };
  }
  const { path, line } =
    plan.software.imports.find((each) => each.part === part && knownPackage(part, each.name) === name) ?? {};
  const list = part === "Python"
    ? plan.software.pythonLists[0]?.label
    : part === "R"
    ? plan.software.rLock?.path
    : plan.software.julia?.path;
  const names = [...new Set([name, ...others.filter((other) => lacksOf(plan).every((lack) => lack.name !== other))])];
  const [all, isOne] = [listOf(names, 12), names.length === 1];
  return {
    plan: {
      ...plan,
      parts: [...new Set([...plan.parts, part])],
      added: [...plan.added, ...names.map((name) => ({ part, name }))],
    },
    repair: {
      kind: "missing-package",
      message: `The code needs ${all}, which ${list ? `${list} does not bring` : "the package does not declare"}, so ${
        isOne ? "it was" : "they were"
      } added.`,
      fix: `Add ${all} to ${list ?? "the list of dependencies"}, with the version${isOne ? "" : "s"} that you used.`,
      path,
      line,
    },
  };
}

/** For a step that broke on versions of a date that we guessed. That is no repair, as a reader gets today's anyway. */
export function withTodaysVersions(plan: Plan, { attempts, repairs }: BuildResult, part: Part): Plan | undefined {
  const today = todaysRoute(plan, part);
  const isGuess = attempts.findLast((attempt) => attempt.part === part)?.route === "dated" && !plan.passed[part] &&
    repairs.length === 0;
  return isGuess && today > 0 ? { ...plan, passed: { ...plan.passed, [part]: today } } : undefined;
}

/** For a step that broke on a library's interface. Undefined if no older versions are left to try. */
export function withOtherVersions(
  plan: Plan,
  { attempts }: BuildResult,
  part: Part,
): { plan: Plan; repair: BuildRepair } | undefined {
  const routes = routesOf(plan, part);
  const served = attempts.findLast((attempt) => attempt.part === part);
  const passed = plan.passed[part] ?? 0;
  const next = routes.findIndex(({ name }, at) => name === "dated" && at >= passed);
  if (
    !served || /^(?:dated|lock)$/.test(served.route) || next < 0 ||
    attempts.some((each) => each.part === part && each.route === "dated") || next <= passed
  ) return undefined;
  return {
    plan: { ...plan, passed: { ...plan.passed, [part]: next } },
    repair: {
      kind: "dated-versions",
      message: `A step failed with ${served.description}, so ${routes[next]!.description} were installed.`,
      fix: `Pin the version of every ${part} package, those that others bring included, or ship a lock file.`,
    },
  };
}

/** Today's versions of the first list, and not another list that the package offers. */
function todaysRoute(plan: Plan, part: Part): number {
  return routesOf(plan, part).findIndex(({ name, loosens }) => name === "today" && loosens);
}
