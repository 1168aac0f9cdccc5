import { resolve } from "node:path";
import { startAgent } from "../../../core/sandbox/agent-process.ts";
import { unlessAborted, withinSeconds } from "../../../core/system/timeouts.ts";
import { readerGrants, readerV8Flags, type Source } from "../../check/reader/client.ts";
import type { ReproduceRequest } from "../request.ts";
import type { SurveyCalls } from "./main.ts";
import type { RunSurvey } from "./types.ts";

const MAX_SECONDS = 900;

/** Works out the steps in a confined process, or follows those of the user's file there. */
export async function surveyPackage(parts: readonly Source[], request: ReproduceRequest): Promise<RunSurvey> {
  const { limits: { seconds = MAX_SECONDS, heapBytes, ...limits } = {}, steps, readme, from = "", signal } = request;
  const given = steps === undefined ? undefined : (await import("./file.ts")).readSteps(resolve(from, steps));
  const grants = readerGrants(...parts.map(({ path }) => path));
  await using reader = startAgent<SurveyCalls>(new URL("./main.ts", import.meta.url), {
    name: "package reader",
    grants,
    v8Flags: readerV8Flags(heapBytes),
    outOfMemory: "Raise it with --limit memory=SIZE.",
  });
  const sources = parts.map(({ name }, at) => ({ name, path: grants.read[at]! }));
  const tooSlow = `The package was not read within ${seconds} s. Raise --limit seconds=N.`;
  return await unlessAborted(
    signal,
    () =>
      withinSeconds(
        seconds,
        tooSlow,
        reader.call("survey", { sources, limits, given, readme, buildOnly: request.buildOnly }),
      ),
  );
}
