/** All that comes before anything is built: the package, its steps, and what they need. */
import { resolve } from "node:path";
import type { Preview } from "../../core/model/reproduction.ts";
import type { Paper } from "../../core/paper/types.ts";
import { type Bounds, boundsWith, boundText } from "../../core/sandbox/bounds.ts";
import { mask, setKnownValues } from "../../core/sensitive/masking.ts";
import { InputError } from "../../core/system/errors.ts";
import { Trace } from "../../core/system/trace.ts";
import { listOf } from "../../core/system/words.ts";
import { gather } from "../check/gather.ts";
import type { Located } from "../check/locate.ts";
import type { Source } from "../check/reader/client.ts";
import { describePlan, type Plan, planEnvironment } from "./build/build.ts";
import { lastCommitDay } from "./build/last-commit.ts";
import type { ReproduceRequest } from "./request.ts";
import { surveyPackage } from "./steps/client.ts";
import type { Obstacle, RunSurvey } from "./steps/types.ts";

export interface Prepared {
  main: Source;
  paper?: { name: string; content: Paper };
  survey: RunSurvey;
  plan: Plan;
  /** Those that the user gave. */
  bounds: Partial<Bounds>;
  notes: string[];
}

/** Runs none of the package's code. */
export async function prepare(source: Located, request: ReproduceRequest): Promise<Prepared> {
  const { parts, paper, error, warnings } = await gather(source, request, Trace.start("reproduce"));
  if (error) {
    throw new InputError(
      error.message.replace(
        /\nName the package with .*/,
        "\nGive the package as the source, and the paper with --paper.",
      ),
    );
  }
  if (request.paper !== undefined && !paper) throw new InputError(warnings[0]!.message);
  const survey = await surveyPackage(parts, request);
  for (const step of survey.steps) if (isLifted(step.obstacle, request)) step.obstacle = undefined;
  const at = (path: string | undefined): string | undefined => path && resolve(request.from ?? "", path);
  const main = parts.find(({ name }) => !survey.otherParts.includes(`@${name}/`)) ?? parts[0]!;
  const plan = planEnvironment(survey.software, {
    commands: survey.steps.filter(({ obstacle }) => request.buildOnly || !obstacle).map(({ command }) => command),
    date: await lastCommitDay(main.path, request.caller) ?? survey.released,
    stata: at(request.stata),
    matlab: at(request.matlab),
    octaveForMatlab: request.octave,
    extra: request.with,
    asDocumented: request.repair === false,
  });
  const bounds = {
    seconds: request.timeoutSeconds,
    memoryBytes: request.maxMemoryBytes,
    diskBytes: request.maxDiskBytes,
    processes: request.maxProcesses,
  };
  const notes = warnings.map(({ message }) => message);
  if (parts.length > 1) notes.push(`The paper links to ${parts.length} packages, and only ${main.name} is run.`);
  return { main, paper: paper && { name: paper.outline.name, content: paper.paper }, survey, plan, bounds, notes };
}

function isLifted(obstacle: Obstacle | undefined, { stata, matlab, octave, allowNet = [] }: ReproduceRequest): boolean {
  if (obstacle?.kind === "needs-network") return allowNet.length > 0;
  return obstacle?.kind === "needs-licence" &&
    Boolean(obstacle.subject === "Stata" ? stata : obstacle.subject === "MATLAB" && (matlab || octave));
}

export function previewOf(
  { main, survey, plan, bounds, notes }: Prepared,
  { allowNet = [], buildOnly }: ReproduceRequest,
): Preview {
  setKnownValues(survey.secrets);
  const network = allowNet.length > 0 ? `no host but ${listOf(allowNet, 20)}` : "no network";
  const limits = listOf((["time", "memory"] as const).map((bound) => boundText(bound, boundsWith(bounds))));
  return {
    name: main.name,
    steps: buildOnly ? [] : survey.steps.map(({ command, folder, path, line, source, obstacle, settings }) => ({
      command: mask([...settings, command].join("; ")),
      folder,
      source,
      path,
      line,
      obstacle: obstacle ? mask(obstacle.message) : null,
    })),
    notes: [...buildOnly ? [] : survey.notes, ...notes].map(mask),
    environment: describePlan(plan).map(mask),
    sandbox: `Steps run on a copy, in a sandbox with ${network} and none of your files. Each may use ${limits}.`,
  };
}
