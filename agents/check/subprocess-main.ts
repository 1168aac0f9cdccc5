import { serveSupervisor } from "../../core/sandbox/agent-process.ts";
import { runCheck } from "./run.ts";
import type { CallerCalls, CheckCalls } from "./subprocess.ts";

const stop = new AbortController();
/** A caller's callback that throws must not end the check. */
const ignore = (): void => {};

const calls: CheckCalls = {
  async check(request) {
    const { report } = await runCheck({
      ...request,
      appliesDecisions: true,
      signal: stop.signal,
      onNotice: (line) => void caller.call("onNotice", line).catch(ignore),
      onProgress: (progress) => void caller.call("onProgress", progress).catch(ignore),
    });
    return report;
  },
  async reproduce(request) {
    const { runReproduction } = await import("../reproduce/run.ts");
    const onNotice = (line: string): void => void caller.call("onNotice", line).catch(ignore);
    return (await runReproduction({ ...request, signal: stop.signal, onNotice })).report;
  },
  abort: () => stop.abort(),
};
const caller = serveSupervisor<CallerCalls>(calls);
