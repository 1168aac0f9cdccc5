/** Builds a package's environment, each language by the first of its routes that works. */
import { listOf } from "../../../core/system/words.ts";
import { normalName } from "../../../criteria/facts/dependencies/declared.ts";
import { Builder, type BuildOptions, combined, type Piece } from "./builder.ts";
import { BuildError, failureIn } from "./failures.ts";
import { buildJulia } from "./julia.ts";
import { knownPackage } from "./names.ts";
import { notebookSupport } from "./notebooks.ts";
import type { Plan } from "./plan.ts";
import { programsFor } from "./programs.ts";
import { buildPython, installProject } from "./python.ts";
import { buildR, installCompendium } from "./r.ts";
import { lacksOf, type Route, routesOf } from "./routes.ts";
import { type Files, pythonStandIns, standIns } from "./stand-ins.ts";
import type { Attempt, BuildFailure, BuildResult, BuiltEnvironment, Part, RouteName } from "./types.ts";

export type { BuildOptions } from "./builder.ts";
export {
  absentImports,
  describePlan,
  type Plan,
  planEnvironment,
  type PlanOptions,
  withOtherVersions,
  withPackage,
  withTodaysVersions,
} from "./plan.ts";

type Account = Pick<BuildResult, "attempts" | "repairs" | "documentedFailure">;

const LEAST_FAITHFUL_FIRST: readonly RouteName[] = ["today", "dated", "pins", "lock", "installed"];
const VERSION_KEYS: Partial<Record<Part, string>> = { Python: "python", R: "R", Julia: "julia" };

export async function buildEnvironment(plan: Plan, options: BuildOptions): Promise<BuildResult> {
  const account: Account = { attempts: [], repairs: [] };
  const { dockerfile } = plan.software;
  const tryImage = async (): Promise<BuiltEnvironment | undefined> => {
    const attempt: Attempt = { part: "programs", route: "image", description: `the image of ${dockerfile!.path}` };
    account.attempts.push(attempt);
    return await (await import("./image.ts")).buildDockerfile(dockerfile!, options)
      .catch((error) => void (attempt.failure = failureIn(error)));
  };
  try {
    const image = dockerfile?.isDocumented ? await tryImage() : undefined;
    return { environment: image ?? await assemble(new Builder(options), plan, account), ...account };
  } catch (error) {
    const failure = failureIn(error);
    const image = dockerfile && !dockerfile.isDocumented && (options.repair || failure.fault !== "package") &&
      await tryImage();
    return image ? { environment: image, ...account } : { failure, ...account };
  }
}

async function assemble(builder: Builder, plan: Plan, account: Account): Promise<BuiltEnvironment> {
  const first = <Built>(part: Part, build: (route: Route) => Promise<Built>): Promise<Built | undefined> =>
    plan.parts.includes(part)
      ? firstThatWorks(plan, part, build, account, builder.options.repair)
      : Promise.resolve(undefined);
  const python = await first("Python", (route) => buildPython(builder, route, plan));
  let r = await first("R", (route) => buildR(builder, route, plan));
  const julia = await first("Julia", (route) => buildJulia(builder, route, plan));
  const projects: Piece[] = [];
  for (const { part, folder } of plan.software.projects) {
    if (part === "Python" && python) projects.push(await installProject(builder, python.base, folder));
    if (part === "R" && r) r = await installCompendium(builder, r);
  }
  const PYTHONPATH = projects.map(({ variables }) => variables.PYTHONPATH).join(":");
  const languages = combined(
    PYTHONPATH ? { variables: { PYTHONPATH } } : {},
    ...projects,
    python?.built ?? {},
    r ?? {},
    julia ?? {},
  );
  const programs = await programsFor(builder, plan, languages);
  const notebooks = plan.kernels.length > 0
    ? await notebookSupport(builder, plan.kernels.includes("Python") ? python : undefined, plan.dating?.day).catch(
      (error) => {
        const reason = `Jupyter could not be installed. ${failureIn(error).message}`;
        return {
          piece: { lacks: [{ part: "programs" as const, name: "jupyter", reason }] },
          files: {},
          notebookPython: undefined,
        };
      },
    )
    : undefined;
  const files: Files = {
    ...python && pythonStandIns(python.built.executable),
    ...julia?.files,
    ...programs.files,
    ...notebooks?.files,
  };
  const all = await standIns(builder, files, combined(languages, programs.piece, notebooks?.piece ?? {}));

  const lacks = [...lacksOf(plan).filter(({ name }) => !all.packages[name]), ...all.lacks];
  const [drewWith, matplotlib] = [plan.software.stamps.versions.matplotlib, all.packages.matplotlib];
  const served = account.attempts.filter(({ failure }) => !failure);
  const passedOver = account.attempts.filter(({ route, failure }) =>
    failure && failure.fault !== "package" && route !== "installed"
  );
  return {
    ...all,
    route: LEAST_FAITHFUL_FIRST.find((name) => served.some(({ route }) => route === name)) ?? "none",
    description:
      served.map(({ part, description }) => `${part} ${all.packages[VERSION_KEYS[part]!]} with ${description}`).join(
        "; ",
      ) ||
      "the system's programs",
    lacks,
    notes: [
      ...new Set(
        passedOver.map(({ part, description, failure }) =>
          `First tried${part === "programs" ? "" : ` for ${part}`}: ${description}. ${failure!.message}`
        ),
      ),
      ...served.filter(({ route }) => route === "dated").map(({ part }) =>
        `The package does not fix all its ${part} versions, so a reader who installs it today gets later ones than these.`
      ),
      ...drewWith && matplotlib && drewWith !== matplotlib
        ? [
          `The shipped figures were drawn with matplotlib ${drewWith}, and this run has ${matplotlib}, which alone may change their looks.`,
        ]
        : [],
      ...all.notes,
      ...new Set([...lacksOf(plan), ...all.lacks].map(({ reason }) => reason)),
      ...unknownImports(plan, all),
    ],
    notebookPython: notebooks?.notebookPython,
    wasCached: builder.wasCached,
  };
}

