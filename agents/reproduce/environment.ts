import type { Diagnosis, Repair } from "../../core/model/reproduction.ts";
import { listOf } from "../../core/system/words.ts";
import { absentImports, type Plan, withOtherVersions, withPackage, withTodaysVersions } from "./build/build.ts";
import type { BuildFailure, BuildRepair, BuildResult } from "./build/types.ts";
import { asDiagnosis, type Failure } from "./diagnosis/diagnose.ts";

export function repairOf(
  { kind, message, fix, path, line }: BuildRepair,
  subject = "the environment",
): Omit<Repair, "step"> {
  return { kind, message, fix, subject, path: path ?? null, line: line ?? null };
}

/** For `--build-only`, where some environment came about. If it is not the documented one, that is no yes. */
export function buildOutcome(
  { environment, attempts }: BuildResult,
): { outcome: "ran" | "not-attempted"; summary: string } {
  const lacks = listOf(environment!.lacks.map(({ name }) => name));
  const untried = attempts.find(({ route, failure }) =>
    /^(?:image|lock|pins)$/.test(route) && failure && failure.fault !== "package"
  );
  const how = lacks ? ` without ${lacks}` : untried ? `, but not with ${untried.description}` : "";
  return { outcome: how ? "not-attempted" : "ran", summary: `The environment was built${how}. No step was run.` };
}

export function diagnosisOf({ names, log, ...failure }: BuildFailure): Diagnosis {
  return asDiagnosis({ ...failure, subject: names?.join(", "), excerpt: log });
}

/** The plan of an environment in which a step may get past this failure, or the reason why none is tried. */
export function environmentRepair(
  { kind, language, subject, path, line }: Failure,
  plan: Plan,
  built: BuildResult,
  scripts: readonly string[],
): { plan: Plan; repair?: Omit<Repair, "step"> } | { refusal: string } | undefined {
  if (!language || built.environment?.route === "image") return undefined;
  const today = kind !== "missing-package" && withTodaysVersions(plan, built, language);
  if (today) return { plan: today };
  const found = kind === "missing-package"
    ? withPackage(
      plan,
      language,
      subject!,
      language === "Python" ? absentImports(plan, scripts, built.environment!.packages) : [],
    )
    : withOtherVersions(plan, built, language);
  return found && "plan" in found
    ? { plan: found.plan, repair: { ...repairOf(found.repair, subject ?? language), path, line } }
    : found;
}
