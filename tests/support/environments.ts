import assert from "node:assert/strict";
import { buildEnvironment, type Plan, planEnvironment, type PlanOptions } from "../../agents/reproduce/build/build.ts";
import { softwareOf } from "../../agents/reproduce/build/software.ts";
import { Tools } from "../../agents/reproduce/build/tools.ts";
import type { BuildResult } from "../../agents/reproduce/build/types.ts";
import { findSandbox, SANDBOX_PATH } from "../../core/sandbox/sandbox.ts";
import { removeTree } from "../../core/sandbox/workspace.ts";
import { gatherFacts } from "../../criteria/facts/facts.ts";
import { memoryPackage } from "./memory-package.ts";
import { localRegistry } from "./registry.ts";
import { scratch } from "./scratch.ts";

type Files = Record<string, string>;

export const readme = (...commands: string[]) => ({
  "README.md": `# Study\n\n## Run\n\n\`\`\`\n${commands.join("\n")}\n\`\`\`\n`,
});

export async function planFor(files: Files, options: Partial<PlanOptions> = {}) {
  const facts = await gatherFacts(await memoryPackage(files));
  const commands = facts.dryRun.steps.filter(({ kind }) => kind !== "install").map(({ command }) => command);
  return planEnvironment(JSON.parse(JSON.stringify(softwareOf(facts))), { commands, ...options });
}

/** Each attempt as `route` if it served, and else as `route: kind, fault`. */
export function attemptsOf({ attempts }: BuildResult) {
  return attempts.map(({ route, failure }) => failure ? `${route}: ${failure.kind}, ${failure.fault}` : route);
}

/** A user who has these tools beside the system's, an empty cache, and settings that lead to a local registry. */
export async function userWith(...tools: string[]) {
  const folder = scratch({ "bin/": "", "home/": "" });
  for (const tool of tools) Deno.symlinkSync(new Tools(Deno.env.toObject()).find(tool)!, folder.path("bin", tool));
  const registry = localRegistry();
  const sandbox = await findSandbox({ PATH: Deno.env.get("PATH")! });
  const caller = {
    PATH: `${folder.path("bin")}:/usr/bin:/bin`,
    HOME: folder.path("home"),
    XDG_CACHE_HOME: folder.path("cache"),
    ...registry.variables,
  };
  let count = 0;
  return {
    folder,
    registry,
    caller,
    async build(
      files: Files,
      { plan, repair = true, retry, variables, ...options }: Partial<PlanOptions> & {
        plan?: Plan;
        repair?: boolean;
        retry?: boolean;
        variables?: Files;
      } = {},
    ) {
      const name = `package-${count++}`;
      for (const [path, text] of Object.entries(files)) folder.write(`${name}/${path}`, text);
      plan ??= await planFor(files, options);
      const own = { folder: folder.path(name), digest: JSON.stringify(files), target: "/work/package" };
      const result = await buildEnvironment(plan, {
        sandbox,
        caller: { ...caller, ...variables },
        package: own,
        repair,
        retry,
      });
      /** What a step prints. */
      const run = async (script: string) => {
        assert(result.environment, `${result.failure?.message}\n${result.failure?.log}`);
        const { mounts, path, variables } = result.environment;
        const { stdout, stderr } = await (result.environment.sandbox ?? sandbox).run({
          command: ["bash", "-c", script],
          folder: own.target,
          mounts: [...mounts, { source: own.folder, target: own.target, writable: true }],
          variables: { ...variables, PATH: [...path, SANDBOX_PATH].join(":") },
        });
        return (stdout.tail + stderr.tail).trim();
      };
      return { ...result, plan, run };
    },
    async [Symbol.asyncDispose]() {
      await registry[Symbol.asyncDispose]();
      removeTree(folder.root);
    },
  };
}