/** With a list, such a module may well have come with a package of another name. */
function unknownImports({ imports, parts, software }: Plan, { packages }: Piece): string[] {
  const has = new Set(Object.keys(packages).map(normalName));
  const names = imports.filter(({ part, name, isNamed }) =>
    parts.includes(part) && !isNamed && !knownPackage(part, name) && !has.has(normalName(name)) &&
    !(part === "Python" && software.pythonLists.length > 0)
  ).map(({ name }) => name);
  return names.length === 0
    ? []
    : [`Not installed, as neither declared nor well known: ${listOf(names, 12)}. --with NAME adds one that you trust.`];
}

async function firstThatWorks<Built>(
  plan: Plan,
  part: Part,
  build: (route: Route) => Promise<Built>,
  account: Account,
  mayRepair: boolean,
): Promise<Built> {
  const routes = routesOf(plan, part).slice(plan.passed[part]);
  const failures: BuildFailure[] = [];
  for (const [at, route] of routes.entries()) {
    const { name, description } = route;
    const blamed = failures.find(({ fault }) => fault === "package");
    // Another list that the package offers is no repair.
    if (blamed && !route.isAsWritten && !mayRepair) break;
    try {
      if (route.flaw) throw new BuildError(route.flaw);
      const built = await build(route);
      account.attempts.push({ part, route: name, description });
      if (blamed) {
        const { message, fix, path, line } = blamed;
        account.repairs.push({
          kind: "dated-versions",
          message: `${message} Installed instead: ${description}.`,
          fix,
          path,
          line,
        });
      }
      return built;
    } catch (error) {
      const found = route.flaw ?? attributed(failureIn(error), route);
      // The image that the docs give may bring what a list counts on.
      const failure = found.fault === "package" && plan.software.dockerfile?.isDocumented
        ? { ...found, fault: "unknown" as const }
        : found;
      account.attempts.push({ part, route: name, description, failure });
      if (failure.fault === "package") account.documentedFailure ??= failure;
      if (name !== "installed" || at === routes.length - 1) failures.push(failure);
      // Python's later routes ask the same registry.
      if (
        part === "Python" && route.conda.length === 0 && /^(?:no-tool|unreachable)$/.test(failure.kind)
      ) break;
    }
  }
  throw new BuildError(failures.find(({ fault }) => fault === "package") ?? failures.at(-1)!);
}

/** An installer's verdict blames the package only where it was given the package's own words. */
function attributed(failure: BuildFailure, route: Route): BuildFailure {
  const all = [...route.packages, ...route.constraints ?? [], ...route.conda];
  const named = all.filter(({ name }) => failure.names?.includes(name));
  const isOwn = route.isAsWritten && named.length > 0 &&
    named.every(({ path }) => path && (!route.isJoined || path === named[0]!.path)) &&
    (!route.day || /does not have [^=]*$/.test(failure.message));
  const { path, line } = named.findLast(({ path }) => path) ?? {};
  return { ...failure, fault: failure.fault === "package" && !isOwn ? "unknown" : failure.fault, path, line };
}
