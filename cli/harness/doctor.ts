import type { Command } from "commander";
import { examineForChecks } from "../../agents/check/readiness.ts";
import { type DoctorOptions, examine } from "../../agents/harness/doctor.ts";
import { examineTools } from "../../agents/reproduce/build/tools.ts";
import { jsonText } from "../../reports/escape.ts";
import { print, printNote } from "../output/print.ts";
import { callerFolder } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addStoreOption, type StoreOption, storePath } from "../options/store.ts";

export function register(program: Command): void {
  addStoreOption(program.command("doctor"))
    .description("try what checks and agents need on this machine, and say how to fix it")
    .option("--strict", "also run a trial task from start to end", false)
    .option("--require-docker", "fail without a running Docker daemon", false)
    .option("--require-sandbox", "fail without a working bubblewrap", false)
    .addHelpText("after", examples("reprojury doctor --strict")).action(
      async (options: DoctorOptions & StoreOption) => {
        const findings = [
          ...await examine(callerFolder(), Deno.env.toObject(), options),
          ...await examineForChecks(() => storePath(options)),
          ...examineTools(Deno.env.toObject()),
        ];
        const ok = findings.every(({ problem, required }) => !problem || !required);
        const outcomes = (required: boolean): Record<string, boolean> =>
          Object.fromEntries(
            findings.filter((one) => one.required === required).map(({ name, problem }) => [name, !problem]),
          );
        const { strict, requireDocker: require_docker, requireSandbox: require_sandbox } = options;
        print(
          jsonText({ ok, strict, require_docker, require_sandbox, checks: outcomes(true), optional: outcomes(false) }),
        );
        for (const { name, problem } of findings) if (problem) printNote(`${name}: ${problem}`);
        if (!ok) Deno.exitCode = 1;
      },
    );
}
