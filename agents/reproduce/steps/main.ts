/** The process that reads a package before it is run. It may read the sources, and do nothing else. */
import "../../check/reader/stray-failures.ts";
import type { ReadingLimits } from "../../../core/package/limits.ts";
import { mergeParts, type Part } from "../../../core/package/merge.ts";
import { openPackage } from "../../../core/package/open.ts";
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import type { Source } from "../../check/reader/client.ts";
import { surveyForRun } from "./survey.ts";
import type { GivenStep, RunSurvey } from "./types.ts";

interface Request {
  sources: Source[];
  limits: ReadingLimits;
  given?: GivenStep[];
  readme?: string;
  buildOnly?: boolean;
}

async function survey({ sources, limits, ...rest }: Request): Promise<RunSurvey> {
  const parts: Part[] = [];
  for (const { path, name } of sources) parts.push({ name, pkg: await openPackage(path, { name, limits }) });
  return await surveyForRun(mergeParts(parts), rest);
}

export type SurveyCalls = { survey: typeof survey };

serveSupervisor({ survey } satisfies SurveyCalls);
