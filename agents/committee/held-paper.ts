/** Copies out the paper that a package holds, so that it can be judged like any other. */
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { startAgent } from "../../core/sandbox/agent-process.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import { InputError } from "../../core/system/errors.ts";
import { unlessAborted } from "../../core/system/timeouts.ts";
import { Trace } from "../../core/system/trace.ts";
import { gather } from "../check/gather.ts";
import { locate } from "../check/locate.ts";
import type { CheckRequest } from "../check/request.ts";
import type { HeldPaperCalls } from "./held-paper-main.ts";

/** `path` is a report's `held_paper`. Gives the path of its copy in the folder `into`. */
export async function copyHeldPaper(request: CheckRequest, path: string, into: string): Promise<string> {
  const { parts, error } = await gather(locate(request.source, request.from), request, Trace.start("check"));
  if (error) throw new InputError(error.message, { code: error.code });
  mkdirSync(into, { recursive: true, mode: 0o700 });
  await using copier = startAgent<HeldPaperCalls>(new URL("./held-paper-main.ts", import.meta.url), {
    name: "paper copier",
    grants: grantOnly({ read: parts.map(({ path }) => path), write: [into] }),
  });
  await unlessAborted(request.signal, () => copier.call("copy", { parts, path, into, limits: request.limits }));
  return join(into, basename(path));
}
