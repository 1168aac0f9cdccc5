import type { ReproduceRequest } from "../../agents/reproduce/request.ts";
import { runReproduction } from "../../agents/reproduce/run.ts";
import { userWith } from "./environments.ts";

type Files = Record<string, string | Uint8Array>;

/** A user with uv, a local registry and one cache, who reproduces invented packages. */
export async function reproducer() {
  const user = await userWith("uv");
  let count = 0;
  const lay = (files: Files) => {
    const name = `package-${count++}`;
    for (const [path, content] of Object.entries(files)) user.folder.write(`${name}/${path}`, content);
    return user.folder.path(name);
  };
  const run = async (source: string, options: Partial<ReproduceRequest> = {}) => {
    const { report, bundle } = await runReproduction({ source, caller: user.caller, store: ":memory:", ...options });
    return {
      ...report,
      log: (step: number) => new TextDecoder().decode(bundle.bytes(`logs/step-${step}.log`)),
      /** Each as `status`, or as `status: kind, fault`. */
      went: report.steps.map(({ status, diagnosis }) =>
        diagnosis ? `${status}: ${diagnosis.kind}, ${diagnosis.fault}` : status
      ),
      places: report.steps.map(({ diagnosis }) => diagnosis && `${diagnosis.path}:${diagnosis.line}`),
      made: Object.fromEntries(report.outputs.map(({ path, status }) => [path, status])),
    };
  };
  return {
    ...user,
    lay,
    run,
    reproduce: (files: Files, options?: Partial<ReproduceRequest>) => run(lay(files), options),
  };
}
