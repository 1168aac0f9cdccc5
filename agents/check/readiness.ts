/** What `doctor` tries for checks. A check works without any of it, only with less. */
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../../core/system/errors.ts";
import { permittedHost } from "../../core/ollama/host.ts";
import { openStore } from "../../core/store/store.ts";
import type { DoctorFinding } from "../harness/doctor.ts";
import { whyNoDefaultJury } from "./jury/convene.ts";

export async function examineForChecks(storePath: () => string): Promise<DoctorFinding[]> {
  const trials: Record<string, () => Promise<string | undefined> | string | undefined> = {
    store: () => storeProblem(storePath()),
    git: gitProblem,
    jury: () => whyNoDefaultJury(permittedHost(Deno.env.get("OLLAMA_HOST"), false)),
  };
  return await Promise.all(
    Object.entries(trials).map(async ([name, trial]) => ({
      name,
      required: false,
      problem: await Promise.try(trial).catch(messageOf),
    })),
  );
}

/** It makes no store where there is none. */
function storeProblem(path: string): string | undefined {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
  } catch {
    return `${nearest} cannot be written, so no evidence would be kept. Set REPROJURY_STORE to a file elsewhere.`;
  }
  if (nearest !== path) return undefined;
  using store = openStore(path);
  return store.damage().length > 0
    ? `${path} is damaged. Export the runs that still verify, and move it aside.`
    : undefined;
}

async function gitProblem(): Promise<string | undefined> {
  try {
    await new Deno.Command("git", { args: ["--version"], stdin: "null" }).output();
  } catch {
    return "Git is not on the PATH, so no repository can be downloaded. Install it from https://git-scm.com.";
  }
}
